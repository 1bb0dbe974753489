//! BIP-340 against its vectors and libsecp256k1.

mod adaptor;
mod sign;
mod vectors;
mod verify;
