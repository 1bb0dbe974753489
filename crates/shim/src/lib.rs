//! A drop-in libsecp256k1: every symbol of its version 0.8.0, on fastk1's arithmetic. The crate has no Rust API. Its
//! README tells how to build `libsecp256k1.so` and `libsecp256k1.a` from it, and the headers in `include/` describe
//! each function. A Rust program whose C or C++ parts need libsecp256k1 can link the crate itself, as long as it links
//! no other copy of those symbols:
//!
//! ```
//! use fastk1_shim as _;
//! use std::ffi::{c_int, c_void};
//!
//! unsafe extern "C" {
//!     static secp256k1_context_static: *const c_void;
//!     fn secp256k1_ec_seckey_verify(ctx: *const c_void, seckey: &[u8; 32]) -> c_int;
//! }
//!
//! // SAFETY: the declarations are those of `secp256k1.h`.
//! let is_key = |bytes| unsafe { secp256k1_ec_seckey_verify(secp256k1_context_static, &bytes) == 1 };
//! assert!(is_key([1; 32]) && !is_key([0; 32]));
//! ```

#![no_std]
// Outside `ffi` and `context`, the only `unsafe` is what the macros of `ffi` expand to.
#![allow(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod ffi;

mod context;
mod ecdh;
mod ecdsa;
mod ellswift;
mod hash;
mod keypair;
mod musig;
mod opaque;
mod public_key;
mod recovery;
mod schnorr;
mod secret_key;
mod silent_payments;
mod x_only;
