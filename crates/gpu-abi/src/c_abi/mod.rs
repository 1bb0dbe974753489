//! libfastk1_gpu: batches of secp256k1 work on GPUs, or on the CPU. Its functions follow these rules.
//!
//! - One that can fail returns `FASTK1_GPU_OK`, which is 0, or a `FASTK1_GPU_ERROR_` status. Its last parameter may be
//!   null, and otherwise gets the cause of a failure. A failure writes no output.
//! - A batch is an array of `count` items, and each output array has room for `count` results. An array may be null
//!   only if it is empty.
//! - A verdict is one byte: 1 for a valid item, and 0 for any other. A bad signature or public key does not fail the
//!   call, and a driver's failure is never a verdict.
//! - A public key is in SEC 1, with 33 or 65 bytes. As a result it has 65, which are all zero if there is none.
//! - A message, script or packet has at most 2^24 bytes.
//! - Any thread may call any function, and threads may share a handle until it is freed.
//! - Functions and constants are only ever added, and no struct changes.
//!
//! # Safety
//!
//! Each pointer is null, or valid for the length that comes with it. Nothing else writes to an input during a call.
//! A handle is one that its `_new` function gave, and that has not been freed. Every unsafe block in this module and
//! those below rests on that, which each `SAFETY` comment calls the caller's contract.
#![allow(unsafe_code, non_camel_case_types)]

// The header lists the modules in this order.
mod boundary;

mod engine;

mod scan;

mod signatures;

mod keys;

mod proofs;

mod symmetric;
