//! ECDSA against libsecp256k1, Wycheproof and the pitfall cases.

mod der;
mod pitfalls;
mod sign;
mod verify;
mod wycheproof;
