//! BIP-374's own vectors.

use fastk1_dleq::{Proof, PublicKey, SecretKey, Statement, prove_with_generator, verify_batch};
use fastk1_testkit::{batches::assert_each, for_each_backend, hex, vectors};

/// The vectors write infinity as a word. In SEC 1 it is one zero byte.
fn point(text: &str) -> Option<PublicKey> {
    PublicKey::from_bytes(&if text == "INFINITY" { vec![0] } else { hex::decode(text) }).ok()
}

fn message(text: &str) -> Option<[u8; 32]> {
    (!text.is_empty()).then(|| hex::array(text))
}

#[test]
fn proving_gives_the_vectors() {
    let Some(rows) = vectors::csv("bip374/test_vectors_generate_proof.csv") else { return };
    assert_eq!(rows.len(), 11);
    for_each_backend(|_| {
        for row in &rows {
            let secret = SecretKey::from_bytes(&hex::array(&row["scalar_a"])).ok();
            let proof = secret.zip(point(&row["point_B"])).map_or("INVALID".into(), |(secret, base)| {
                let (generator, message) = (point(&row["point_G"]).unwrap(), message(&row["message"]));
                let entropy = hex::array(&row["auxrand_r"]);
                let proved = prove_with_generator(&generator, &secret, &base, message.as_ref(), &entropy);
                hex::encode(proved.unwrap().1.to_bytes())
            });
            assert_eq!(proof, row["result_proof"], "{}", row["index"]);
        }
    });
}

#[test]
fn verdicts_are_the_vectors_singly_and_in_a_batch() {
    let Some(rows) = vectors::csv("bip374/test_vectors_verify_proof.csv") else { return };
    assert_eq!(rows.len(), 15);
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    for row in &rows {
        let [g, a, b, c] =
            ["point_G", "point_A", "point_B", "point_C"].map(|name| point(&row[name]).unwrap());
        let statement = Statement::new(a, b, c).with_generator(g);
        let statement = message(&row["message"]).iter().fold(statement, Statement::with_message);
        items.push((statement, Proof::from_bytes(&hex::array(&row["proof"])).unwrap()));
        expected.push(row["result_success"] == "TRUE");
    }
    for_each_backend(|_| {
        assert_each(items.iter().map(|(statement, proof)| statement.verify(proof).is_ok()), &expected);
        assert_each(verify_batch(&items).iter().map(Result::is_ok), &expected);
    });
}
