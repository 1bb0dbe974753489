//! BIP-340, with the caller's nonces.

use super::contexts;
use super::harness::{Function, record};
use super::values::*;
use std::ffi::c_int;

const MAGIC: [u8; 4] = [0xda, 0x6f, 0xb3, 0x8c];

fn parameters(magic: [u8; 4], nonces: usize, data: Option<&[u8; 33]>) -> Arg {
    let data = data.map_or(0, |data| data.as_ptr() as usize);
    fixed(&[&magic[..], &[0; 4], &nonces.to_ne_bytes(), &data.to_ne_bytes()].concat())
}

#[test]
fn messages_of_any_length_are_signed_and_verified() {
    for length in [0, 1, 32, 32, 32, 100] {
        let (secret, message) = (random(32), random(length));
        let (pair, key) = (keypair(&secret), x_only(&public_key(&secret)));
        let args =
            [out(64), bytes(&message), Int(length), opaque(&pair), parameters(MAGIC, 0, Some(&[5; 33]))];
        let sig = function!(schnorrsig_sign_custom).sweep_except(&args, &[(0, 1)]).get(0);
        sweep!(schnorrsig_verify(bytes(&sig), bytes(&message), Int(length), opaque(&key))).get(0);
        if length == 32 {
            let args = [out(64), bytes(&message), opaque(&pair), bytes(&[5; 32])];
            assert_eq!(function!(schnorrsig_sign32).sweep_except(&args, &[(0, 1)]).get(0), sig);
        }
    }
}

/// libsecp256k1 writes r over the message before it hashes that, and so returns an invalid signature.
#[test]
fn a_signature_may_overwrite_its_message() {
    let (message, pair) = (random(64), keypair(&random(32)));
    let args = [Alias(1), bytes(&message), opaque(&pair)];
    let outcome = Function::run(function!(schnorrsig_sign32).ours, 0, Some(contexts::shared().plain), &args);
    assert_eq!(outcome.get(1), check!(schnorrsig_sign32(out(64), bytes(&message), opaque(&pair))).get(0));
}

/// Gives the first 32 bytes at `data`, and returns the next.
extern "C" fn given_nonce(
    nonce: &mut [u8; 32],
    message: &[u8; 3],
    length: usize,
    key: &[u8; 32],
    x: &[u8; 32],
    algorithm: &[u8; 13],
    algorithm_length: usize,
    data: &[u8; 33],
) -> c_int {
    record(&[&message[..], key, x, algorithm, &[length as u8, algorithm_length as u8]].concat());
    nonce.copy_from_slice(&data[..32]);
    data[32].into()
}

#[test]
fn the_callers_nonce_is_reduced_and_must_not_be_zero() {
    let mut successes = 0;
    for (nonce, result) in edges().into_iter().flat_map(|nonce| [0, 2].map(|result| (nonce.clone(), result)))
    {
        let (data, pair) = ([nonce, vec![result]].concat().try_into().unwrap(), keypair(&random(32)));
        let sign = |pair: &[u8], magic| {
            let parameters = parameters(magic, given_nonce as *const () as usize, Some(&data));
            check!(schnorrsig_sign_custom(out(64), bytes(b"abc"), Int(3), opaque(pair), parameters))
        };
        successes += sign(&pair, MAGIC).result;
        assert_eq!(
            [sign(&pair, [0; 4]).illegal, sign(&[&[0; 32], &pair[32..]].concat(), MAGIC).illegal],
            [1, 1]
        );
    }
    assert_eq!(successes, edges().len() as c_int - 2);
}

#[test]
fn the_exported_nonce_function_can_be_called_directly_or_by_the_other_library() {
    let (pointers, pair) = (pointers!(nonce_function_bip340), keypair(&random(32)));
    for algorithm in [&b"BIP0340/nonce"[..], b"BIP0340/nonc", b""] {
        for (name, data) in [(bytes(algorithm), Null), (bytes(algorithm), bytes(&[9; 32])), (Null, Null)] {
            let (key, x, named) = (bytes(&[0xff; 32]), bytes(&random(32)), !matches!(name, Null));
            let args = [out(32), bytes(b"abc"), Int(3), key, x, name, Int(algorithm.len()), data];
            assert_eq!(Function::pointed_to(pointers).check_in(None, &args).result, i32::from(named));
        }
    }
    let [first, second] = pointers.map(|nonces| parameters(MAGIC, nonces, None));
    let sign =
        |parameters| check!(schnorrsig_sign_custom(out(64), Null, Int(0), opaque(&pair), parameters)).get(0);
    assert_eq!(sign(first), sign(second));
}
