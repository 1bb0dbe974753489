//! ECDSA and ECDH beside OpenSSL, which is loaded at run time so that nobody needs it to build this.

#![allow(unsafe_code)]

use super::inputs::{self, both_accept, converted};
use super::singles::work;
use super::{CONSTANT, VARIABLE};
use anyhow::Result;
use fastk1::ecdsa::VerifyingKey;
use fastk1_benches::{Row, Side, Work};
use libloading::Library;
use std::ffi::{c_int, c_uint, c_void};
use std::{ptr::null_mut, sync::LazyLock};

const PEER: &str = "OpenSSL";

const fn row(name: &'static str, constant_time: bool, prepare: fn() -> Result<Option<Work>>) -> Row {
    Row { peer: PEER, ..super::row(name, constant_time, prepare) }
}

pub const ROWS: &[Row] =
    &[row("ecdsa_sign", CONSTANT, sign), row("ecdsa_verify", VARIABLE, verify), row("ecdh", CONSTANT, ecdh)];

/// OpenSSL is slow on this curve, so its rows take the fewest inputs allowed.
const COUNT: usize = 1024;
const NID_SECP256K1: c_int = 714;

type Pointer = *mut c_void;

/// Declares the functions that are used, with their types in OpenSSL 1.1 and 3.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case)]
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) -> $result,)*
            _library: Library,
        }

        fn load(file: &str) -> Option<Api> {
            // SAFETY: libcrypto is safe to load, the types are its own, and `Api` keeps it loaded.
            unsafe {
                let library = Library::new(file).ok()?;
                Some(Api { $($name: *library.get(stringify!($name)).ok()?,)* _library: library })
            }
        }
    };
}

functions! {
    EC_KEY_new_by_curve_name(c_int) -> Pointer;
    EC_KEY_free(Pointer) -> ();
    EC_KEY_oct2priv(Pointer, *const u8, usize) -> c_int;
    EC_KEY_oct2key(Pointer, *const u8, usize, Pointer) -> c_int;
    EC_KEY_get0_public_key(Pointer) -> Pointer;
    ECDSA_sign(c_int, *const u8, c_int, *mut u8, *mut c_uint, Pointer) -> c_int;
    ECDSA_verify(c_int, *const u8, c_int, *const u8, c_int, Pointer) -> c_int;
    ECDH_compute_key(*mut u8, usize, Pointer, Pointer, Pointer) -> c_int;
}

static API: LazyLock<Option<Api>> = LazyLock::new(|| {
    ["libcrypto.so.3", "libcrypto.so.1.1", "libcrypto.3.dylib", "libcrypto-3-x64.dll"]
        .into_iter()
        .find_map(load)
});

/// Drops this peer's rows, and says so, unless there is an OpenSSL that knows the curve.
pub fn only_if_installed(mut rows: Vec<Row>) -> Vec<Row> {
    if Key::new(None, None).is_none() {
        eprintln!("left out: the rows beside OpenSSL, as no libcrypto with this curve was found");
        rows.retain(|row| row.peer != PEER);
    }
    rows
}

/// An `EC_KEY`.
struct Key(&'static Api, Pointer);

impl Key {
    fn new(secret: Option<&[u8; 32]>, public: Option<&[u8; 33]>) -> Option<Self> {
        let api = API.as_ref()?;
        // SAFETY: the key is checked for null before use, and each length is its buffer's.
        unsafe {
            let key = Key(api, (api.EC_KEY_new_by_curve_name)(NID_SECP256K1));
            let whole = !key.1.is_null()
                && secret.is_none_or(|bytes| (api.EC_KEY_oct2priv)(key.1, bytes.as_ptr(), 32) == 1)
                && public
                    .is_none_or(|bytes| (api.EC_KEY_oct2key)(key.1, bytes.as_ptr(), 33, null_mut()) == 1);
            whole.then_some(key)
        }
    }

    fn sign(&self, digest: &[u8; 32]) -> Option<Vec<u8>> {
        let (mut der, mut length) = ([0; 80], 0);
        // SAFETY: the key is live, and a signature on this curve takes at most 72 bytes.
        let status =
            unsafe { (self.0.ECDSA_sign)(0, digest.as_ptr(), 32, der.as_mut_ptr(), &mut length, self.1) };
        (status == 1).then(|| der[..length as usize].to_vec())
    }

    fn verify(&self, digest: &[u8; 32], der: &[u8]) -> bool {
        // SAFETY: the key is live, and each length is its buffer's.
        unsafe {
            (self.0.ECDSA_verify)(0, digest.as_ptr(), 32, der.as_ptr(), der.len() as c_int, self.1) == 1
        }
    }

    fn ecdh(&self, other: &Key) -> Option<[u8; 32]> {
        let mut x = [0; 32];
        // SAFETY: both keys are live, the other has a public key, and the length is the buffer's.
        let length = unsafe {
            let point = (self.0.EC_KEY_get0_public_key)(other.1);
            (self.0.ECDH_compute_key)(x.as_mut_ptr(), 32, point, self.1, null_mut())
        };
        (length == 32).then_some(x)
    }
}

impl Drop for Key {
    fn drop(&mut self) {
        // SAFETY: the key is null or live, and is not used again.
        unsafe { (self.0.EC_KEY_free)(self.1) }
    }
}

/// OpenSSL's nonces are random, so its signatures are verified instead of compared.
fn sign() -> Result<Option<Work>> {
    let ours = inputs::ecdsa_signings()?.0[..COUNT].to_vec();
    let peer = converted(&ours, |(key, digest)| {
        Some((Key::new(Some(key.secret_key().to_bytes().as_bytes()), None)?, key.verifying_key(), *digest))
    })?;
    let peer = Side::each(peer, |(key, public, digest)| (*public, *digest, key.sign(digest)));
    work(Side::each(ours, |(key, digest)| key.sign(digest)), peer, |ours, (key, digest, der)| {
        let valid = |der: &Vec<u8>| VerifyingKey::verify_consensus(key, digest, der).is_ok();
        key.verify(digest, ours).is_ok() && der.as_ref().is_some_and(valid)
    })
}

fn verify() -> Result<Option<Work>> {
    let ours = inputs::ecdsa_checks()?.0[..COUNT].to_vec();
    let peer = converted(&ours, |(key, digest, signature)| {
        Some((Key::new(None, Some(&key.to_bytes()))?, *digest, signature.to_der()))
    })?;
    let peer = Side::each(peer, |(key, digest, der)| key.verify(digest, der));
    work(Side::each(ours, |(key, digest, signature)| key.verify(digest, signature)), peer, both_accept)
}

/// To the shared x, with no hash on either side.
fn ecdh() -> Result<Option<Work>> {
    let ours = inputs::agreements()?[..COUNT].to_vec();
    let peer = converted(&ours, |(secret, other)| {
        Key::new(Some(secret.to_bytes().as_bytes()), None).zip(Key::new(None, Some(&other.to_bytes())))
    })?;
    let peer = Side::each(peer, |(secret, other)| secret.ecdh(other));
    work(Side::each(ours, |(secret, other)| secret.ecdh_x(other)), peer, |ours, peer| {
        peer.as_ref() == Some(ours.as_bytes())
    })
}
