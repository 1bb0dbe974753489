//! RFC 9380's own vectors.

use fastk1_testkit::{for_each_backend, hex, serde_json::Value, vectors};
use fastk1_zk::Error;
use fastk1_zk::hash_to_curve::{encode, expand_message, hash};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn both_suites_give_the_vectors() {
    for (name, suite) in [("RO", hash as fn(&[u8], &[u8]) -> _), ("NU", encode)] {
        let Some(file) = vectors::json(&format!("rfc9380/secp256k1_XMD_SHA-256_SSWU_{name}_.json")) else {
            continue;
        };
        let cases = file["vectors"].as_array().unwrap();
        assert_eq!(cases.len(), 5);
        for_each_backend(|_| {
            for case in cases {
                let point = suite(text(&case["msg"]).as_bytes(), text(&file["dst"]).as_bytes()).unwrap();
                let expected = format!("04{}{}", &text(&case["P"]["x"])[2..], &text(&case["P"]["y"])[2..]);
                assert_eq!(hex::encode(point.to_uncompressed()), expected);
            }
        });
    }
}

#[test]
fn expansion_gives_the_vectors_for_short_and_long_tags() {
    for length in [38, 256] {
        let Some(file) = vectors::json(&format!("rfc9380/expand_message_xmd_SHA256_{length}.json")) else {
            continue;
        };
        let cases = file["tests"].as_array().unwrap();
        assert_eq!(cases.len(), 10);
        for case in cases {
            let expected = hex::decode(text(&case["uniform_bytes"]));
            let mut out = vec![0; expected.len()];
            expand_message(text(&case["msg"]).as_bytes(), text(&file["DST"]).as_bytes(), &mut out).unwrap();
            assert_eq!(out, expected);
        }
    }
}

#[test]
fn an_empty_tag_and_an_output_past_the_limit_are_refused() {
    assert_eq!(hash(b"text", b""), Err(Error::EmptyTag));
    let mut out = [0; 8161];
    assert_eq!(expand_message(b"text", b"tag", &mut out), Err(Error::OutputLength(8161)));
    assert_eq!(expand_message(b"text", b"tag", &mut out[..8160]), Ok(()));
    assert!(out.as_chunks::<32>().0.iter().all(|block| *block != [0; 32]));
}
