//! Silent payments in one call, judged by what the recipient finds.

use crate::wallet::{account, assert_spends, found, master, psbt, scanner, secret};
use bitcoin::{Psbt, TxOut};
use fastk1_bip352::Network;
use fastk1_bitcoin::{PaymentError::*, *};

/// Two outputs for one wallet, and one for another.
fn recipients() -> [(usize, SilentAddress); 3] {
    let labelled = scanner(1).labelled_address(Network::Mainnet, 2).unwrap();
    [(3, labelled), (0, scanner(3).address(Network::Mainnet)), (1, scanner(1).address(Network::Mainnet))]
}

fn assert_found(mut psbt: Psbt, spent: &[TxOut]) {
    sign_psbt(&mut psbt, &master('B'), &SignOptions::new()).unwrap();
    sign_psbt(&mut psbt, &secret('A'), &SignOptions::new()).unwrap();
    let tx = assert_spends(psbt, spent);
    assert_eq!([1, 3].map(|wallet| found(&scanner(wallet), &tx, spent).len()), [2, 1]);
}

#[test]
fn a_psbt_of_every_kind_of_input_pays() {
    let eligible = ["tr(A)", "tr(B,pk(C))", "pkh(A)", "wpkh(B)", "sh(wpkh(A))"];
    let (mut psbt, spent) = psbt(&[&eligible[..], &["wsh(pk(A))", "tr(H,pk(B))", "sh(pk(A))"]].concat(), 4);
    let before = psbt.clone();
    pay_silently(&mut psbt, &[account('A'), account('B')][..], &recipients()).unwrap();
    assert_eq!(psbt.unsigned_tx.output[2], before.unsigned_tx.output[2]);
    assert_eq!(Psbt { unsigned_tx: before.unsigned_tx.clone(), ..psbt.clone() }, before);
    assert_found(psbt, &spent);
}

#[test]
fn taproots_default_sighash_type_may_be_stated() {
    let (mut psbt, spent) = psbt(&["tr(A)"], 4);
    psbt.inputs[0].sighash_type = Some(bitcoin::TapSighashType::Default.into());
    pay_silently(&mut psbt, &account('A'), &recipients()).unwrap();
    assert_found(psbt, &spent);
}

#[test]
fn a_list_of_coins_and_keys_pays() {
    let (mut psbt, spent) =
        psbt(&["tr(A)", "tr(B)", "pkh(U)", "pkh(A)", "wpkh(B)", "sh(wpkh(A))", "wsh(pk(B))"], 4);
    let (keys, addresses) =
        (['A', 'B', 'A', 'A', 'B', 'A', 'C'].map(secret), recipients().map(|(_, address)| address));
    let outpoints = psbt.unsigned_tx.input.iter().map(|input| input.previous_output);
    let coins =
        Vec::from_iter(outpoints.zip(&spent).zip(&keys).map(|((outpoint, coin), key)| (outpoint, coin, key)));
    for index in 0..6 {
        let mut coins = coins.clone();
        coins[index].2 = &keys[6];
        assert_eq!(silent_payment_scripts(&coins, &addresses), Err(ForeignInput(index).into()));
    }
    assert_eq!(
        silent_payment_scripts(&coins[6..], &addresses),
        Err(fastk1_bip352::Error::NoEligibleInput.into())
    );
    for (script, (output, _)) in
        silent_payment_scripts(&coins, &addresses).unwrap().into_iter().zip(recipients())
    {
        psbt.unsigned_tx.output[output].script_pubkey = script;
    }
    assert_found(psbt, &spent);
}

#[test]
fn a_payment_that_could_be_lost_is_refused() {
    let refusal = |template, outputs: [usize; 2], change: fn(&mut Psbt)| {
        let (mut psbt, _) = psbt(&["wpkh(A)", template], 2);
        change(&mut psbt);
        let before = psbt.clone();
        let error =
            pay_silently(&mut psbt, &account('A'), &outputs.map(|i| (i, recipients()[0].1))).unwrap_err();
        assert_eq!(psbt, before);
        error
    };
    assert_eq!(refusal("wpkh(B)", [0, 1], |_| ()), ForeignInput(1).into());
    assert_eq!(refusal("tr(B,pk(A))", [0, 1], |_| ()), ForeignInput(1).into());
    assert_eq!(refusal("tr(A)", [0, 2], |_| ()), Error::NoSuchOutput(2));
    assert_eq!(refusal("tr(A)", [1, 1], |_| ()), AlreadyPaid(1).into());
    assert_eq!(refusal("tr(A)", [0, 1], |psbt| psbt.inputs[1] = Default::default()), Error::MissingUtxo(1));
    let open =
        |psbt: &mut Psbt| psbt.inputs[1].sighash_type = Some(bitcoin::psbt::PsbtSighashType::from_u32(0x81));
    assert_eq!(refusal("tr(A)", [0, 1], open), Error::SighashType { input: 1, value: 0x81 });
}

#[test]
fn a_scan_key_pays_nothing_even_under_a_zero_fingerprint() {
    let (master, path) = (master('A'), "m/352h/0h/0h/1h/0".parse::<fastk1_bip32::DerivationPath>().unwrap());
    let key = master.derive(&path).unwrap().public_key().to_bitcoin();
    for fingerprint in [master.fingerprint(), Default::default()] {
        let (mut psbt, _) = psbt(&[&format!("wpkh([{fingerprint}/352h/0h/0h/1h/0]{key})")], 4);
        let named = Account::derive(&master, &path).unwrap();
        assert_eq!(pay_silently(&mut psbt, &named, &recipients()), Err(ScanKey(0).into()));
    }
}
