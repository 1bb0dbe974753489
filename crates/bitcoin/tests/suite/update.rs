//! Descriptors fill in PSBTs as `miniscript` does, and as BIP-373's vectors show.

use crate::consensus::spending;
use crate::wallet::{assert_spends, expand, master};
use bitcoin::{Psbt, TxOut};
use fastk1_bitcoin::descriptor::{Descriptor, Output};
use fastk1_bitcoin::*;
use miniscript::psbt::PsbtExt;

fn described(text: &str) -> Output {
    Descriptor::parse(&Coin::BTC, text).unwrap().output(0).unwrap()
}

/// A PSBT that spends this script to itself, and has only the previous transaction.
fn bare(output: &Output) -> (Psbt, Vec<TxOut>) {
    let scripts = [output.script_pubkey.clone().into()];
    let (mut psbt, spent) = spending(&scripts, &scripts);
    psbt.inputs[0].witness_utxo = None;
    (psbt, spent)
}

fn updated(text: &str) -> (Psbt, Vec<TxOut>) {
    let output = described(text);
    let (mut psbt, spent) = bare(&output);
    // A second time changes nothing.
    for _ in 0..2 {
        update_input(&mut psbt, 0, &output).and(update_output(&mut psbt, 0, &output)).unwrap();
    }
    (psbt, spent)
}

#[test]
fn inputs_and_outputs_equal_miniscripts_and_are_spent() {
    for template in [
        "pk(A)",
        "pkh(A)",
        "wpkh(A)",
        "sh(wpkh(A))",
        "multi(2,A,B)",
        "sh(sortedmulti(2,A,B,C))",
        "wsh(multi(2,C,B,A))",
        "wsh(pkh(B))",
        "sh(wsh(sortedmulti(2,A,B,C)))",
        "tr(A)",
        "tr(A,pk(A))",
        "tr(C,{multi_a(2,A,B),{pk(B),pkh(A)}})",
        "tr(C,{{pk(A),pk(B)},{pk(A),multi_a(1,C,B)}})",
    ] {
        let text = expand(template);
        let ((mut ours, spent), peer) = (updated(&text), text.parse::<miniscript::Descriptor<_>>().unwrap());
        let (mut theirs, _) = bare(&described(&text));
        theirs.inputs[0].witness_utxo = peer.desc_type().segwit_version().map(|_| spent[0].clone());
        theirs.update_input_with_descriptor(0, &peer).unwrap();
        theirs.update_output_with_descriptor(0, &peer).unwrap();
        assert_eq!(ours, theirs, "{template}");
        for name in ['A', 'B'] {
            sign_psbt(&mut ours, &master(name), &SignOptions::new()).unwrap();
        }
        assert_spends(ours, &spent);
    }
}

#[test]
fn a_raw_output_key_gets_its_origin() {
    let (mut psbt, _) = updated(&expand("rawtr(A)"));
    assert_eq!(sign_psbt(&mut psbt, &master('A'), &SignOptions::new()), Ok(vec![0]));
    assert!(psbt.inputs[0].tap_key_sig.is_some() && psbt.inputs[0].tap_internal_key.is_none());
}

#[test]
fn a_descriptor_that_shows_only_the_script_removes_nothing() {
    for template in ["sh(wsh(multi(1,A,B)))", "wsh(pk(A))", "tr(A,pk(B))"] {
        let (before, spent) = updated(&expand(template));
        let (mut psbt, raw) = (before.clone(), described(&format!("raw({:x})", spent[0].script_pubkey)));
        update_input(&mut psbt, 0, &raw).and(update_output(&mut psbt, 0, &raw)).unwrap();
        assert_eq!(psbt, before, "{template}");
    }
}

#[test]
fn a_descriptor_of_another_script_changes_nothing() {
    let [own, other] = ["tr(A)", "tr(B)"].map(|template| described(&expand(template)));
    let (mut psbt, _) = bare(&own);
    assert_eq!(update_input(&mut psbt, 0, &other), Err(Error::OtherInputScript(0)));
    assert_eq!(update_output(&mut psbt, 0, &other), Err(Error::OtherOutputScript(0)));
    assert_eq!(update_input(&mut psbt, 1, &own), Err(Error::NoSuchInput(1)));
    assert_eq!(update_output(&mut psbt, 1, &own), Err(Error::NoSuchOutput(1)));
    assert_eq!(psbt, bare(&own).0);
    psbt.unsigned_tx.input[0].previous_output.vout = 1;
    assert_eq!(update_input(&mut psbt, 0, &own), Err(Error::UtxoMismatch(0)));
    psbt.inputs[0].non_witness_utxo = None;
    assert_eq!(update_input(&mut psbt, 0, &own), Err(Error::MissingUtxo(0)));
}

#[cfg(feature = "experimental")]
#[test]
fn musig_descriptors_give_the_fields_of_bip373s_vectors() {
    let Some((keys, valid, _)) = crate::bip373::vectors() else { return };
    let keys = Vec::from_iter(keys.iter().map(|key| key.public_key().to_bitcoin().to_string())).join(",");
    let aggregate = described(&format!("rawtr(musig({keys}))"));
    let [internal, leaf] =
        ["tr(M)", "tr(H,pk(M))"].map(|text| described(&expand(text).replace('M', &format!("musig({keys})"))));
    for (output, published) in [(&aggregate, &valid[0]), (&internal, &valid[3]), (&leaf, &valid[6])] {
        let mut psbt = published.clone();
        psbt.inputs[0] =
            bitcoin::psbt::Input { witness_utxo: psbt.inputs[0].witness_utxo.take(), ..Default::default() };
        update_input(&mut psbt, 0, output).unwrap();
        assert_eq!(psbt, *published);
    }
    let mut psbt = valid[12].clone();
    psbt.outputs[0] = Default::default();
    update_output(&mut psbt, 0, &internal).unwrap();
    assert_eq!(psbt, valid[12]);
}

#[cfg(feature = "experimental")]
#[test]
fn musig_descriptors_are_spent_on_every_path() {
    let account = |name| expand(name).replace("/0/5", "");
    let [a, b, c] = ["A", "B", "C"].map(account);
    for text in [
        expand("tr(musig(A,B))"),
        expand("tr(musig(A,B,C),{pk(musig(A,C)),pk(musig(B,A))})"),
        format!("tr(musig({b},{a})/1/*,pk({c}))"),
        format!("tr({c},multi_a(2,musig({a},{b})/0/*,musig({a},{b})/1/*))"),
    ] {
        let ((mut psbt, spent), options) = (updated(&text), SignOptions::new());
        assert_eq!(crate::musig2::both_rounds(&mut psbt, &options), [0]);
        assert_spends(psbt, &spent);
    }
}
