//! Which inputs and paths are signed, and why the others are not.

use crate::wallet::{account, assert_spends, master, psbt, secret};
use bitcoin::{Psbt, TapLeafHash, key::Secp256k1};
use fastk1_bitcoin::{Reason::*, *};

/// The reason for the second input, after a first that is nobody's. It must agree with what is signed.
#[track_caller]
fn reason(psbt: &Psbt, signer: &(impl SecretKeys + ?Sized), options: &SignOptions) -> Option<Reason> {
    let (reasons, mut signed) = (passed_over(psbt, signer, options).unwrap(), psbt.clone());
    let indices = sign_psbt(&mut signed, signer, options).unwrap();
    assert!((0..2).filter(|index| !indices.contains(index)).eq(reasons.iter().map(|(index, _)| *index)));
    assert_eq!(passed_over(&signed, signer, options).unwrap(), reasons);
    reasons.get(1).map(|(_, reason)| *reason)
}

fn with_zero_fingerprints(mut psbt: Psbt) -> Psbt {
    for input in &mut psbt.inputs {
        let taproot = input.tap_key_origins.values_mut().map(|(_, origin)| origin);
        input.bip32_derivation.values_mut().chain(taproot).for_each(|origin| origin.0 = Default::default());
    }
    psbt
}

#[test]
fn each_mistake_has_its_own_reason() {
    let (options, path) =
        (SignOptions::new(), |path: &str| path.parse::<fastk1_bip32::DerivationPath>().unwrap());
    for template in ["wpkh(A)", "tr(A)"] {
        let (mut psbt, _) = psbt(&["wpkh(C)", template], 1);
        assert_eq!(reason(&psbt, &master('A'), &options), None);
        assert_eq!(reason(&psbt, &master('B'), &options), Some(OtherFingerprint));
        assert_eq!(reason(&psbt, &secret('B'), &options), Some(KeyNotUsed));
        assert_eq!(reason(&psbt, &master('A').derive(&path("m/7'")).unwrap(), &options), Some(BelowMaster));
        assert_eq!(
            reason(&psbt, &Account::derive(&master('A'), &path("m/8'")).unwrap(), &options),
            Some(OtherAccount)
        );
        assert_eq!(reason(&with_zero_fingerprints(psbt.clone()), &master('B'), &options), Some(OtherKey));
        let misplaced =
            Account::new(master('B'), (master('A').fingerprint().to_bitcoin(), Default::default()));
        assert_eq!(reason(&psbt, &misplaced, &options), Some(OtherKey));

        let mut bare = psbt.clone();
        (bare.inputs[1].bip32_derivation, bare.inputs[1].tap_key_origins) = Default::default();
        assert_eq!(reason(&bare, &master('A'), &options), Some(NoDerivation));
        bare.inputs[1] = Default::default();
        assert_eq!(reason(&bare, &secret('A'), &options), Some(MissingUtxo));
        sign_psbt(&mut psbt, &master('A'), &options).unwrap();
        miniscript::psbt::PsbtExt::finalize_inp_mut(&mut psbt, &Secp256k1::new(), 1).unwrap();
        assert_eq!(reason(&psbt, &master('A'), &options), Some(Final));
    }
    let (mut hidden, _) = psbt(&["wpkh(C)", "wsh(pk(A))"], 1);
    hidden.inputs[1].witness_script = None;
    assert_eq!(reason(&hidden, &secret('A'), &options), Some(MissingScript));
}

#[test]
fn a_zero_fingerprint_is_signed_where_the_derived_key_matches() {
    let (unsigned, spent) = psbt(&["wpkh(A)", "tr(B)", "wsh(multi(2,A,B))", "tr(C,pk(A))"], 1);
    let (mut psbt, options) = (with_zero_fingerprints(unsigned), SignOptions::new());
    assert_eq!(sign_psbt(&mut psbt.clone(), &master('D'), &options), Ok(vec![]));
    assert_eq!(sign_psbt(&mut psbt.clone(), &master('A'), &options), Ok(vec![0, 2, 3]));
    // The accounts have one path, so only the keys tell them apart.
    assert_eq!(sign_psbt(&mut psbt, &[account('A'), account('B')][..], &options), Ok(vec![0, 1, 2, 3]));
    assert_spends(psbt, &spent);
}

#[test]
fn the_caller_chooses_between_the_key_path_and_the_leaves() {
    use TaprootPaths::*;
    let (unsigned, spent) = psbt(&["wpkh(A)", "tr(A,{pk(A),pkh(A)})"], 1);
    let (script, version) = unsigned.inputs[1].tap_scripts.values().next().unwrap();
    let one = Only(vec![TapLeafHash::from_script(script, *version)]);
    for (paths, key_path, leaves) in [(All, true, 2), (KeyPath, true, 0), (Leaves, false, 2), (one, false, 1)]
    {
        let mut psbt = unsigned.clone();
        assert_eq!(
            sign_psbt(&mut psbt, &master('A'), &SignOptions::new().taproot_paths(paths)),
            Ok(vec![0, 1])
        );
        assert_eq!(
            (psbt.inputs[1].tap_key_sig.is_some(), psbt.inputs[1].tap_script_sigs.len()),
            (key_path, leaves)
        );
        assert_spends(psbt, &spent);
    }
    for (template, paths) in [("tr(A)", Leaves), ("tr(H,pk(A))", KeyPath), ("tr(A,pk(A))", Only(vec![]))] {
        let options = SignOptions::new().taproot_paths(paths);
        assert_eq!(reason(&psbt(&["wpkh(C)", template], 1).0, &master('A'), &options), Some(PathNotChosen));
    }
}

#[cfg(not(feature = "experimental"))]
#[test]
fn the_spend_of_a_silent_payment_asks_for_the_feature() {
    let (mut psbt, _) = psbt(&["wpkh(C)", "tr(B)"], 1);
    psbt.inputs[1].unknown.insert(bitcoin::psbt::raw::Key { type_value: 0x20, key: vec![] }, vec![1; 32]);
    assert_eq!(reason(&psbt, &master('A'), &SignOptions::new()), Some(SilentPayment));
}
