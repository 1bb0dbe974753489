//! BIP-374 against its vectors, and against forgeries.

mod vectors;
mod verify;
