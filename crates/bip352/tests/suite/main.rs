//! Addresses, sending, tweaks and scans against BIP-352's vectors, a real block, libsecp256k1 and the
//! `silentpayments` crate.

mod address;
mod interop;
mod receive;
mod scan;
mod send;
mod tweaks;
mod vectors;
mod wallet;
