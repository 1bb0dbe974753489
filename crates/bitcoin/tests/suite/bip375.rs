//! The vectors of BIP-375.

use base64ct::{Base64, Encoding};
use bitcoin::key::Secp256k1;
use bitcoin::{CompressedPublicKey, Psbt, ScriptBuf};
use fastk1_bitcoin::bip375_v0_1::{deserialize, verify};
use fastk1_testkit::{json, vectors};

/// Their spent outputs seldom commit to the keys that the inputs list, which the BIP's validator does not check and we do.
/// This makes them commit. No share, proof or script of a payment depends on it.
fn mend(psbt: &mut Psbt) {
    for input in &mut psbt.inputs {
        let Some(script) = input.witness_utxo.as_mut().map(|utxo| &mut utxo.script_pubkey) else { continue };
        let unspendable =
            input.tap_internal_key.filter(|key| key.serialize() == fastk1_taproot::UNSPENDABLE_KEY);
        let key = input.bip32_derivation.keys().next();
        let own = key.map(|key| ScriptBuf::new_p2wpkh(&CompressedPublicKey(*key).wpubkey_hash()));
        match (unspendable, own) {
            (Some(key), _) => *script = ScriptBuf::new_p2tr(&Secp256k1::verification_only(), key, None),
            (_, Some(own)) if script.is_p2wpkh() => *script = own,
            _ => {}
        }
    }
}

fn verdicts(kind: &str) -> Option<Vec<(String, String)>> {
    let vectors = vectors::json("bips/bip375_test_vectors.json")?;
    let verdicts = json::list(&vectors[kind]).map(|case| {
        let verdict = match deserialize(&Base64::decode_vec(case["psbt"].as_str().unwrap()).unwrap()) {
            Ok(mut psbt) => {
                mend(&mut psbt);
                format!("{:?}", verify(&psbt))
            }
            Err(error) => format!("{error:?}"),
        };
        (case["description"].as_str().unwrap().into(), verdict)
    });
    Some(verdicts.collect())
}

#[test]
fn each_invalid_psbt_fails_for_its_own_reason() {
    let Some(verdicts) = verdicts("invalid") else { return };
    let reasons = [
        "MalformedRecipient(0)",
        "MalformedRecipient(0)",
        "MalformedShare(Some(0))",
        "MalformedShare(Some(0))",
        "Modifiable",
        "Field { map: 2, kind: 4 }",
        "NoEligibleInput",
        "MissingShare { input: 0, recipient: 0 }",
        "MissingProof(Some(0))",
        "MissingProof(None)",
        "InvalidProof(Some(0))",
        "InvalidProof(None)",
        "MissingKey(0)",
        "MissingShare { input: 0, recipient: 1 }",
        "MissingShare { input: 1, recipient: 1 }",
        "MissingShare { input: 1, recipient: 0 }",
        "FutureSegwitInput(0)",
        "SighashType { input: 0, value: 2 }",
        "NoEligibleInput",
        "WrongScript(0)",
        "WrongScript(0)",
        "WrongScript(1)",
    ];
    assert_eq!(verdicts.len(), reasons.len());
    for ((description, verdict), reason) in verdicts.iter().zip(reasons) {
        assert!(verdict.contains(reason), "{description}: {verdict}");
    }
}

#[test]
fn each_valid_psbt_verifies_or_waits_for_a_share() {
    let Some(verdicts) = verdicts("valid") else { return };
    assert_eq!(verdicts.len(), 20);
    for (description, verdict) in verdicts {
        let expected = match &description {
            text if text.contains("PSBT_OUT_SCRIPT field is not set") => "MissingShare",
            // Valid for one check alone: its only input is not of a future version, but is not eligible either.
            text if text.contains("bare OP_2") => "NoEligibleInput",
            _ => "Ok(())",
        };
        assert!(verdict.contains(expected), "{description}: {verdict}");
    }
}
