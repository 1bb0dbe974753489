//! ECIES. Not written yet: this crate holds its place in the workspace.

#![no_std]
#![forbid(unsafe_code)]
