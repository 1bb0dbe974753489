//! Alice and Bob share a Taproot output, and spend it by its key path. On the chain it looks like one signer's.

use fastk1_musig2::{AggregateKey, AggregateNonce, Keypair, NonceInputs, PartialSignature, PublicNonce};
use fastk1_musig2::{SecretKey, SecretNonce, Session, Signature, VerifyingKey, sort_keys};
use fastk1_tx::{Output, SighashType, Sighasher, Transaction};
use std::error::Error;

fn random() -> Result<[u8; 32], String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(|error| error.to_string())
}

/// A transaction with one input and one output.
fn transaction(outpoint: &[u8; 36], amount: u64, script: &[u8], signature: Option<&[u8; 64]>) -> Vec<u8> {
    let input = [&[1], &outpoint[..], &[0], &0xffff_fffd_u32.to_le_bytes()].concat();
    let output = [&[1], &amount.to_le_bytes()[..], &[script.len() as u8], script].concat();
    let (marker, witness) =
        signature.map(|bytes| (vec![0, 1], [&[1, 64], &bytes[..]].concat())).unwrap_or_default();
    [&2u32.to_le_bytes()[..], &marker, &input, &output, &witness, &0u32.to_le_bytes()].concat()
}

fn sighash(raw: &[u8], spent: &[Output<'_>]) -> Result<[u8; 32], Box<dyn Error>> {
    let mut hasher = Sighasher::with_spent_outputs(Transaction::from_bytes(raw)?, spent)?;
    Ok(hasher.taproot_key_path(0, None, SighashType::DEFAULT)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let alice = Keypair::new(SecretKey::from_bytes(&random()?)?);
    let bob = Keypair::new(SecretKey::from_bytes(&random()?)?);

    // They exchange public keys, and both compute the script to fund.
    let mut keys = [alice.public_key(), bob.public_key()];
    sort_keys(&mut keys);
    let signers = if keys[0] == alice.public_key() { [&alice, &bob] } else { [&bob, &alice] };
    let key = AggregateKey::new(keys)?.add_taproot_tweak(None)?;
    let script = [&[0x51, 32], &key.verifying_key().to_bytes()[..]].concat();
    let (outpoint, spent) = ([7; 36], [Output::new(100_000, &script)]);

    // Each computes the digest from the transaction itself, and never takes the other's word for it.
    let payee = [&[0, 20], &[9; 20][..]].concat();
    let digest = sighash(&transaction(&outpoint, 99_000, &payee, None), &spent)?;

    // Round 1: each keeps a secret nonce, and sends 66 bytes.
    let nonce = |signer: &Keypair| -> Result<_, Box<dyn Error>> {
        let inputs = NonceInputs::new().secret_key(signer.secret_key()).message(&digest);
        let secret = SecretNonce::new(&mut random()?, &signer.public_key(), inputs)?;
        Ok((secret.public_nonce().to_bytes(), secret))
    };
    let [(first_sent, first), (second_sent, second)] = [nonce(signers[0])?, nonce(signers[1])?];
    let nonces = [PublicNonce::from_bytes(&first_sent)?, PublicNonce::from_bytes(&second_sent)?];

    // Round 2: each uses its nonce up, and sends 32 bytes.
    let session = Session::new(&key, &AggregateNonce::new(&nonces), &digest);
    let sent = [session.sign(first, signers[0])?.to_bytes(), session.sign(second, signers[1])?.to_bytes()];
    let partials = [PartialSignature::from_bytes(&sent[0])?, PartialSignature::from_bytes(&sent[1])?];
    let signature = session.aggregate(&partials, Some(&nonces))?.to_bytes();
    let signed = transaction(&outpoint, 99_000, &payee, Some(&signature));

    // What a node checks, from the signed transaction and the output that it spends.
    let tx = Transaction::from_bytes(&signed)?;
    let (witness, _) =
        tx.inputs().next().and_then(|input| input.witness().split_last()).ok_or("no witness")?;
    let output_key = VerifyingKey::from_bytes(spent[0].taproot_key().ok_or("not a Taproot output")?)?;
    assert_eq!(
        output_key.verify(&sighash(&signed, &spent)?, &Signature::from_bytes(witness.try_into()?)?),
        Ok(())
    );
    println!("transaction {} spends the shared output", tx.txid());
    Ok(())
}

#[test]
fn the_spend_is_valid() {
    main().unwrap();
}
