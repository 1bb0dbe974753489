//! What an onlooker can solve for when a prover repeats its nonces. Grin's derivation shows that each attack works.

use super::*;
use crate::pedersen::BlindingFactor;

type Prove = fn(&Generators, &Opening, Claim<'_>, &RewindNonce, &[u8; 32], &[u8; 20]) -> Result<Proof, Error>;

const BOUND: Prove = Generators::prove_rewindable;
const GRINS: Prove = Generators::prove_rewindable_as_grin;

fn opening() -> Opening {
    Opening::new(5, BlindingFactor::from_bytes(&[7; 32]).unwrap())
}

/// The proof with the rewind nonce, private nonce and message that repeat these bytes, and its challenges z and x.
fn proved(prove: Prove, [rewind, private, message]: [u8; 3]) -> (Proof, Scalar, Scalar) {
    let (generators, claim) = (Generators::new(8).unwrap(), Claim::bits(8).unwrap());
    let nonce = RewindNonce([rewind; 32]);
    let proof = prove(&generators, &opening(), claim, &nonce, &[private; 32], &[message; 20]).unwrap();
    let mut transcript = Transcript::new(&generators, &[opening().commit().unwrap()], &claim);
    let (z, x) = (transcript.y_and_z(&proof.a_and_s).1, transcript.points(&proof.t1_and_t2));
    (proof, z, x)
}

/// Solves τₓ = τ₁·x + τ₂·x² + z²·γ for γ, by Cramer's rule.
fn blinding_from(proofs: [(Proof, Scalar, Scalar); 3]) -> Scalar {
    let determinant = |column: fn(&(Proof, Scalar, Scalar)) -> Scalar| {
        let minor = |i: usize| {
            let [a, b] = [1, 2].map(|step| proofs[(i + step) % 3].2);
            a * b * (b - a)
        };
        (0..3).fold(Scalar::ZERO, |sum, i| sum + column(&proofs[i]) * minor(i))
    };
    determinant(|(proof, ..)| -proof.minus_tau) * determinant(|&(_, z, _)| z * z).invert()
}

#[test]
fn three_proofs_under_one_private_nonce_keep_the_blinding_factor() {
    let other_messages = [[1, 2, 3], [1, 2, 4], [1, 2, 5]];
    let other_rewind_nonces = [[3, 2, 1], [4, 2, 1], [5, 2, 1]];
    let equal_nonces = [[1, 1, 3], [1, 1, 4], [1, 1, 5]];
    for arguments in [other_messages, other_rewind_nonces, equal_nonces] {
        let solved = |prove| blinding_from(arguments.map(|arguments| proved(prove, arguments)));
        assert_eq!(solved(GRINS), opening().blinding().0);
        assert_ne!(solved(BOUND), opening().blinding().0);
    }
}

/// Two different ones would give ρ from μ = α + ρ·x, then α, and so the unblinded commitment to the value's bits.
#[test]
fn a_second_try_with_a_new_private_nonce_gives_the_same_proof() {
    let [(first, _, x), (second, _, other_x)] =
        [[1, 2, 3], [1, 4, 3]].map(|arguments| proved(GRINS, arguments));
    let rho = (second.minus_mu - first.minus_mu) * (x - other_x).invert();
    assert_eq!(rho, nonce::alpha_and_rho(&RewindNonce([1; 32]))[1]);

    assert_eq!(proved(BOUND, [1, 2, 3]).0, proved(BOUND, [1, 4, 3]).0);
}
