//! Arguments, and the values that go in them.

pub use super::harness::Arg::{self, Alias, Int, List, Null, Pointers};
use super::harness::Kind;
use sha2::{Digest, Sha256};
use std::cell::Cell;

pub const ORDER: &str = "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141";
const HALF_ORDER: &str = "7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0";
const PRIME: &str = "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f";
const PRIME_LESS_ORDER: &str = "000000000000000000000000000000014551231950b75fc4402da1722fc9baee";

pub const COMPRESSED: usize = 0x102;
pub const UNCOMPRESSED: usize = 2;

/// Not the test kit's, as a package outside the workspace compiles this module too.
pub fn hex(text: &str) -> Vec<u8> {
    base16ct::mixed::decode_vec(text).unwrap()
}

/// The integers at which a range check changes its verdict.
pub fn edges() -> Vec<Vec<u8>> {
    let around = |text: &str, steps: [i8; 2]| {
        steps.map(|step| {
            let mut bytes = hex(text);
            bytes[31] = bytes[31].wrapping_add_signed(step);
            bytes
        })
    };
    let (zero, top) = ("00".repeat(32), "ff".repeat(32));
    let below = [ORDER, PRIME, PRIME_LESS_ORDER, &top].map(|text| around(text, [-1, 0]));
    [below.concat(), [&zero, HALF_ORDER].map(|text| around(text, [0, 1])).concat()].concat()
}

/// The next bytes of a stream that each test starts afresh.
pub fn random(length: usize) -> Vec<u8> {
    thread_local!(static COUNTER: Cell<u64> = const { Cell::new(0) });
    let block = || Sha256::digest(COUNTER.replace(COUNTER.get() + 1).to_be_bytes());
    std::iter::repeat_with(block).flatten().take(length).collect()
}

pub fn below(bound: usize) -> usize {
    usize::from_le_bytes(random(8).try_into().unwrap()) % bound
}

pub fn out(length: usize) -> Arg {
    Arg::Buffer(Kind::Output, vec![0xaa; length])
}

pub fn bytes(value: &[u8]) -> Arg {
    Arg::Buffer(Kind::Bytes, value.into())
}

pub fn opaque(value: &[u8]) -> Arg {
    Arg::Buffer(Kind::Opaque, value.into())
}

pub fn updated(value: &[u8]) -> Arg {
    Arg::Buffer(Kind::Updated, value.into())
}

pub fn updated_opaque(value: &[u8]) -> Arg {
    Arg::Buffer(Kind::UpdatedOpaque, value.into())
}

pub fn fixed(value: &[u8]) -> Arg {
    Arg::Buffer(Kind::Fixed, value.into())
}

/// A pointer to a `size_t`.
pub fn size(value: usize) -> Arg {
    fixed(&value.to_ne_bytes())
}

/// One of the tests' own callbacks.
pub fn callback(function: *const ()) -> Arg {
    Pointers([function as usize; 2])
}

/// A list of opaque structs.
pub fn list(values: &[Vec<u8>]) -> Arg {
    List(values.iter().map(|value| opaque(value)).collect())
}

pub fn public_key(secret: &[u8]) -> Vec<u8> {
    check!(ec_pubkey_create(out(64), bytes(secret))).get(0)
}

pub fn keypair(secret: &[u8]) -> Vec<u8> {
    check!(keypair_create(out(96), bytes(secret))).get(0)
}

pub fn x_only(pubkey: &[u8]) -> Vec<u8> {
    check!(xonly_pubkey_from_pubkey(out(64), Null, opaque(pubkey))).get(0)
}

pub fn negated(secret: &[u8]) -> Vec<u8> {
    check!(ec_seckey_negate(updated(secret))).get(0)
}
