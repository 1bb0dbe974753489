//! A proof of knowledge holds for its own statement alone.

use fastk1_testkit::{for_each_backend, hex, numbers};
use fastk1_zk::knowledge::{Proof, Statement, prove};
use fastk1_zk::pedersen::{switch_generator, value_generator};
use fastk1_zk::{AffinePoint, Error, PointError, PublicKey, SecretKey};

/// Computed with Python's integers from the text of `docs/zk.md`.
fn fixture() -> [u8; 66] {
    hex::array(include_str!("knowledge-v1.hex").trim())
}

fn proved(base: PublicKey) -> (Statement<'static>, Proof) {
    prove(&SecretKey::from_bytes(&[7; 32]).unwrap(), &base, b"fixture", &[9; 32])
}

fn bases() -> [PublicKey; 2] {
    [AffinePoint::GENERATOR.into(), value_generator().into()]
}

#[test]
fn version_1_is_still_made_and_accepted() {
    for_each_backend(|_| {
        let (statement, proof) = proved(value_generator().into());
        assert_eq!(proof.to_bytes(), fixture());
        assert_eq!(statement.verify(&Proof::from_bytes(&fixture()).unwrap()), Ok(()));
    });
}

#[test]
fn a_proof_with_any_bit_changed_is_rejected() {
    for (statement, proof) in bases().map(proved) {
        assert_eq!(statement.verify(&proof), Ok(()));
        for bit in 0..8 * 66 {
            let mut bytes = proof.to_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(Proof::from_bytes(&bytes).and_then(|proof| statement.verify(&proof)).is_err(), "{bit}");
        }
    }
}

#[test]
fn a_proof_is_rejected_for_another_base_product_or_message() {
    for base in bases() {
        let (statement, proof) = proved(base);
        let product = statement.product();
        for other in [
            Statement::new(switch_generator().into(), product, b"fixture"),
            Statement::new(base, product.negate(), b"fixture"),
            Statement::new(base.negate(), product.negate(), b"fixture"),
            Statement::new(base, product, b"fixture."),
        ] {
            assert_eq!(other.verify(&proof), Err(Error::Mismatch), "{other:?}");
        }
    }
}

#[test]
fn a_malformed_proof_names_its_fault() {
    let with = |start: usize, bytes: &[u8]| {
        let mut proof = fixture();
        proof[start..start + bytes.len()].copy_from_slice(bytes);
        Proof::from_bytes(&proof).unwrap_err()
    };
    assert_eq!(with(0, &[2]), Error::Version(2));
    assert_eq!(with(1, &[4]), PointError::Prefix(4).into());
    assert_eq!(with(2, &[0; 32]), PointError::NotOnCurve.into());
    assert_eq!(with(34, &numbers::to_bytes(&numbers::n())), Error::ScalarOutOfRange);
}

#[cfg(feature = "alloc")]
mod batches {
    use super::*;
    use fastk1_testkit::Rng;
    use fastk1_testkit::batches::{assert_each, ranges};
    use fastk1_zk::knowledge::verify_batch;

    #[test]
    fn a_batch_names_each_invalid_proof() {
        let (mut rng, mut items, mut expected) = (Rng::new(1), Vec::new(), Vec::new());
        for i in 0..2052 {
            let (secret, base) = (SecretKey::from_bytes(&rng.secret()).unwrap(), bases()[rng.below(2)]);
            let (statement, proof) = prove(&secret, &base, b"text", &[0; 32]);
            let valid = ![3, 40, 41, 113, 2047, 2049].contains(&i);
            items.push((
                Statement::new(base, statement.product(), if valid { b"text" } else { b"next" }),
                proof,
            ));
            expected.push(if valid { Ok(()) } else { Err(Error::Mismatch) });
        }
        assert_each(verify_batch(&items), &expected);
        for_each_backend(|_| {
            for range in ranges(120, &[]) {
                assert_each(verify_batch(&items[range.clone()]), &expected[range]);
            }
        });
    }

    #[test]
    fn two_bad_proofs_that_cancel_in_a_plain_sum_are_both_named() {
        for (statement, proof) in bases().map(proved) {
            let moved = |by: i8| {
                let mut bytes = proof.to_bytes();
                bytes[65] = bytes[65].checked_add_signed(by).unwrap();
                (statement, Proof::from_bytes(&bytes).unwrap())
            };
            assert_eq!(
                verify_batch(&[moved(1), moved(0), moved(-1)]),
                [Err(Error::Mismatch), Ok(()), Err(Error::Mismatch)]
            );
        }
    }
}
