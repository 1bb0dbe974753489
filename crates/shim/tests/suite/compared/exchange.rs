//! ECDH and ElligatorSwift, with the caller's hashes.

use super::harness::{Function, record};
use super::values::*;
use std::ffi::c_int;

extern "C" fn both_coordinates(output: &mut [[u8; 32]; 2], x: &[u8; 32], y: &[u8; 32], data: usize) -> c_int {
    *output = [*x, *y];
    data as c_int
}

extern "C" fn short_x(output: &mut [u8; 20], x: &[u8; 32], a: &[u8; 64], b: &[u8; 64], data: usize) -> c_int {
    record(&[&x[..], a, b].concat());
    output.copy_from_slice(&x[..20]);
    data as c_int
}

#[test]
fn ecdh_with_each_hash() {
    let (ours, theirs) = (random(32), random(32));
    let pointers = pointers!(ecdh_hash_function_sha256);
    assert_eq!(pointers, pointers!(ecdh_hash_function_default));
    let shared = sweep!(ecdh(out(32), opaque(&public_key(&theirs)), bytes(&ours), Pointers(pointers))).get(0);
    assert_eq!(check!(ecdh(out(32), opaque(&public_key(&ours)), bytes(&theirs))).get(0), shared);
    for result in [0, 1, 5] {
        let hash = callback(both_coordinates as *const ());
        let outcome = sweep!(ecdh(out(64), opaque(&public_key(&theirs)), bytes(&ours), hash, Int(result)));
        assert_eq!(outcome.result, i32::from(result != 0));
        let (x, y) = outcome.args[0].bytes.split_at(32);
        assert_eq!(
            Function::pointed_to(pointers).check_in(None, &[out(32), bytes(x), bytes(y)]).get(0),
            shared
        );
    }
}

#[test]
fn ellswift_encodings() {
    for _ in 0..3 {
        let (secret, entropy) = (random(32), random(32));
        let pubkey = public_key(&secret);
        let created = sweep!(ellswift_create(out(64), bytes(&secret), bytes(&entropy))).get(0);
        let encoded = sweep!(ellswift_encode(out(64), opaque(&pubkey), bytes(&entropy))).get(0);
        for encoding in [created, encoded] {
            assert_eq!(sweep!(ellswift_decode(out(64), bytes(&encoding))).get(0), pubkey);
        }
    }
}

#[test]
fn ellswift_ecdh_with_each_hash() {
    /// Passed as an integer, so that the sweep does not make it NULL, on which libsecp256k1 crashes.
    static PREFIX: [u8; 64] = [6; 64];
    let secrets = [random(32), random(32)];
    let [a, b] = secrets.each_ref().map(|secret| check!(ellswift_create(out(64), bytes(secret))).get(0));
    let exported =
        [pointers!(ellswift_xdh_hash_function_bip324), pointers!(ellswift_xdh_hash_function_prefix)];
    let hashes = [
        (32, Pointers(exported[0]), Null),
        (32, Pointers(exported[1]), Int(PREFIX.as_ptr() as usize)),
        (20, callback(short_x as *const ()), Int(3)),
    ];
    for (length, hash, data) in hashes {
        let shared = |secret: &[u8], party| {
            let args =
                [out(length), bytes(&a), bytes(&b), bytes(secret), Int(party), hash.clone(), data.clone()];
            function!(ellswift_xdh).sweep(&args).get(0)
        };
        assert_eq!(shared(&secrets[0], 0), shared(&secrets[1], 2));
    }
    let failing = callback(short_x as *const ());
    assert_eq!(
        check!(ellswift_xdh(out(20), bytes(&a), bytes(&b), bytes(&secrets[0]), Int(0), failing)).result,
        0
    );
    for pointers in exported {
        let args = [out(32), bytes(&random(32)), bytes(&a), bytes(&b), bytes(&random(64))];
        Function::pointed_to(pointers).check_in(None, &args).get(0);
    }
}
