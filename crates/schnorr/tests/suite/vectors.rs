//! BIP-340's own vectors.

use fastk1_schnorr::{Signature, SigningKey, VerifyingKey, verify_all, verify_batch};
use fastk1_testkit::{batches::assert_each, for_each_backend, hex, vectors};

#[test]
fn signing_gives_the_vectors() {
    let Some(mut rows) = vectors::csv("bip340/test-vectors.csv") else { return };
    rows.retain(|row| !row["secret key"].is_empty());
    assert_eq!(rows.len(), 8);
    for_each_backend(|_| {
        for row in &rows {
            let key = SigningKey::from_bytes(&hex::array(&row["secret key"])).unwrap();
            let signature = key.sign(&hex::decode(&row["message"]), &hex::array(&row["aux_rand"]));
            assert_eq!(key.verifying_key().to_bytes(), hex::array(&row["public key"]), "{}", row["index"]);
            assert_eq!(signature.to_bytes(), hex::array(&row["signature"]), "{}", row["index"]);
        }
    });
}

#[test]
fn verdicts_are_the_vectors_singly_and_in_batches() {
    let Some(rows) = vectors::csv("bip340/test-vectors.csv") else { return };
    assert_eq!(rows.len(), 19);
    for_each_backend(|_| {
        let (mut items, mut expected) = (Vec::new(), Vec::new());
        for row in &rows {
            let valid = row["verification result"] == "TRUE";
            let key = VerifyingKey::from_bytes(&hex::array(&row["public key"]));
            if let (Ok(key), Ok(signature)) = (key, Signature::from_bytes(&hex::array(&row["signature"]))) {
                items.push((key, hex::decode(&row["message"]), signature));
                expected.push(valid);
            } else {
                assert!(!valid, "{}", row["index"]);
            }
        }
        assert_eq!(items.len(), 15);
        assert_each(items.iter().map(|(key, message, sig)| key.verify(message, sig).is_ok()), &expected);
        assert_each(verify_batch(&items).iter().map(Result::is_ok), &expected);

        let good = items.iter().zip(&expected).filter(|(_, valid)| **valid).map(|(item, _)| item.clone());
        let good: Vec<_> = good.cycle().take(20).collect();
        let with = |item: &(_, _, _)| verify_all(&[&good[..], std::slice::from_ref(item)].concat()).is_ok();
        assert_each(items.iter().map(with), &expected);
    });
}
