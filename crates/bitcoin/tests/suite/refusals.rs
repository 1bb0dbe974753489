//! PSBTs that lie, lack something, or ask for too much. The fault is at input 1, after one that could be signed.

use crate::consensus::spending;
use crate::wallet::{master, psbt, secret};
use bitcoin::psbt::{Input, PsbtSighashType, raw::Key};
use bitcoin::{Amount, Psbt, ScriptBuf, TapNodeHash, hashes::Hash};
use fastk1_bitcoin::*;
use fastk1_tx::{ParseError, SighashError};

/// Signs as A. A refusal must leave the PSBT as it was.
fn sign(mut psbt: Psbt, options: SignOptions) -> Result<Vec<usize>, Error> {
    let before = psbt.clone();
    sign_psbt(&mut psbt, &master('A'), &options).map_err(|error| {
        assert_eq!(psbt, before);
        let SignError::Refused(error) = error else { panic!("{error}") };
        error
    })
}

fn with(template: &str, change: impl FnOnce(&mut Input)) -> Psbt {
    let (mut psbt, _) = psbt(&["wpkh(A)", template], 2);
    change(&mut psbt.inputs[1]);
    psbt
}

#[track_caller]
fn assert_refused(template: &str, change: impl FnOnce(&mut Input), error: Error) {
    assert_eq!(sign(with(template, change), SignOptions::new()), Err(error));
    assert!(error.to_string().contains("input 1"));
}

#[test]
fn a_previous_transaction_must_match_even_for_another_signers_input() {
    for template in ["wpkh(A)", "tr(A)", "wpkh(B)"] {
        let error = Error::UtxoMismatch(1);
        assert_refused(template, |input| input.non_witness_utxo.as_mut().unwrap().version.0 = 1, error);
        assert_refused(template, |input| input.witness_utxo.as_mut().unwrap().value = Amount::ONE_SAT, error);
    }
    let mut psbt = with("pkh(A)", |_| ());
    psbt.unsigned_tx.input[1].previous_output.vout = 2;
    assert_eq!(sign(psbt, SignOptions::new()), Err(Error::UtxoMismatch(1)));
}

#[test]
fn a_witness_utxo_alone_serves_taproot_segwit_on_request_and_legacy_never() {
    let alone = |input: &mut Input| input.witness_utxo = input.non_witness_utxo.take().unwrap().output.pop();
    let (trusting, missing) =
        (SignOptions::new().trust_witness_utxos(), Error::MissingPreviousTransaction(1));
    let (mut taproot, _) = psbt(&["tr(A)", "wpkh(B)"], 1);
    taproot.inputs.iter_mut().for_each(|input| input.non_witness_utxo = None);
    assert_eq!(sign(taproot, SignOptions::new()), Ok(vec![0]));
    for template in ["wpkh(A)", "sh(wpkh(A))", "wsh(pk(A))"] {
        assert_refused(template, alone, missing);
        assert_eq!(sign(with(template, alone), trusting.clone()), Ok(vec![0, 1]));
    }
    assert_eq!(sign(with("pkh(A)", alone), trusting), Err(missing));
}

/// Two rounds of this, one for each input, would give a whole transaction whose fee was never shown.
#[test]
fn an_own_input_disguised_as_anothers_cannot_hide_the_fee() {
    for (own, disguise) in [("wpkh(A)", "wpkh(B)"), ("wpkh(A)", "tr(B)"), ("pkh(A)", "wpkh(B)")] {
        let (mut lying, _) = psbt(&[own, "wpkh(A)"], 1);
        let mut stated = psbt(&[disguise], 1).1.remove(0);
        stated.value -= Amount::from_sat(1500);
        lying.inputs[1] = Input { witness_utxo: Some(stated), ..Input::default() };
        assert_eq!(lying.fee().unwrap(), Amount::from_sat(500));
        assert_eq!(sign(lying.clone(), SignOptions::new()), Err(Error::MissingPreviousTransaction(1)));
        assert_eq!(sign(lying.clone(), SignOptions::new().trust_witness_utxos()), Ok(vec![0]));
        lying.inputs[0].sighash_type = Some(PsbtSighashType::from_u32(0x81));
        assert_eq!(sign(lying, SignOptions::new().allow_sighash(SighashType::ALL_ANYONECANPAY)), Ok(vec![0]));
    }
}

#[test]
fn an_own_input_that_shows_nothing_cannot_hide_the_fee() {
    for own in ["wpkh(A)", "sh(wpkh(A))", "wsh(pk(A))", "pkh(A)"] {
        for hidden in [0, 1] {
            let (mut lying, _) = psbt(&[own; 2], 1);
            lying.inputs[hidden] = Input::default();
            assert_eq!(
                sign(lying.clone(), SignOptions::new()),
                Err(Error::MissingPreviousTransaction(hidden))
            );
            assert_eq!(sign(lying, SignOptions::new().trust_witness_utxos()), Ok(vec![1 - hidden]));
        }
    }
}

