//! Tweaks and the scan against BIP-352's vectors, a real block and libsecp256k1.

mod scan;
mod tweaks;
