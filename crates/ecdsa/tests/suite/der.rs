//! The parsers accept exactly what the peer reads as a signature with non-zero r and s.

use fastk1_ecdsa::Signature;
use fastk1_testkit::{Rng, edges, libsecp, numbers::to_bytes};

/// The peer parses some bad numbers as zero, which never verifies; fastk1 refuses them at once.
fn usable(signature: Option<libsecp::Signature>) -> Option<[u8; 64]> {
    signature
        .map(|signature| signature.serialize_compact())
        .filter(|bytes| bytes.chunks(32).all(|x| x != [0; 32]))
}

/// An element whose length is now and then in the long form, with padding.
fn element(rng: &mut Rng, tag: u8, body: &[u8]) -> Vec<u8> {
    let length = match rng.below(40) {
        count @ 1..=10 => [&[0x80 + count as u8][..], &vec![0; count - 1], &[body.len() as u8]].concat(),
        _ => vec![body.len() as u8],
    };
    [&[tag], &length[..], body].concat()
}

#[test]
fn compact_parsing_normalising_and_der_encoding_equal_the_peers() {
    let (edges, mut rng) = (edges::integers(), Rng::new(1));
    for edge in edges.iter().map(to_bytes) {
        for halves in [[edge, rng.secret()], [rng.secret(), edge], [edge, edge]] {
            let bytes = halves.as_flattened().try_into().unwrap();
            let (found, peer) = (Signature::from_bytes(bytes).ok(), libsecp::Signature::parse_compact(bytes));
            assert_eq!(found.map(|signature| signature.to_bytes()), usable(peer));
            if let (Some(found), Some(peer)) = (found, peer) {
                assert_eq!(found.to_der()[..], peer.serialize_der());
                assert_eq!(found.normalize_s().to_bytes(), peer.normalize().serialize_compact());
                assert_eq!(found.is_high_s(), peer.normalize() != peer);
            }
        }
    }
}

#[test]
fn mutated_der_parses_as_in_the_peer_both_strictly_and_laxly() {
    let (edges, mut rng, mut accepted) = (edges::integers(), Rng::new(2), [0; 2]);
    for _ in 0..200_000 {
        let integers = [(); 2].map(|_| {
            let padding = vec![*rng.pick(&[0, 0, 0, 0xff]); *rng.pick(&[0, 0, 0, 1, 1, 2, 20])];
            let body = [padding, rng.pick(&edges).to_bytes_be()].concat();
            element(&mut rng, 2, &body)
        });
        let mut der = element(&mut rng, 0x30, &integers.concat());
        for _ in 0..rng.below(3) {
            let (at, byte) =
                (rng.below(der.len() + 1), *rng.pick(&[0, 1, 2, 0x30, 0x7f, 0x80, 0x81, 0x84, 0xff]));
            match rng.below(6) {
                0 => der.insert(at, byte),
                1 => der.truncate(at),
                2 if at < der.len() => _ = der.remove(at),
                3 if at < der.len() => der[at] = byte,
                4 if !der.is_empty() => rng.flip_bit(&mut der),
                _ => der.push(byte),
            }
        }
        let found =
            [Signature::from_der(&der), Signature::from_der_lax(&der)].map(|s| s.ok().map(|s| s.to_bytes()));
        let expected = [libsecp::Signature::parse_der(&der), libsecp::Signature::parse_der_lax(&der)];
        assert_eq!(found, expected.map(usable), "{der:02x?}");
        accepted = [0, 1].map(|i| accepted[i] + usize::from(found[i].is_some()));
    }
    assert!(accepted[0] > 2000 && accepted[1] > 2 * accepted[0], "too few reach the end: {accepted:?}");
}

#[test]
fn an_encoding_prints_as_hex_and_an_error_names_its_cause() {
    let der = fastk1_ecdsa::Signature::from_der(&[0x30, 6, 2, 1, 1, 2, 1, 2]).unwrap().to_der();
    assert_eq!(format!("{der:?}"), "DerSignature(3006020101020102)");
    let error = fastk1_ecdsa::Signature::from_der(&der[1..]).unwrap_err();
    assert_eq!(error.to_string(), "the signature is not well-formed DER");
}
