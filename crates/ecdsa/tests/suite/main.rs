//! ECDSA against libsecp256k1, secp256k1-zkp, Wycheproof and the pitfall cases.

mod adaptor;
mod anti_exfil;
mod der;
mod pitfalls;
mod sign;
mod verify;
mod wycheproof;
