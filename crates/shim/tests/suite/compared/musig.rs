//! MuSig2.

use super::harness::{Function, Outcome};
use super::values::*;

/// A whole session, with `call` for each step.
fn session(secrets: &[Vec<u8>], tweaks: usize, call: fn(&Function, &[Arg]) -> Outcome) {
    macro_rules! step {
        ($name:ident($($argument:expr),*)) => { call(&function!($name), &[$($argument),*]) };
    }
    let (count, message) = (secrets.len(), random(32));
    let keys = Vec::from_iter(secrets.iter().map(|secret| public_key(secret)));
    let mut cache = step!(musig_pubkey_agg(out(64), out(197), list(&keys), Int(count))).get(1);
    for _ in 0..tweaks {
        let add = [function!(musig_pubkey_ec_tweak_add), function!(musig_pubkey_xonly_tweak_add)][below(2)];
        cache = call(&add, &[out(64), updated_opaque(&cache), bytes(&random(32))]).get(1);
    }
    let key = x_only(&step!(musig_pubkey_get(out(64), opaque(&cache))).get(0));

    let nonce = |i: usize| {
        let (message, cache, extra) = (bytes(&message), opaque(&cache), bytes(&random(32)));
        let made = if i.is_multiple_of(2) {
            let (entropy, secret, key) = (updated(&random(32)), bytes(&secrets[i]), opaque(&keys[i]));
            step!(musig_nonce_gen(out(132), out(132), entropy, secret, key, message, cache, extra))
        } else {
            let (counter, pair) = (Int((i - 1) << 40), opaque(&keypair(&secrets[i])));
            step!(musig_nonce_gen_counter(out(132), out(132), counter, pair, message, cache, extra))
        };
        let wire = step!(musig_pubnonce_serialize(out(66), opaque(&made.get(1)))).get(0);
        (made.get(0), step!(musig_pubnonce_parse(out(132), bytes(&wire))).get(0))
    };
    let (secret_nonces, nonces): (Vec<_>, Vec<_>) = (0..count).map(nonce).unzip();
    let sum = step!(musig_nonce_agg(out(132), list(&nonces), Int(count))).get(0);
    let wire = step!(musig_aggnonce_serialize(out(66), opaque(&sum))).get(0);
    assert_eq!(step!(musig_aggnonce_parse(out(132), bytes(&wire))).get(0), sum);
    let session = step!(musig_nonce_process(out(133), opaque(&sum), bytes(&message), opaque(&cache))).get(0);

    let sign = |i: usize| {
        let (nonce, pair) = (updated_opaque(&secret_nonces[i]), opaque(&keypair(&secrets[i])));
        let signed = step!(musig_partial_sign(out(36), nonce, pair, opaque(&cache), opaque(&session)));
        assert_eq!(signed.get(1), [0; 132]);
        let partial = signed.get(0);
        let verify = |nonce: &[u8]| {
            let (key, cache, session) = (opaque(&keys[i]), opaque(&cache), opaque(&session));
            step!(musig_partial_sig_verify(opaque(&partial), opaque(nonce), key, cache, session)).result
        };
        assert_eq!([verify(&nonces[i]), verify(&nonces[(i + 1) % count])], [1, i32::from(count == 1)]);
        // With the output over the struct, libsecp256k1 would `memcpy` between overlapping ranges.
        let wire =
            function!(musig_partial_sig_serialize).sweep_except(&[out(32), opaque(&partial)], &[(0, 1)]);
        step!(musig_partial_sig_parse(out(36), bytes(&wire.get(0)))).get(0)
    };
    let partials = Vec::from_iter((0..count).map(sign));
    let sig = step!(musig_partial_sig_agg(out(64), opaque(&session), list(&partials), Int(count))).get(0);
    check!(schnorrsig_verify(bytes(&sig), bytes(&message), Int(32), opaque(&key))).get(0);
}

#[test]
fn a_session_with_bad_arguments_at_every_step() {
    session(&[random(32), random(32), random(32)], 4, Function::sweep);
}

#[test]
fn sessions_of_many_shapes() {
    for (case, count) in [1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 7, 45].into_iter().enumerate() {
        session(&Vec::from_iter((0..count).map(|_| random(32))), case % 4, Function::check);
    }
    let (a, b) = (random(32), random(32));
    for secrets in [[&a, &a, &a], [&a, &a, &b], [&a, &b, &b], [&a, &negated(&a), &a]] {
        session(&secrets.map(Vec::clone), 1, Function::check);
    }
}

#[test]
fn empty_lists_are_illegal() {
    assert_eq!(check!(musig_pubkey_agg(out(64), out(197), list(&[]), Int(0))).illegal, 1);
    assert_eq!(check!(musig_nonce_agg(out(132), list(&[]), Int(0))).illegal, 1);
    assert_eq!(check!(musig_partial_sig_agg(out(64), opaque(&[0; 133]), list(&[]), Int(0))).illegal, 1);
}

#[test]
fn nonces_that_cancel_a_key_that_cancels_and_a_nonce_of_another_key() {
    let secret = random(32);
    let keys = [public_key(&secret)];
    let cache = check!(musig_pubkey_agg(Null, out(197), list(&keys), Int(1))).get(1);
    let made = check!(musig_nonce_gen(out(132), out(132), updated(&random(32)), Null, opaque(&keys[0])));
    let wire = check!(musig_pubnonce_serialize(out(66), opaque(&made.get(1)))).get(0);
    let mut session = Vec::new();
    for flips in [&[0][..], &[33], &[0, 33]] {
        let mut other = wire.clone();
        flips.iter().for_each(|&at| other[at] ^= 1);
        let nonces = [made.get(1), check!(musig_pubnonce_parse(out(132), bytes(&other))).get(0)];
        let sum = check!(musig_nonce_agg(out(132), list(&nonces), Int(2))).get(0);
        let sum_wire = check!(musig_aggnonce_serialize(out(66), opaque(&sum))).get(0);
        assert_eq!(check!(musig_aggnonce_parse(out(132), bytes(&sum_wire))).get(0), sum);
        assert_eq!(check!(musig_pubnonce_parse(out(132), bytes(&sum_wire))).result, 0);
        session = check!(musig_nonce_process(out(133), opaque(&sum), bytes(&[1; 32]), opaque(&cache))).get(0);
    }

    let sign = |nonce: &[u8], secret: &[u8]| {
        let (nonce, pair) = (updated_opaque(nonce), opaque(&keypair(secret)));
        check!(musig_partial_sign(out(36), nonce, pair, opaque(&cache), opaque(&session))).illegal
    };
    let (nonce, mut zeroed) = (made.get(0), made.get(0));
    zeroed[4..68].fill(0);
    assert_eq!([sign(&nonce, &secret), sign(&nonce, &negated(&secret)), sign(&zeroed, &secret)], [0, 1, 1]);

    // A cache whose key has a known secret, as no real one does.
    let cache = [&cache[..4], &keys[0], &cache[68..]].concat();
    let tweaked =
        check!(musig_pubkey_ec_tweak_add(out(64), updated_opaque(&cache), bytes(&negated(&secret))));
    assert_eq!((tweaked.result, &tweaked.args[1].bytes), (0, &cache));
}
