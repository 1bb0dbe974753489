//! The vectors of BIP-373.

use crate::bips::{self, Case};
use crate::consensus;
use bitcoin::{PrivateKey, Psbt, Witness, key::Secp256k1};
use fastk1_bitcoin::format::{FormatError, Version, deserialize, serialize};
use fastk1_bitcoin::musig2::{self, Field::*, MuSig2Error::*};
use fastk1_bitcoin::{SecretKey, SignOptions, ToFastk1};
use miniscript::psbt::PsbtExt;

/// The participants' keys, the valid PSBTs and the invalid ones.
pub fn vectors() -> Option<(Vec<SecretKey>, Vec<Psbt>, Vec<Case>)> {
    let (text, cases) = bips::cases(373)?;
    let wifs =
        text.lines().filter(|line| line.starts_with("# <tt>")).map(|line| line.split(['<', '>']).nth(6));
    let keys = Vec::from_iter(wifs.map(|wif| PrivateKey::from_wif(wif.unwrap()).unwrap().inner.to_fastk1()));
    let (invalid, valid): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| case.section.contains("invalid"));
    assert_eq!((keys.len(), valid.len(), invalid.len()), (3, 14, 10));
    Some((keys, valid.iter().map(|case| deserialize(&case.bytes).unwrap().0).collect(), invalid))
}

fn assert_spends(mut psbt: Psbt) {
    let spent = [psbt.inputs[0].witness_utxo.clone().unwrap()];
    match psbt.inputs[0].tap_key_sig {
        Some(signature) => psbt.inputs[0].final_script_witness = Some(Witness::p2tr_key_spend(&signature)),
        None => psbt.finalize_mut(&Secp256k1::verification_only()).unwrap(),
    }
    consensus::verify(&psbt.extract_tx_unchecked_fee_rate(), &spent).unwrap();
}

#[test]
fn the_published_partial_signatures_verify_and_add_up_to_the_published_signatures() {
    let (Some((_, valid, _)), options) = (vectors(), SignOptions::new()) else { return };
    for (kind, steps) in valid[..12].chunks(3).enumerate() {
        let missing = steps.iter().flat_map(|psbt| musig2::check(psbt, &options).unwrap());
        let missing =
            missing.map(|progress| [progress.missing_nonces.len(), progress.missing_signatures.len()]);
        assert!(missing.eq([[3, 3], [0, 3], [0, 0]]));
        let mut psbt = steps[2].clone();
        (psbt.inputs[0].tap_key_sig, psbt.inputs[0].tap_script_sigs) = Default::default();
        assert_eq!(musig2::aggregate(&mut psbt, &options), Ok(vec![0]));
        // The BIP leaves out the first signature.
        assert_eq!(psbt == steps[2], kind > 0);
        assert_spends(psbt);
    }
}

#[test]
fn the_published_keys_fill_the_same_fields_and_spend() {
    let (Some((keys, valid, _)), options) = (vectors(), SignOptions::new()) else { return };
    for steps in valid[..12].chunks(3) {
        let mut psbt = steps[0].clone();
        let assert_like = |psbt: &Psbt, step: usize| {
            assert!(psbt.inputs[0].unknown.keys().eq(steps[step].inputs[0].unknown.keys()));
        };
        let nonces =
            keys.iter().map(|key| musig2::add_nonces(&mut psbt, key, &options, &mut [1; 32]).unwrap());
        let nonces = Vec::from_iter(nonces);
        assert_like(&psbt, 1);
        for (key, mut nonces) in keys.iter().zip(nonces) {
            assert_eq!(musig2::sign(&mut psbt, key, &options, &mut nonces), Ok(vec![0]));
        }
        assert_like(&psbt, 2);
        musig2::aggregate(&mut psbt, &options).unwrap();
        assert_spends(psbt);
    }
}

#[test]
fn participants_are_listed_as_published_and_survive_version_2() {
    let Some((keys, valid, _)) = vectors() else { return };
    let keys = Vec::from_iter(keys.iter().map(SecretKey::public_key));
    let (mut input, mut output) = Default::default();
    musig2::add_input_participants(&mut input, &keys).unwrap();
    musig2::add_output_participants(&mut output, &keys).unwrap();
    assert!(valid[..12].iter().step_by(3).all(|psbt| psbt.inputs[0].unknown == input.unknown));
    assert!(valid[12..].iter().all(|psbt| psbt.outputs[0].unknown == output.unknown));
    for psbt in valid {
        assert_eq!(deserialize(&serialize(&psbt, Version::V2).unwrap()).unwrap().0, psbt);
    }
}

#[test]
fn each_invalid_psbt_fails_at_its_own_field() {
    let Some((keys, _, invalid)) = vectors() else { return };
    let expected = [
        MalformedKey(InputParticipants(0)),
        MalformedValue(InputParticipants(0)),
        MalformedKey(OutputParticipants(0)),
        // It is named for an x-only participant, but its bytes have an x-only aggregate key.
        MalformedKey(OutputParticipants(0)),
        MalformedKey(Nonce(0)),
        MalformedKey(Nonce(0)),
        MalformedValue(Nonce(0)),
        MalformedKey(PartialSignature(0)),
        MalformedKey(PartialSignature(0)),
        MalformedValue(PartialSignature(0)),
    ];
    for (case, expected) in invalid.iter().zip(expected) {
        assert!(matches!(deserialize(&case.bytes), Err(FormatError::MuSig2(error)) if error == expected));
        let mut psbt = Psbt::deserialize(&case.bytes).unwrap();
        let refused = musig2::add_nonces(&mut psbt, &keys[0], &SignOptions::new(), &mut [1; 32]);
        assert_eq!(refused.unwrap_err(), expected.into(), "{}", case.name);
    }
}
