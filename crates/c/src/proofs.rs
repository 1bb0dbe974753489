//! Commitments and zero-knowledge proofs. A commitment has 33 bytes and a blinding factor 32, as in secp256k1-zkp.
//! Range proofs are Grin's Bulletproofs.

use crate::batches::verdicts;
use crate::boundary::input::{each, parts, same_count};
use crate::boundary::{Failure, Result};
use crate::random;
use fastk1_group::backend::where_parsed;
use fastk1_keys::{PublicKey, SecretKey};
use fastk1_zk::pedersen::{self, BlindingFactor, Commitment, Opening};
use fastk1_zk::range::{Claim, Generators, Proof, RewindNonce};
use fastk1_zk::{AffinePoint, dleq, knowledge};

fn read_commitments(name: &str, list: &[[u8; 33]]) -> Result<Vec<Commitment>> {
    each(name, list, Commitment::from_bytes)
}

/// A factor gives its bytes as a key, and only zero is no key.
fn bytes_of(factor: &BlindingFactor) -> [u8; 32] {
    factor.to_secret_key().map_or([0; 32], |key| *key.to_bytes().as_bytes())
}

fn claim(bits: u32, extra_data: Option<&[u8]>) -> Result<Claim<'_>> {
    let claim = Claim::bits(bits).map_err(|error| Failure::argument(error).of("bits"))?;
    Ok(extra_data.map_or(claim, |data| claim.with_extra_data(data)))
}

fn or_generator(base: Option<PublicKey>) -> PublicKey {
    base.unwrap_or(AffinePoint::GENERATOR.into())
}

handle!(
    /// The generators of range proofs, and their tables. Make them once.
    Generators,
    fastk1_bulletproofs_free
);

