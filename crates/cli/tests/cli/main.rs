//! Runs the built command as a user does.

mod address;
mod addresses;
mod arguments;
mod derive;
mod ecdsa;
mod message;
mod ordinary;
mod origin;
mod run;
mod schnorr;
mod secret_input;
mod selftest;
mod streams;
mod terminal;
mod wallet;
