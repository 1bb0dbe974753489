//! A prover that skips the range check, picks its own "bits", and follows the protocol from there.

use super::*;
use crate::pedersen::{BlindingFactor, value_generator};

/// Verifies an 8-bit proof, made from these digits, for a commitment to any scalar.
fn attempt(generators: &Generators, value: Scalar, digits: [Scalar; 8]) -> Result<(), Error> {
    let (claim, blinding) = (Claim::bits(8)?, BlindingFactor::from_bytes(&[7; 32])?);
    let point = mul(&value, &value_generator()) + mul_generator(&blinding.0);
    let (commitments, openings) = ([Commitment(SignedPoint::publish(&point)?)], [Opening::new(0, blinding)]);
    let mut prover = Prover::new(generators, &openings, claim)?;
    let layout = prover.layout;
    let terms = (0..8).flat_map(|i| [(digits[i], layout.g(i)), (digits[i] - Scalar::ONE, layout.h(i))]);
    *prover.bits_point = generators.secret.sum(&terms.collect::<Vec<_>>());
    *prover.bits = digits.to_vec();
    prover.transcript = Transcript::new(generators, &commitments, &claim);
    let proof = prover.prove(&RewindNonce([1; 32]), &Scalar::ZERO, |_| nonce::taus(&[2; 32]))?;
    generators.verify(&commitments, claim, &proof)
}

#[test]
fn a_cheating_prover_cannot_prove_a_value_out_of_range() {
    let generators = Generators::new(8).unwrap();
    let of = |value: u64, digits: [u64; 8]| attempt(&generators, value.into(), digits.map(Scalar::from));
    assert_eq!(of(255, [1; 8]), Ok(()), "the same steps pass for a true statement");
    assert_eq!(of(257, [1, 0, 0, 0, 0, 0, 0, 0]), Err(Error::Mismatch), "the low bits alone");
    assert_eq!(of(256, [0, 0, 0, 0, 0, 0, 0, 2]), Err(Error::Mismatch), "the right sum, with a digit 2");

    let mut digits = [Scalar::ZERO; 8];
    digits[0] = -Scalar::ONE;
    assert_eq!(attempt(&generators, digits[0], digits), Err(Error::Mismatch), "−1, with a digit −1");
    assert_eq!(attempt(&generators, digits[0], [Scalar::ONE; 8]), Err(Error::Mismatch), "−1, as all ones");
}

#[test]
fn a_cheating_prover_cannot_make_a_valid_proof_rewind_to_another_value() {
    let (generators, claim, nonce) =
        (Generators::new(8).unwrap(), Claim::bits(8).unwrap(), RewindNonce([1; 32]));
    let openings = [Opening::new(5, BlindingFactor::from_bytes(&[7; 32]).unwrap())];
    let commitment = openings[0].commit().unwrap();
    for (stated, expected) in [(5, Ok(5)), (200, Err(Error::NotRewindable)), (261, Err(Error::NotRewindable))]
    {
        let prover = Prover::new(&generators, &openings, claim).unwrap();
        let proof = prover.prove(&nonce, &payload(stated, &[0; 20]), |_| nonce::taus(&[2; 32])).unwrap();
        assert_eq!(generators.verify(&[commitment], claim, &proof), Ok(()));
        assert_eq!(
            generators.rewind(&commitment, claim, &proof, &nonce).map(|found| found.value()),
            expected
        );
    }
}