export!(
    /// Commits to a value. A random secret key is a good blinding factor.
    #[outputs(commitment)]
    fn fastk1_pedersen_commit(value: u64, blinding: BlindingFactor) -> Result<[u8; 33]> {
        Ok(Opening::new(value, blinding).commit()?.to_bytes())
    }

    /// Fails unless the commitment is to this value with this factor.
    fn fastk1_pedersen_verify_opening(
        commitment: &[u8; 33],
        value: u64,
        blinding: BlindingFactor,
    ) -> Result<()> {
        Commitment::from_bytes(commitment)?
            .verify_opening(&Opening::new(value, blinding))
            .map_err(Failure::verify)
    }

    /// Computes the blinding factor of Grin's switch commitment. Keep the original too.
    #[outputs(switched)]
    fn fastk1_pedersen_switch(value: u64, blinding: BlindingFactor) -> Result<[u8; 32]> {
        Ok(bytes_of(Opening::new(value, blinding).switched()?.blinding()))
    }

    /// Adds one list of blinding factors, and subtracts another.
    #[outputs(sum)]
    fn fastk1_pedersen_blinding_sum(added: &[[u8; 32]], subtracted: &[[u8; 32]]) -> Result<[u8; 32]> {
        let read = |name, list| each(name, list, BlindingFactor::from_bytes);
        Ok(bytes_of(&BlindingFactor::sum(&read("added", added)?, &read("subtracted", subtracted)?)))
    }

    /// Adds one list of commitments, and subtracts another.
    #[outputs(sum)]
    fn fastk1_pedersen_sum(added: &[[u8; 33]], subtracted: &[[u8; 33]]) -> Result<[u8; 33]> {
        let (added, subtracted) =
            (read_commitments("added", added)?, read_commitments("subtracted", subtracted)?);
        Ok(Commitment::sum(&added, &subtracted)?.to_bytes())
    }

    /// Fails unless the inputs equal the outputs plus the fee, in their values and in their blinding factors.
    fn fastk1_pedersen_verify_balance(inputs: &[[u8; 33]], outputs: &[[u8; 33]], fee: u64) -> Result<()> {
        let (inputs, outputs) = (read_commitments("inputs", inputs)?, read_commitments("outputs", outputs)?);
        pedersen::verify_balance(&inputs, &outputs, fee).map_err(Failure::verify)
    }

    /// Makes the generators for proofs of up to `capacity` bits in all: 64 for one 64-bit value, and at most 1,024.
    #[outputs(bulletproofs)]
    fn fastk1_bulletproofs_new(capacity: u32) -> Result<Box<Generators>> {
        Ok(Box::new(Generators::new(capacity as usize).map_err(Failure::argument)?))
    }

    /// Proves that each of 1 to 16 values is below 2^bits, where `bits` is a power of two up to 64. The proof is
    /// bound to `extra_data`, unless that is empty.
    #[outputs(proof)]
    fn fastk1_bulletproofs_prove(
        bulletproofs: &Generators,
        values: &[u64],
        blindings: &[[u8; 32]],
        bits: u32,
        extra_data: Option<&[u8]>,
    ) -> Result<Vec<u8>> {
        same_count(&[("values", values.len()), ("blindings", blindings.len())])?;
        let openings = each("blindings", values.iter().zip(blindings), |(&value, blinding)| {
            BlindingFactor::from_bytes(blinding).map(|blinding| Opening::new(value, blinding))
        })?;
        Ok(bulletproofs.prove(&openings, claim(bits, extra_data)?, &*random::fresh()?)?.to_bytes())
    }

    /// Fails unless the proof shows that each commitment's value is below 2^bits.
    fn fastk1_bulletproofs_verify(
        bulletproofs: &Generators,
        commitments: &[[u8; 33]],
        bits: u32,
        extra_data: Option<&[u8]>,
        proof: &[u8],
    ) -> Result<()> {
        let (commitments, proof) = (read_commitments("commitments", commitments)?, Proof::from_bytes(proof)?);
        match bulletproofs.verify(&commitments, claim(bits, extra_data)?, &proof) {
            Err(error @ fastk1_zk::Error::Mismatch) => Err(Failure::verify(error)),
            outcome => Ok(outcome?),
        }
    }

    /// Gives each proof's verdict: 1 if it is valid, or else 0. Each is for one commitment, and has no extra data.
    #[outputs(verdicts)]
    fn fastk1_bulletproofs_verify_batch(
        bulletproofs: &Generators,
        commitments: &[[u8; 33]],
        bits: u32,
        proof_lengths: &[u32],
        proofs: &[u8],
    ) -> Result<Vec<u8>> {
        same_count(&[("commitments", commitments.len()), ("proof_lengths", proof_lengths.len())])?;
        let claim = claim(bits, None)?;
        let items =
            commitments.iter().zip(parts("proofs", proofs, proof_lengths)?).map(|(commitment, proof)| {
                Some(([Commitment::from_bytes(commitment).ok()?], claim, Proof::from_bytes(proof).ok()?))
            });
        Ok(self::verdicts(&where_parsed(items, |items| bulletproofs.verify_batch(items))))
    }

    /// Proves that a value has 64 bits, so that the holder of `rewind_nonce` can read it and a 20-byte message.
    /// The nonce is 32 secret, uniform bytes for this ONE proof: two proofs with one nonce can give their values away.
    #[outputs(proof)]
    fn fastk1_bulletproofs_prove_rewindable(
        bulletproofs: &Generators,
        value: u64,
        blinding: BlindingFactor,
        extra_data: Option<&[u8]>,
        rewind_nonce: &[u8; 32],
        message: &[u8; 20],
    ) -> Result<Vec<u8>> {
        let (opening, nonce) = (Opening::new(value, blinding), RewindNonce::from_bytes(rewind_nonce));
        let (claim, private_nonce) = (claim(64, extra_data)?, random::fresh()?);
        Ok(bulletproofs.prove_rewindable(&opening, claim, &nonce, &private_nonce, message)?.to_bytes())
    }

    /// Reads the value and the message from a rewindable proof. It does not verify the proof.
    #[outputs(value, message)]
    fn fastk1_bulletproofs_rewind(
        bulletproofs: &Generators,
        commitment: &[u8; 33],
        extra_data: Option<&[u8]>,
        proof: &[u8],
        rewind_nonce: &[u8; 32],
    ) -> Result<(u64, [u8; 20])> {
        let (commitment, proof) = (Commitment::from_bytes(commitment)?, Proof::from_bytes(proof)?);
        let nonce = RewindNonce::from_bytes(rewind_nonce);
        match bulletproofs.rewind(&commitment, claim(64, extra_data)?, &proof, &nonce) {
            Err(error @ fastk1_zk::Error::NotRewindable) => Err(Failure::verify(error)),
            outcome => Ok(outcome.map(|rewound| (rewound.value(), *rewound.message()))?),
        }
    }

    /// Multiplies a base, or G if it is empty, by a secret key, and proves knowledge of the key. Put the prover's
    /// name and the session in the message, or others can pass the proof off as theirs.
    #[outputs(product, proof)]
    fn fastk1_knowledge_prove(
        secret_key: SecretKey,
        base_point: Option<PublicKey>,
        message: &[u8],
    ) -> Result<([u8; 33], [u8; 66])> {
        let (statement, proof) =
            knowledge::prove(&secret_key, &or_generator(base_point), message, &*random::fresh()?);
        Ok((statement.product().to_bytes(), proof.to_bytes()))
    }

    /// Fails unless the 66-byte proof shows knowledge of the product's logarithm to the base, or to G if it is empty.
    fn fastk1_knowledge_verify(
        base_point: Option<PublicKey>,
        product: PublicKey,
        message: &[u8],
        proof: &[u8; 66],
    ) -> Result<()> {
        let statement = knowledge::Statement::new(or_generator(base_point), product, message);
        statement.verify(&knowledge::Proof::from_bytes(proof)?).map_err(Failure::verify)
    }

    /// Multiplies a base by a secret key, and proves by BIP-374 that it is the public key's. The message has 32
    /// bytes or none.
    #[outputs(product, proof)]
    fn fastk1_dleq_prove(
        secret_key: SecretKey,
        base_point: PublicKey,
        message: Option<&[u8; 32]>,
    ) -> Result<([u8; 33], [u8; 64])> {
        let (statement, proof) = dleq::prove(&secret_key, &base_point, message, &*random::fresh()?)?;
        Ok((statement.share().to_bytes(), proof.to_bytes()))
    }

    /// Fails unless the 64-byte proof shows that the product is the base times the public key's secret.
    fn fastk1_dleq_verify(
        public_key: PublicKey,
        base_point: PublicKey,
        product: PublicKey,
        message: Option<&[u8; 32]>,
        proof: &[u8; 64],
    ) -> Result<()> {
        let statement = dleq::Statement::new(public_key, base_point, product);
        let statement = message.map_or(statement, |message| statement.with_message(message));
        statement.verify(&dleq::Proof::from_bytes(proof)?).map_err(Failure::verify)
    }
);
