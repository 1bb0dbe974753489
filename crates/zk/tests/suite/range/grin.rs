//! Proofs cross in both directions between fastk1 and Grin.

use super::*;
use fastk1_grin_oracle::Bulletproofs;
use fastk1_testkit::for_each_backend;
use fastk1_zk::{Error, range::RewindNonce};
use secp256k1zkp::pedersen::{self, ProofMessage, RangeProof};
use secp256k1zkp::{ContextFlag, Secp256k1, SecretKey};

const EXTRA_DATA: [Option<&[u8]>; 3] = [None, Some(b""), Some(b"some extra data")];

#[test]
fn single_proofs_of_every_width_equal_grins_byte_for_byte() {
    let (rng, mut cases) = (&mut Rng::new(1), Vec::new());
    for bits in [1, 2, 4, 8, 16, 32, 64] {
        // The least capacity that serves.
        let (peer, generators) =
            (Bulletproofs::new(bits as usize, 1), Generators::new(bits as usize).unwrap());
        for extra_data in EXTRA_DATA {
            let (secrets, nonces, message) = (secrets(rng, bits, 1), [rng.bytes(), rng.bytes()], rng.bytes());
            let expected = peer.prove(&secrets, &nonces, extra_data, &message);
            cases.push((
                generators.clone(),
                openings(&secrets),
                claim(bits, extra_data),
                nonces,
                message,
                expected,
            ));
        }
    }
    for_each_backend(|_| {
        for (generators, (openings, commitments), claim, [rewind, private], message, expected) in &cases {
            let nonce = RewindNonce::from_bytes(rewind);
            let proof =
                generators.prove_rewindable_as_grin(&openings[0], *claim, &nonce, private, message).unwrap();
            assert_eq!(proof.to_bytes(), *expected, "{claim:?}");
            assert_eq!(Proof::from_bytes(expected).as_ref(), Ok(&proof));
            for generators in [generators, &GENERATORS] {
                assert_eq!(generators.verify(commitments, *claim, &proof), Ok(()), "{claim:?}");
            }
            let found = generators.rewind(&commitments[0], *claim, &proof, &nonce).unwrap();
            assert_eq!((found.value(), found.message()), (openings[0].value(), message));
        }
    });
}

#[test]
fn aggregated_proofs_verify_in_both_directions() {
    let rng = &mut Rng::new(2);
    for (i, (bits, count)) in
        [(64, 1), (1, 2), (8, 16), (32, 2), (64, 2), (64, 4), (64, 8), (64, 16)].into_iter().enumerate()
    {
        let (peer, secrets) = (Bulletproofs::new(bits as usize, count), secrets(rng, bits, count));
        let ((openings, commitments), extra_data) = (openings(&secrets), EXTRA_DATA[i % 3]);
        let (claim, exact) = (claim(bits, extra_data), Generators::new(bits as usize * count).unwrap());

        let ours = exact.prove(&openings, claim, &[0; 32]).unwrap();
        let encoded: Vec<_> = commitments.iter().map(Commitment::to_bytes).collect();
        assert!(peer.verify(&encoded, extra_data, &ours.to_bytes()), "{bits} × {count}");
        assert!(!peer.verify(&encoded, Some(b"other"), &ours.to_bytes()));
        assert_eq!(GENERATORS.prove(&openings, claim, &[0; 32]), Ok(ours));

        let theirs =
            Proof::from_bytes(&peer.prove(&secrets, &[rng.bytes(), rng.bytes()], extra_data, &[0; 20]));
        for generators in [&exact, &GENERATORS] {
            assert_eq!(
                generators.verify(&commitments, claim, theirs.as_ref().unwrap()),
                Ok(()),
                "{bits} × {count}"
            );
        }
    }
}

