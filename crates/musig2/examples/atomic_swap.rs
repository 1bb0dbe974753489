//! Alice and Bob swap coins on two chains without a script: Alice cannot take hers without showing Bob how to take
//! his. Each coin is locked to a 2-of-2 key, and both payouts are pre-signed for one adaptor point.
//!
//! A real swap first signs refunds with time locks, that of Alice's coin the later, and its messages are sighashes.

use fastk1_musig2::{AdaptorSession, AggregateKey, AggregateNonce, Keypair, NonceInputs, PreSignature};
use fastk1_musig2::{PublicKey, SecretKey, SecretNonce, VerifyingKey};
use std::error::Error;

fn random() -> Result<[u8; 32], String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(|error| error.to_string())
}

fn random_pair() -> Result<Keypair, Box<dyn Error>> {
    Ok(Keypair::new(SecretKey::from_bytes(&random()?)?))
}

/// Alice and Bob lock a coin to a new shared key, and pre-sign its payout. Both check the result.
fn pre_signed(payout: &[u8], point: &PublicKey) -> Result<(VerifyingKey, PreSignature), Box<dyn Error>> {
    let (alice, bob) = (random_pair()?, random_pair()?);
    let key = AggregateKey::new([alice.public_key(), bob.public_key()])?.add_taproot_tweak(None)?;
    let inputs = NonceInputs::new().message(payout);
    let a = SecretNonce::new(&mut random()?, &alice.public_key(), inputs.secret_key(alice.secret_key()))?;
    let b = SecretNonce::new(&mut random()?, &bob.public_key(), inputs.secret_key(bob.secret_key()))?;
    let nonces = [a.public_nonce(), b.public_nonce()];

    // Alice knows the point's secret, so she signs first, and Bob answers only once he holds the pre-signature.
    let session = AdaptorSession::with_adaptor(&key, &AggregateNonce::new(&nonces), payout, point);
    let partials = [session.sign(a, &alice)?, session.sign(b, &bob)?];
    Ok((key.verifying_key(), session.aggregate(&partials, Some(&nonces))?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let alices_secret = SecretKey::from_bytes(&random()?)?;
    let point = alices_secret.public_key();

    // Bob's own payout comes first: he must hold its pre-signature before he helps with Alice's.
    let (to_bob, to_alice) = (b"chain A: pay Bob", b"chain B: pay Alice");
    let (key_a, bobs_claim) = pre_signed(to_bob, &point)?;
    let (key_b, alices_claim) = pre_signed(to_alice, &point)?;

    // Alice takes her coin, which puts a signature on chain B.
    let on_chain_b = alices_claim.adapt(&alices_secret);
    assert_eq!(key_b.verify(to_alice, &on_chain_b), Ok(()));

    // Bob reads it, learns the secret, and takes his.
    let on_chain_a = bobs_claim.adapt(&alices_claim.extract(&on_chain_b, &point)?);
    assert_eq!(key_a.verify(to_bob, &on_chain_a), Ok(()));
    println!("both coins have changed hands");
    Ok(())
}

#[test]
fn both_parties_are_paid() {
    main().unwrap();
}
