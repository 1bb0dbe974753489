//! ECDSA, with recovery and the caller's nonces.

use super::harness::{Function, record};
use super::values::*;
use std::ffi::{c_int, c_uint};

pub fn sign_verify_and_recover(count: usize) {
    for _ in 0..count {
        let (secret, message) = (random(32), random(32));
        let (pubkey, inputs) = (public_key(&secret), || [bytes(&message), bytes(&secret)]);
        let sig = function!(ecdsa_sign).check(&[&[out(64)][..], &inputs()].concat()).get(0);
        let recoverable =
            function!(ecdsa_sign_recoverable).check(&[&[out(65)][..], &inputs()].concat()).get(0);
        check!(ecdsa_verify(opaque(&sig), bytes(&message), opaque(&pubkey))).get(0);
        assert_eq!(check!(ecdsa_recover(out(64), opaque(&recoverable), bytes(&message))).get(0), pubkey);
    }
}

#[test]
fn many_signatures() {
    sign_verify_and_recover(200);
}

#[test]
fn signing_and_verifying_with_bad_arguments() {
    let (secret, message) = (random(32), random(32));
    let (pubkey, nonces) = (public_key(&secret), Pointers(pointers!(nonce_function_default)));
    let args = |length| [out(length), bytes(&message), bytes(&secret), nonces.clone(), bytes(&[3; 32])];
    let sig = function!(ecdsa_sign).sweep(&args(64)).get(0);
    let recoverable = function!(ecdsa_sign_recoverable).sweep(&args(65)).get(0);
    assert_eq!(sweep!(ecdsa_recoverable_signature_convert(out(64), opaque(&recoverable))).get(0), sig);
    sweep!(ecdsa_verify(opaque(&sig), bytes(&message), opaque(&pubkey))).get(0);
    assert_eq!(sweep!(ecdsa_recover(out(64), opaque(&recoverable), bytes(&message))).get(0), pubkey);

    let compact = sweep!(ecdsa_signature_serialize_compact(out(64), opaque(&sig))).get(0);
    assert_eq!(sweep!(ecdsa_signature_parse_compact(out(64), bytes(&compact))).get(0), sig);
    sweep!(ecdsa_recoverable_signature_serialize_compact(out(64), out(4), opaque(&recoverable))).get(0);
    for id in [0, 3, 4, !0] {
        sweep!(ecdsa_recoverable_signature_parse_compact(out(65), bytes(&compact), Int(id)));
    }

    let high = [&compact[..32], &negated(&compact[32..])].concat();
    let high = check!(ecdsa_signature_parse_compact(out(64), bytes(&high))).get(0);
    assert_eq!(sweep!(ecdsa_verify(opaque(&high), bytes(&message), opaque(&pubkey))).result, 0);
    assert_eq!(sweep!(ecdsa_signature_normalize(out(64), opaque(&high))).get(0), sig);
    assert_eq!(sweep!(ecdsa_signature_normalize(out(64), opaque(&sig))).result, 0);
}

#[test]
fn signatures_at_the_edges_are_normalised_recovered_and_verified() {
    let (message, mut recovered) = (random(32), [0; 4]);
    let small = (1..8).map(|r| [vec![0; 31], vec![r]].concat());
    for (r, s) in
        edges().into_iter().chain(small).flat_map(|r| edges().into_iter().map(move |s| (r.clone(), s)))
    {
        let id = below(4);
        let parsed =
            check!(ecdsa_recoverable_signature_parse_compact(out(65), bytes(&[r, s].concat()), Int(id)));
        let sig = &parsed.args[0].bytes;
        let key = check!(ecdsa_recover(out(64), opaque(sig), bytes(&message)));
        let low = &check!(ecdsa_signature_normalize(out(64), opaque(&sig[..64]))).args[0].bytes;
        let verified = check!(ecdsa_verify(opaque(low), bytes(&message), opaque(&key.args[0].bytes)));
        assert_eq!(verified.result, key.result);
        recovered[id] += key.result;
    }
    assert!(!recovered.contains(&0), "{recovered:?}");
}

/// Gives the nonces that follow a count at `data`, and then fails.
extern "C" fn listed_nonces(
    nonce: &mut [u8; 32],
    message: &[u8; 32],
    key: &[u8; 32],
    algorithm: usize,
    data: &[[u8; 32]; 4],
    attempt: c_uint,
) -> c_int {
    record(&[&message[..], key, &algorithm.to_ne_bytes(), &attempt.to_ne_bytes()].concat());
    *nonce = data[3.min(attempt as usize + 1)];
    if attempt < data[0][0].into() { -7 } else { 0 }
}

#[test]
fn the_callers_nonces_are_tried_until_one_serves() {
    let (message, function) = (random(32), callback(listed_nonces as *const ()));
    for secret in [random(32), vec![0; 32], hex(ORDER)] {
        for count in 0..4 {
            let nonces = [vec![count; 32], vec![0; 32], hex(ORDER), random(32)].concat();
            let args = [out(65), bytes(&message), bytes(&secret), function.clone(), fixed(&nonces)];
            let succeeds = count == 3 && check!(ec_seckey_verify(bytes(&secret))).result == 1;
            for sign in [function!(ecdsa_sign), function!(ecdsa_sign_recoverable)] {
                assert_eq!(sign.check(&args).result, i32::from(succeeds));
            }
        }
    }
}

#[test]
fn a_nonce_that_makes_s_zero_is_passed_over() {
    let (secret, nonce) = (random(32), random(32));
    let r = check!(xonly_pubkey_serialize(out(32), opaque(&x_only(&public_key(&nonce))))).get(0);
    let message = negated(&check!(ec_seckey_tweak_mul(updated(&r), bytes(&secret))).get(0));
    let (function, nonces) =
        (callback(listed_nonces as *const ()), [vec![2; 32], nonce, random(64)].concat());
    let signed = check!(ecdsa_sign(out(64), bytes(&message), bytes(&secret), function, fixed(&nonces)));
    assert_eq!((signed.result, signed.seen_by_callbacks.len()), (1, 2 * 76));
}

#[test]
fn the_exported_nonce_function_can_be_called_directly() {
    let pointers = pointers!(nonce_function_rfc6979);
    assert_eq!(pointers, pointers!(nonce_function_default));
    for (case, message) in edges().iter().enumerate() {
        let optional = |bit: usize, length| if case >> bit & 1 == 1 { bytes(&random(length)) } else { Null };
        let args =
            [out(32), bytes(message), bytes(&random(32)), optional(0, 16), optional(1, 32), Int(case / 4)];
        Function::pointed_to(pointers).check_in(None, &args).get(0);
    }
}
