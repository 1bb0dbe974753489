//! Secret, public and x-only keys, and key pairs.

use super::values::*;

fn encoded(pubkey: &[u8], flags: usize) -> Vec<u8> {
    let length = if flags == COMPRESSED { 33 } else { 65 };
    sweep!(ec_pubkey_serialize(out(length), size(length), opaque(pubkey), Int(flags))).get(0)
}

#[test]
fn secret_keys_and_their_tweaks() {
    let (secret, tweak) = (random(32), random(32));
    assert_eq!(sweep!(ec_seckey_verify(bytes(&secret))).result, 1);
    let negated = sweep!(ec_seckey_negate(updated(&secret))).get(0);
    for function in [function!(ec_seckey_tweak_add), function!(ec_seckey_tweak_mul)] {
        function.sweep(&[updated(&secret), bytes(&tweak)]).get(0);
        function.check(&[updated(&secret), Alias(0)]).get(0);
    }
    assert_eq!(check!(ec_seckey_tweak_add(updated(&secret), bytes(&negated))).result, 0);
}

#[test]
fn public_keys_in_every_encoding() {
    for _ in 0..3 {
        let pubkey = sweep!(ec_pubkey_create(out(64), bytes(&random(32)))).get(0);
        for mut encoding in [COMPRESSED, UNCOMPRESSED].map(|flags| encoded(&pubkey, flags)) {
            let length = encoding.len();
            assert_eq!(sweep!(ec_pubkey_parse(out(64), bytes(&encoding), Int(length))).get(0), pubkey);
            for prefix in 0..9 {
                encoding[0] = prefix;
                for length in [0, 1, 32, 33, 34, 64, 65, 66] {
                    check!(ec_pubkey_parse(out(64), bytes(&encoding.repeat(2)), Int(length)));
                }
            }
        }
        for room in [0, 32, 33, 64, 65, 80] {
            for flags in [COMPRESSED, UNCOMPRESSED, 0, 0x100, 0x101, 0x202, !0] {
                check!(ec_pubkey_serialize(out(80), size(room), opaque(&pubkey), Int(flags)));
            }
        }
    }
}

#[test]
fn public_keys_are_tweaked_negated_and_summed() {
    let secret = random(32);
    let pubkey = public_key(&secret);
    let opposite = sweep!(ec_pubkey_negate(updated_opaque(&pubkey))).get(0);
    for function in [function!(ec_pubkey_tweak_add), function!(ec_pubkey_tweak_mul)] {
        function.sweep(&[updated_opaque(&pubkey), bytes(&random(32))]).get(0);
        function.check(&[updated_opaque(&pubkey), bytes(&secret)]).get(0);
        function.check(&[updated_opaque(&pubkey), Alias(0)]);
        function.check(&[updated_opaque(&[0; 64]), bytes(&hex(ORDER))]);
    }
    assert_eq!(check!(ec_pubkey_tweak_add(updated_opaque(&opposite), bytes(&secret))).result, 0);

    let keys = [pubkey.clone(), opposite, pubkey.clone(), pubkey, public_key(&random(32))];
    let results =
        [0, 1, 2, 3, 4, 5].map(|n| sweep!(ec_pubkey_combine(out(64), list(&keys[..n]), Int(n))).result);
    assert_eq!(results, [0, 1, 0, 1, 1, 1]);
}

#[test]
fn public_keys_are_compared_and_sorted() {
    let mut keys = Vec::from_iter((0..40).map(|_| public_key(&random(32))));
    keys[1] = check!(ec_pubkey_negate(updated_opaque(&keys[0]))).get(0);
    for other in &keys[..8] {
        let order = sweep!(ec_pubkey_cmp(opaque(&keys[0]), opaque(other))).result;
        assert_eq!(order == 0, *other == keys[0]);
        sweep!(xonly_pubkey_cmp(opaque(&x_only(&keys[0])), opaque(&x_only(other))));
    }
    assert_eq!(check!(ec_pubkey_cmp(Null, Null)).illegal, 2);
    for n in [0, 1, 2, 5] {
        sweep!(ec_pubkey_sort(list(&keys[..n]), Int(n))).get(0);
    }
    assert!(!check!(ec_pubkey_sort(list(&keys), Int(40))).args[0].order.is_sorted());
}

/// libsecp256k1 notices only an x of zero.
#[test]
fn a_damaged_public_key_is_illegal() {
    let mut pubkey = public_key(&random(32));
    pubkey[40] ^= 1;
    let (contexts, args) =
        (Some(super::contexts::shared().plain), [out(32), opaque(&pubkey), bytes(&[1; 32])]);
    let outcome = super::harness::Function::run(function!(ecdh).ours, 0, contexts, &args);
    assert_eq!((outcome.result, outcome.illegal, &outcome.args[0].bytes[..]), (0, 1, &[0xaa; 32][..]));
}

#[test]
fn x_only_keys_and_their_tweaks() {
    for _ in 0..4 {
        let (secret, tweak) = (random(32), random(32));
        let key = sweep!(xonly_pubkey_from_pubkey(out(64), out(4), opaque(&public_key(&secret)))).get(0);
        let x = sweep!(xonly_pubkey_serialize(out(32), opaque(&key))).get(0);
        assert_eq!(sweep!(xonly_pubkey_parse(out(64), bytes(&x))).get(0), key);

        let tweaked = sweep!(xonly_pubkey_tweak_add(out(64), opaque(&key), bytes(&tweak))).get(0);
        let tweaked = encoded(&tweaked, COMPRESSED);
        for parity in [0, 1, 2, !0] {
            let args = [bytes(&tweaked[1..]), Int(parity), opaque(&key), bytes(&tweak)];
            let holds = function!(xonly_pubkey_tweak_add_check).sweep(&args).result == 1;
            assert_eq!(holds, parity == usize::from(tweaked[0] & 1));
        }
        let cancelling = [negated(&secret), secret];
        let results =
            cancelling.map(|t| check!(xonly_pubkey_tweak_add(out(64), opaque(&key), bytes(&t))).result);
        assert_eq!(results[0] + results[1], 1);
    }
}

#[test]
fn key_pairs_and_their_tweaks() {
    for _ in 0..4 {
        let secret = random(32);
        let pair = sweep!(keypair_create(out(96), bytes(&secret))).get(0);
        assert_eq!(sweep!(keypair_sec(out(32), opaque(&pair))).get(0), secret);
        // libsecp256k1 would `memcpy` between overlapping ranges.
        let pubkey = function!(keypair_pub).sweep_except(&[out(64), opaque(&pair)], &[(0, 1)]).get(0);
        let args = [out(64), out(4), opaque(&pair)];
        assert_eq!(function!(keypair_xonly_pub).sweep(&args).get(0), x_only(&pubkey));
        sweep!(keypair_xonly_tweak_add(updated_opaque(&pair), bytes(&random(32)))).get(0);
        for tweak in [negated(&secret), secret] {
            check!(keypair_xonly_tweak_add(updated_opaque(&pair), bytes(&tweak)));
        }
        let no_secret = [&[0; 32], &pair[32..]].concat();
        assert_eq!(check!(keypair_xonly_tweak_add(updated_opaque(&no_secret), bytes(&[1; 32]))).illegal, 1);
        check!(keypair_xonly_pub(out(64), Null, opaque(&no_secret))).get(0);
    }
}

#[test]
fn tagged_hashes() {
    for length in [0, 1, 55, 56, 64, 200] {
        let data = random(length);
        sweep!(tagged_sha256(out(32), bytes(&data), Int(length), bytes(&data), Int(length))).get(0);
    }
}
