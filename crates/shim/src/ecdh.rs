//! ECDH with the caller's hash.

use crate::context::Ctx;
use crate::ffi::{Data, In, Input, OutBytes, Status, put, status};
use crate::opaque::{Fields, Pubkey, load_key};
use crate::secret_key::or_one;
use core::ffi::c_int;
use fastk1_hash::Sha256;

/// The function alone knows its output's length.
type HashFunction =
    extern "C" fn(output: OutBytes, x32: In<[u8; 32]>, y32: In<[u8; 32]>, data: Data) -> c_int;

/// The SHA-256 of the compressed point.
extern "C" fn sha256(output: OutBytes, x32: In<[u8; 32]>, y32: In<[u8; 32]>, _data: Data) -> c_int {
    let (Some(output), Some(x), Some(y)) = (array!(output, 32), x32, y32) else { return 0 };
    put(output, &Sha256::new().chain(&[2 | y.get()[31] & 1]).chain(&x.get()).finalize());
    1
}

export_data!(
    static secp256k1_ecdh_hash_function_sha256: HashFunction = sha256;
    static secp256k1_ecdh_hash_function_default: HashFunction = sha256;
);

export!(
    #[guard(Single)]
    fn secp256k1_ecdh(
        ctx: Ctx,
        output: OutBytes,
        pubkey: In<Pubkey>,
        seckey: In<[u8; 32]>,
        hash: Option<HashFunction>,
        data: Data,
    ) -> Status {
        ctx.require(!output.is_null(), null_message!(output))?;
        given!(ctx: pubkey, seckey);
        let (secret, valid) = or_one(&seckey.get());
        let point = secret.ecdh_point(&load_key(&ctx, pubkey.get())?);
        let mut coordinates = Fields(&point.as_bytes()[1..]);
        let (x, y) = (Input::new(coordinates.take()), Input::new(coordinates.take()));
        status(hash.unwrap_or(sha256)(output, Some(&x), Some(&y), data) != 0).and(valid)
    }
);