#[test]
fn any_other_count_is_grins_proof_with_the_last_commitment_repeated() {
    let (rng, peers) = (&mut Rng::new(3), [1, 2, 4, 8, 16].map(|count| Bulletproofs::new(4, count)));
    for count in 1..=16usize {
        let ((commitments, claim, proof), padded) = (proved(rng, 4, count), count.next_power_of_two());
        assert_eq!(GENERATORS.verify(&commitments, claim, &proof), Ok(()));
        let encoded: Vec<_> = (0..padded).map(|i| commitments[i.min(count - 1)].to_bytes()).collect();
        assert!(peers[padded.ilog2() as usize].verify(&encoded, None, &proof.to_bytes()), "{count}");
    }
}

#[test]
fn grins_wallet_calls_verify_and_rewind_our_proofs_and_we_theirs() {
    let (peer, rng) = (Secp256k1::with_caps(ContextFlag::Commit), &mut Rng::new(4));
    let key = |bytes: &[u8; 32]| SecretKey::from_slice(&peer, bytes).unwrap();
    for (extra_data, one_nonce) in EXTRA_DATA.into_iter().zip([true, false, true]) {
        let (value, blinding, message, rewind) = (rng.next_u64(), rng.secret(), rng.bytes(), rng.secret());
        let (private, nonce) =
            (if one_nonce { rewind } else { rng.secret() }, RewindNonce::from_bytes(&rewind));
        let (opening, claim, extra) =
            (opening(value, &blinding), claim(64, extra_data), extra_data.map(Vec::from));
        let commitment = opening.commit().unwrap();

        let bound = GENERATORS.prove_rewindable(&opening, claim, &nonce, &private, &message).unwrap();
        let exact = GENERATORS.prove_rewindable_as_grin(&opening, claim, &nonce, &private, &message).unwrap();
        for (proof, grin_opens) in [(bound, false), (exact, one_nonce)] {
            let bytes = proof.to_bytes();
            let ours =
                RangeProof { proof: std::array::from_fn(|i| *bytes.get(i).unwrap_or(&0)), plen: bytes.len() };
            let encoded = pedersen::Commitment(commitment.to_bytes());
            assert!(peer.verify_bullet_proof(encoded, ours, extra.clone()).is_ok());
            let read = peer.rewind_bullet_proof(encoded, key(&rewind), extra.clone(), ours).unwrap();
            assert_eq!(
                (read.value, read.message.as_bytes(), read.blinding.0 == blinding),
                (value, &message[..], grin_opens)
            );
            let found = GENERATORS.rewind(&commitment, claim, &proof, &nonce).unwrap();
            assert_eq!(found.opening().map(Opening::blinding), one_nonce.then_some(opening.blinding()));
        }

        let text = Some(ProofMessage::from_bytes(&message));
        let theirs =
            peer.bullet_proof(value, key(&blinding), key(&rewind), key(&private), extra, text).unwrap();
        let theirs = Proof::from_bytes(theirs.bytes()).unwrap();
        assert_eq!(GENERATORS.verify(&[commitment], claim, &theirs), Ok(()));
        let found = GENERATORS.rewind(&commitment, claim, &theirs, &nonce).unwrap();
        assert_eq!((found.value(), found.message()), (value, &message));
        assert_eq!(found.opening().map(Opening::blinding), one_nonce.then_some(opening.blinding()));

        let wrong = RewindNonce::from_bytes(&rng.bytes());
        assert_eq!(GENERATORS.rewind(&commitment, claim, &theirs, &wrong).unwrap_err(), Error::NotRewindable);
    }
}

#[test]
fn a_padding_bit_is_refused_though_grin_ignores_it() {
    let ((commitments, _, proof), peer) = (proved(&mut Rng::new(5), 64, 1), Bulletproofs::new(64, 1));
    // Ten signs fill byte 353, and two bits of the next.
    for bit in 2..8 {
        let mut bytes = proof.to_bytes();
        bytes[354] |= 1 << bit;
        assert!(peer.verify(&[commitments[0].to_bytes()], None, &bytes));
        assert_eq!(Proof::from_bytes(&bytes), Err(Error::Padding));
    }
}
