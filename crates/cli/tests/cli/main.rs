//! Runs the built command as a user does.

mod arguments;
mod ecdsa;
mod run;
mod schnorr;
mod secret_input;
mod selftest;
mod streams;
