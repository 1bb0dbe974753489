//! The protocol, on the host. `cargo xtask bindings javascript` tests each operation through the package.

use fastk1_testkit::Rng;

fn encode(fields: &[&[u8]]) -> Vec<u8> {
    fields.iter().flat_map(|field| [&(field.len() as u32).to_le_bytes(), *field].concat()).collect()
}

fn decode(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut fields = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (field, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        fields.push(field.to_vec());
        bytes = rest;
    }
    fields
}

fn respond(request: &[&[u8]]) -> Vec<Vec<u8>> {
    decode(&fastk1_wasm::respond(&encode(request)))
}

fn first_result(request: &[&[u8]]) -> Vec<u8> {
    let mut reply = respond(request);
    assert_eq!(reply[0], b"");
    reply.remove(1)
}

const NO: &[u8] = &[0; 4];
const YES: &[u8] = &[1, 0, 0, 0];

#[test]
fn a_batch_keeps_its_verdicts_in_place_around_items_that_do_not_parse() {
    let (secret, digest) = (&Rng::new(1).secret()[..], &[9; 32][..]);
    let key = &first_result(&[b"secret.public", secret, YES])[..];

    let signature = &first_result(&[b"ecdsa.sign", digest, secret, b"", NO])[..];
    let items = [[&[0; 64], digest, key], [signature, digest, key], [signature, digest, &[2; 3]]];
    let others = [[signature, &[8; 32], key], [signature, digest, key]];
    let request = [&[&b"ecdsa.verify_batch"[..], NO], items.as_flattened(), others.as_flattened()].concat();
    assert_eq!(first_result(&request), [0, 1, 0, 0, 1]);

    let (signature, key) = (&first_result(&[b"schnorr.sign", b"m", secret, digest])[..], &key[1..]);
    let items = [[signature, b"m", &[0xff; 32]], [signature, b"m", key], [signature, b"n", key]];
    assert_eq!(first_result(&[&[&b"schnorr.verify_batch"[..]], items.as_flattened()].concat()), [0, 1, 0]);
}

#[test]
fn an_error_has_a_code_and_names_the_item_at_fault() {
    let key = first_result(&[b"secret.public", &[1; 32], YES]);
    let reply = respond(&[b"public.sum", YES, &key, &[5; 33]]);
    assert_eq!(reply[0], b"INVALID_PUBLIC_KEY");
    assert!(reply[1].starts_with(b"publicKeys[1]: invalid public key"));
    assert_eq!(respond(&[b"secret.negate", &[0; 32]])[0], b"INVALID_SECRET_KEY");
    assert_eq!(respond(&[b"secret.add", &[1; 32], &[0xff; 32]])[0], b"INVALID_TWEAK");
    assert_eq!(respond(&[b"secret.multiply", &[1; 32], &[0; 32]])[0], b"KEYS_CANCEL");
}

#[test]
fn a_request_that_is_cut_short_too_long_or_unknown_is_refused() {
    let whole = encode(&[b"ecdsa.sign", &[9; 32], &[1; 32], &[2; 32], NO]);
    assert_eq!(decode(&fastk1_wasm::respond(&whole))[0], b"");
    let others = [[&whole, NO].concat(), encode(&[b"ecdsa.forge"]), vec![0xff; 8]];
    for request in (0..whole.len()).map(|length| whole[..length].to_vec()).chain(others) {
        assert_eq!(decode(&fastk1_wasm::respond(&request))[0], b"INTERNAL");
    }
}
