#![doc = include_str!("../README.md")]

mod functions;
mod host;
mod rows;
mod wallet;
