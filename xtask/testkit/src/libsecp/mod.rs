//! libsecp256k1, as the oracle of the tests and the peer of the benchmarks.
//!
//! Each function is one C call on one shared context, and a refusal is `None`. Parsed values stay opaque, so
//! a benchmark chooses whether parsing is part of the work. The safe `secp256k1` crate is no substitute: it
//! blinds its context again after each secret operation, which doubles its time.

#![allow(unsafe_code)]

use secp256k1_sys as ffi;
use std::{ptr::NonNull, slice, sync::LazyLock};

/// Calls a C function with the context as its first argument, and says whether it succeeded. The form
/// `|out: Type| function(…)` gives the function a fresh `Type` to fill, and returns that on success.
macro_rules! call {
    (|$out:ident: $type:ty| $($call:tt)*) => {{
        // SAFETY: the blank value is returned only after the library has filled it.
        let mut value = unsafe { <$type>::new() };
        let $out = &mut value;
        call!($($call)*).then_some(value)
    }};
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: the context is never freed. Each caller passes arrays of the sizes that the C header
        // states, slices with their lengths, and opaque values that the library itself has filled.
        1 == unsafe { $function($crate::libsecp::context(), $($argument),*) }
    };
}

mod ecdsa;
pub mod ellswift;
mod keys;
pub mod musig;
mod schnorr;
pub mod silent_payments;

pub use ecdsa::{RecoverableSignature, Signature};
pub use keys::{
    PublicKey, multiple_of_g, secret_is_valid, secret_negate, secret_tweak_add, secret_tweak_mul,
};
pub use schnorr::{Keypair, XOnlyKey};

unsafe extern "C" {
    // The symbol is in `secp256k1-sys`'s library, but the crate has no binding for it.
    fn rustsecp256k1_v0_14_context_set_sha256_compression(
        context: NonNull<ffi::Context>,
        compress: unsafe extern "C" fn(*mut u32, *const u8, usize),
    );
}

struct Context(NonNull<ffi::Context>);

// SAFETY: nothing writes to the context once it is set up, and it belongs to no thread.
unsafe impl Send for Context {}
// SAFETY: as for `Send`.
unsafe impl Sync for Context {}

#[inline]
fn context() -> *const ffi::Context {
    static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
        // SAFETY: the flag is valid, the new context is not shared yet, and `compress` has the C signature.
        unsafe {
            let context = ffi::secp256k1_context_create(ffi::SECP256K1_START_NONE);
            rustsecp256k1_v0_14_context_set_sha256_compression(context, compress);
            Context(context)
        }
    });
    CONTEXT.0.as_ptr()
}

/// Lends the library the hardware SHA-256 that fastk1 uses, so that benchmarks compare curve arithmetic.
unsafe extern "C" fn compress(state: *mut u32, blocks: *const u8, count: usize) {
    // SAFETY: the library passes eight words of state and `count` blocks of 64 bytes, which do not overlap.
    let (state, blocks) = unsafe { (&mut *state.cast(), slice::from_raw_parts(blocks.cast(), count)) };
    sha2::block_api::compress256(state, blocks);
}
