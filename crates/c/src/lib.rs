//! libfastk1: secp256k1 signatures, batches, wallets and protocols for C. Every function follows these rules.
//!
//! - It returns `FASTK1_OK`, which is 0, or a `FASTK1_ERROR_` status. So does a check of a signature or a proof.
//! - Its parameters are the inputs, the outputs, and last a `fastk1_error`, which may be null. A failure writes
//!   its cause there and writes no output. An output may overlap an input.
//! - An input array is a pointer and its number of elements, and may be null only if that is 0. Text is UTF-8, and
//!   its length leaves out any NUL. A list of keys, digests or signatures is one array, with the items back to back.
//! - A secret key, a digest and a tweak have 32 bytes. A public key has 33 or 65 bytes alone, and 33 in a list; an
//!   x-only key has 32. A signature has 64 unless its function says otherwise.
//! - An output is an array of the stated size, a number, a `fastk1_buffer` or a handle. The caller frees the last
//!   two, which wipes them.
//! - Any thread may call any function, and threads may share a handle until it is freed. A call runs on its
//!   caller's thread. Nothing needs setting up, and random bytes come from the operating system.
//!
#![doc = include_str!("../README.md")]

#[macro_use]
mod boundary;

// The header lists the modules in this order.
mod keys;

mod signatures;

mod batches;

mod wallets;

mod addresses;

mod silent_payments;

mod transport;

mod frost;

mod adaptors;

mod proofs;

mod ecies;

mod random;
