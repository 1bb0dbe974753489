//! Builds and checks a confidential transaction in the manner of Mimblewimble. Alice spends a coin of 1,000: 700
//! go to Bob, 290 are her change, and 10 are the fee. A node sees only the fee.
//!
//! The fixed bytes stand for fresh random ones, and the example leaves out how a real protocol keeps each party's
//! blinding factors from the other.

use fastk1_zk::pedersen::{BlindingFactor, Commitment, Opening, verify_balance};
use fastk1_zk::range::{Claim, Generators, Proof, RewindNonce};
use fastk1_zk::{AffinePoint, Error, knowledge};

/// What goes over the network.
struct Transaction {
    input: [u8; 33],
    outputs: Vec<([u8; 33], Vec<u8>)>,
    fee: u64,
    /// What is left of the blinding factors, as a commitment to zero.
    excess: [u8; 33],
    /// Shows that the excess is a multiple of G alone, and so holds no value.
    signature: [u8; 66],
}

const MEMO: &[u8; 20] = b"rent for this month.";

fn build(
    generators: &Generators,
    input: &Opening,
    outputs: &[Opening; 2],
    fee: u64,
) -> Result<Transaction, Error> {
    let [payment, change] = outputs;
    let proofs = [
        generators.prove_rewindable(payment, Claim::U64, &bobs_nonce(), &[4; 32], MEMO)?,
        generators.prove(std::slice::from_ref(change), Claim::U64, &[5; 32])?,
    ];
    let excess =
        BlindingFactor::sum(outputs.iter().map(Opening::blinding), [input.blinding()]).to_secret_key()?;
    let (g, message) = (AffinePoint::GENERATOR.into(), fee.to_be_bytes());
    let (statement, signature) = knowledge::prove(&excess, &g, &message, &[6; 32]);
    let encode = |(opening, proof): (&Opening, Proof)| Ok((opening.commit()?.to_bytes(), proof.to_bytes()));
    Ok(Transaction {
        input: input.commit()?.to_bytes(),
        outputs: outputs.iter().zip(proofs).map(encode).collect::<Result<_, Error>>()?,
        fee,
        excess: Commitment::from(statement.product()).to_bytes(),
        signature: signature.to_bytes(),
    })
}

/// A node's check: no output is negative, and no money is made.
fn check(generators: &Generators, transaction: &Transaction) -> Result<(), Error> {
    let (mut outputs, mut ranges) = (Vec::new(), Vec::new());
    for (commitment, proof) in &transaction.outputs {
        let commitment = Commitment::from_bytes(commitment)?;
        outputs.push(commitment);
        ranges.push(([commitment], Claim::U64, Proof::from_bytes(proof)?));
    }
    generators.verify_batch(&ranges).into_iter().collect::<Result<(), _>>()?;

    let (input, excess) =
        (Commitment::from_bytes(&transaction.input)?, Commitment::from_bytes(&transaction.excess)?);
    verify_balance(&[input, excess], &outputs, transaction.fee)?;
    let (g, message) = (AffinePoint::GENERATOR.into(), transaction.fee.to_be_bytes());
    let signature = knowledge::Proof::from_bytes(&transaction.signature)?;
    knowledge::Statement::new(g, excess.to_public_key(), &message).verify(&signature)
}

/// A secret that Bob's wallet derives for this one output.
fn bobs_nonce() -> RewindNonce {
    RewindNonce::from_bytes(&[7; 32])
}

fn main() -> Result<(), Error> {
    let generators = Generators::new(64)?;
    let coin = |value, random| Opening::new(value, BlindingFactor::from_bytes(&[random; 32])?).switched();
    let input = coin(1000, 1)?;

    let transaction = build(&generators, &input, &[coin(700, 2)?, coin(290, 3)?], 10)?;
    check(&generators, &transaction)?;

    let (commitment, proof) = &transaction.outputs[0];
    let (commitment, proof) = (Commitment::from_bytes(commitment)?, Proof::from_bytes(proof)?);
    let found = generators.rewind(&commitment, Claim::U64, &proof, &bobs_nonce())?;
    assert_eq!((found.value(), found.message()), (700, MEMO));

    // One more in the change does not balance. Nor can the excess hide it, as the signature then fails.
    let mut greedy = build(&generators, &input, &[coin(700, 2)?, coin(291, 3)?], 10)?;
    assert_eq!(check(&generators, &greedy), Err(Error::Unbalanced));
    let one = Opening::new(1, BlindingFactor::ZERO).commit()?;
    greedy.excess = Commitment::sum(&[Commitment::from_bytes(&greedy.excess)?, one], &[])?.to_bytes();
    assert_eq!(check(&generators, &greedy), Err(Error::Mismatch));

    println!("The transaction is valid, and Bob has {}.", found.value());
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