#[test]
fn an_output_with_a_value_and_an_empty_script_is_refused() {
    for template in ["wpkh(A)", "tr(A)"] {
        let (mut psbt, _) = psbt(&[template], 2);
        psbt.unsigned_tx.output[1].script_pubkey = ScriptBuf::new();
        assert_eq!(sign(psbt.clone(), SignOptions::new().trust_witness_utxos()), Err(Error::EmptyScript(1)));
        psbt.unsigned_tx.output[1].value = Amount::ZERO;
        assert_eq!(sign(psbt, SignOptions::new()), Ok(vec![0]));
    }
}

#[test]
fn what_signing_needs_must_be_given() {
    let no_utxo = |input: &mut Input| (input.witness_utxo, input.non_witness_utxo) = (None, None);
    assert_refused("wpkh(A)", no_utxo, Error::MissingUtxo(1));
    assert_refused("sh(wpkh(A))", |input| input.redeem_script = None, Error::MissingScript(1));
    assert_refused("wsh(pk(A))", |input| input.witness_script = None, Error::MissingScript(1));
    let (mut psbt, _) = psbt(&["tr(A)", "wpkh(B)"], 1);
    no_utxo(&mut psbt.inputs[1]);
    assert_eq!(sign(psbt, SignOptions::new()), Err(Error::MissingUtxo(1)));
}

#[test]
fn scripts_must_be_those_that_the_output_commits_to() {
    let (error, longer) = (Error::ScriptMismatch(1), |script: &mut ScriptBuf| script.push_slice([1]));
    assert_refused("sh(pk(A))", |input| longer(input.redeem_script.as_mut().unwrap()), error);
    assert_refused("sh(wsh(pk(A)))", |input| longer(input.witness_script.as_mut().unwrap()), error);
    assert_refused(
        "tr(H,pk(A))",
        |input| input.tap_scripts.values_mut().for_each(|leaf| longer(&mut leaf.0)),
        error,
    );
    assert_refused("tr(A,pk(B))", |input| input.tap_merkle_root = None, error);
    assert_refused("tr(A)", |input| input.tap_merkle_root = Some(TapNodeHash::all_zeros()), error);
}

#[test]
fn a_derivation_alone_gets_no_signature_for_anothers_script() {
    let ours = with("wpkh(A)", |_| ()).inputs[1].bip32_derivation.clone();
    for template in ["pkh(B)", "wpkh(B)", "wsh(pk(B))", "tr(B,pk(C))"] {
        assert_eq!(
            sign(with(template, |input| input.bip32_derivation = ours.clone()), SignOptions::new()),
            Ok(vec![0])
        );
    }
}

#[test]
fn unusual_sighash_types_are_refused_unless_each_is_allowed() {
    for template in ["pkh(A)", "wpkh(A)", "tr(A)"] {
        for value in [2, 3, 0x81, 0x82, 0x83, 4, 0x41, 0x80, 0x101] {
            let asking = |input: &mut Input| input.sighash_type = Some(PsbtSighashType::from_u32(value));
            let error = Error::SighashType { input: 1, value };
            assert_refused(template, asking, error);
            let other = SignOptions::new().allow_sighash(SighashType::new(value ^ 1));
            assert_eq!(sign(with(template, asking), other), Err(error));
            let allowed =
                sign(with(template, asking), SignOptions::new().allow_sighash(SighashType::new(value)));
            assert_eq!(allowed.is_ok(), [2, 3, 0x81, 0x82, 0x83].contains(&value));
        }
    }
}

#[test]
fn single_without_its_output_is_never_signed() {
    for (template, value) in [("pkh(A)", 3), ("pkh(A)", 0x83), ("wpkh(A)", 3), ("tr(A)", 3)] {
        let (mut psbt, _) = psbt(&["wpkh(A)", template], 1);
        psbt.inputs[1].sighash_type = Some(PsbtSighashType::from_u32(value));
        let options = SignOptions::new().allow_sighash(SighashType::new(value));
        assert_eq!(sign(psbt, options), Err(SighashError::NoMatchingOutput(1).into()));
    }
}

#[test]
fn a_script_with_a_code_separator_is_refused() {
    let script = [&[0xab, 33][..], &secret('A').public_key().to_bytes(), &[0xac]].concat();
    let (mut psbt, _) = spending(&[script.into()], &[vec![0x51].into()]);
    assert_eq!(sign_psbt(&mut psbt, &secret('A'), &SignOptions::new()), Err(Error::CodeSeparator(0).into()));
}

#[test]
fn a_misshapen_psbt_is_refused() {
    let mut psbt = with("wpkh(A)", |_| ());
    psbt.inputs.clear();
    assert_eq!(sign(psbt.clone(), SignOptions::new()), Err(Error::MapCount));
    psbt.unsigned_tx.input.clear();
    assert_eq!(sign(psbt, SignOptions::new()), Err(Error::Transaction(ParseError::NoInputs(0))));
}

#[test]
fn a_silent_payment_that_cannot_be_checked_is_never_signed() {
    let mut psbt = with("wpkh(A)", |_| ());
    let keys = secret('B').public_key().to_bytes().repeat(2);
    psbt.outputs[1].unknown.insert(Key { type_value: 0x09, key: vec![] }, keys);
    let message = sign(psbt, SignOptions::new()).unwrap_err().to_string();
    let cause =
        if cfg!(feature = "experimental") { "no ECDH share for recipient 1" } else { "output 1 is a silent" };
    assert!(message.contains(cause), "{message}");
}
