//! DER, where libsecp256k1 accepts more than can ever verify.

use super::values::*;

/// An element whose length is in its shortest form, or in one of several wrong ones.
fn element(tag: u8, contents: &[u8]) -> Vec<u8> {
    let length = contents.len().to_be_bytes();
    let digits = &length[length.iter().take_while(|&&byte| byte == 0).count()..];
    let header = match below(24) {
        0 => [&[0x81 + digits.len() as u8, 0], digits].concat(),
        1 => [&[0x89, 1], &length[..]].concat(),
        2 => vec![0x80],
        3 => vec![0x81, length[7]],
        _ if contents.len() < 128 => vec![length[7]],
        _ => [&[0x80 + digits.len() as u8], digits].concat(),
    };
    [&[tag], &header[..], contents].concat()
}

fn integer() -> Vec<u8> {
    let digits = match below(8) {
        0 | 1 => edges().swap_remove(below(12)),
        2 => random(below(34)),
        3 => random([127, 128, 255, 256, 300][below(5)]),
        _ => random(32),
    };
    let sign: &[u8] = if digits.first() >= Some(&0x80) { &[0] } else { &[] };
    element(2, &[[sign, sign, sign, sign, &[], &[0], &[0xff]][below(7)], &digits].concat())
}

#[test]
fn parsing_accepts_and_zeroes_the_same_encodings() {
    let (mut refused, mut zeroed, mut long) = (0, 0, 0);
    for _ in 0..4000 {
        let mut der = element(0x30, &[integer(), integer()].concat());
        let at = below(der.len());
        match below(12) {
            0 => der[at] ^= 1 << below(8),
            1 => der.truncate(at),
            2 => der.insert(at + 1, 0),
            3 => der[at % 4] ^= 1 << below(8),
            _ => {}
        }
        let parsed = check!(ecdsa_signature_parse_der(out(64), bytes(&der), Int(der.len())));
        refused += usize::from(parsed.result == 0);
        zeroed += usize::from(parsed.result == 1 && parsed.args[0].bytes[..32] == [0; 32]);
        long += usize::from(parsed.result == 1 && der.len() > 258);
    }
    assert!((1000..3000).contains(&refused) && zeroed > 100 && long > 20, "{refused} {zeroed} {long}");
}

#[test]
fn serialising_takes_zeros_and_reports_the_room_that_it_needs() {
    let integers = [edges(), vec![random(32), [vec![0; 3], vec![0x80; 29]].concat()]].concat();
    for (r, s) in integers.iter().zip(integers.iter().rev()) {
        let sig = &check!(ecdsa_signature_parse_compact(out(64), bytes(&[&r[..], s].concat()))).args[0].bytes;
        let written = sweep!(ecdsa_signature_serialize_der(out(80), size(80), opaque(sig)));
        let length = usize::from_ne_bytes(written.get(1).try_into().unwrap());
        assert_eq!(
            sweep!(ecdsa_signature_parse_der(out(64), bytes(&written.get(0)), Int(length))).get(0),
            *sig
        );
        for room in [0, length - 1, length] {
            let outcome = check!(ecdsa_signature_serialize_der(out(room), size(room), opaque(sig)));
            assert_eq!(outcome.result, i32::from(room == length));
        }
    }
}
