//! BIP-324 against its vectors, libsecp256k1 and the `bip324` crate.

mod ellswift;
#[cfg(feature = "alloc")]
mod handshake;
mod message;
mod packets;
#[cfg(feature = "std")]
mod streams;
#[cfg(feature = "tokio")]
mod tokio;

const MAINNET: [u8; 4] = [0xf9, 0xbe, 0xb4, 0xd9];
