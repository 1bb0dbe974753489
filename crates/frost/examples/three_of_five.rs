//! Five participants make a key that none of them ever holds, one loses its share and recovers it, and three sign
//! for a Taproot output. It needs the feature `experimental`.

use fastk1_frost::bip445_v0_8::{AggregateNonce, GroupKey, NonceInputs, SecretNonce, Session, Signature};
use fastk1_frost::chilldkg_v0_3::{Coordinator, Parameters, ParticipantRound1, RecoveryData};
use fastk1_frost::{Keypair, SecretKey, Share};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn random() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Each pass of a loop runs on one participant's machine. Only bytes travel, and none of them is secret.
fn generate(hosts: &[Keypair], parameters: &Parameters) -> Result<(Vec<Share>, RecoveryData)> {
    let (mut first_round, mut contributions) = (Vec::new(), Vec::new());
    for host in hosts {
        let (state, message) = ParticipantRound1::new(host, parameters, &mut random()?)?;
        first_round.push(state);
        contributions.push(message);
    }
    let (coordinator, broadcast) = Coordinator::new(parameters, &contributions)?;

    let (mut second_round, mut signatures) = (Vec::new(), Vec::new());
    for (host, state) in hosts.iter().zip(first_round) {
        let (state, signature) = state.advance(host, &broadcast, &random()?)?;
        second_round.push(state);
        signatures.push(signature);
    }
    let (recovery, certificate) = coordinator.finalize(&signatures)?;

    let (mut shares, mut acknowledgements) = (Vec::new(), Vec::new());
    for (host, state) in hosts.iter().zip(second_round) {
        let (share, own_copy) = state.finalize(&certificate)?;
        shares.push(share);
        acknowledgements.push(own_copy.acknowledge(host, parameters, &random()?)?);
    }
    // Only now is it safe to send money to the key.
    recovery.verify_acknowledgements(parameters, &acknowledgements)?;
    Ok((shares, recovery))
}

fn sign(key: &GroupKey<'_>, shares: &[&Share], message: &[u8]) -> Result<Signature> {
    let (mut secrets, mut nonces) = (Vec::new(), Vec::new());
    for &share in shares {
        let secret = SecretNonce::new(&mut random()?, Some(share), NonceInputs::new().message(message))?;
        nonces.push((share.participant(), secret.public_nonce()));
        secrets.push(secret);
    }
    let signers: Vec<_> = shares.iter().map(|share| share.participant()).collect();
    let sum = AggregateNonce::new(nonces.iter().map(|(_, nonce)| nonce));

    let (session, mut partials) = (Session::new(key, &signers, &sum, message)?, Vec::new());
    for (share, secret) in shares.iter().zip(secrets) {
        partials.push((share.participant(), session.sign(secret, share)?));
    }
    Ok(session.aggregate(&partials, Some(&nonces))?)
}

fn main() -> Result<()> {
    let host = |_| Ok(Keypair::new(SecretKey::from_bytes(&random()?)?));
    let hosts = (0..5).map(host).collect::<Result<Vec<_>>>()?;
    let parameters = Parameters::new(3, hosts.iter().map(Keypair::public_key).collect())?;
    let (shares, recovery) = generate(&hosts, &parameters)?;

    // Participant 4 has only its host key left, and gets the recovery data from anyone.
    let recovered = RecoveryData::from_bytes(&recovery.to_bytes())?.recover(&hosts[4])?;
    assert_eq!(recovered, shares[4]);

    let key = GroupKey::new(recovery.group()).add_taproot_tweak(None)?;
    let signature = sign(&key, &[&shares[0], &shares[2], &recovered], b"a sighash")?;
    assert_eq!(key.verifying_key().verify(b"a sighash", &signature), Ok(()));
    assert!(sign(&key, &[&shares[0], &shares[2]], b"a sighash").is_err());
    println!("three of five signed for {:?}", key.verifying_key());
    Ok(())
}

#[test]
fn three_sign_and_two_cannot() {
    main().unwrap();
}
