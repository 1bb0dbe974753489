//! Received silent payments are spent, and Bitcoin Core judges.

use crate::consensus::{spending, verify};
use crate::wallet::{account, assert_spends, found, master, psbt, scanner};
use bitcoin::{Psbt, TxOut, bip32::KeySource, psbt::raw::Key};
use fastk1_bip32::DerivationPath;
use fastk1_bip352::{Network, Scanner};
use fastk1_bitcoin::bip375_v0_1::{add_shares, compute_outputs, deserialize, serialize, set_recipient};
use fastk1_bitcoin::bip376_v0::{finalize, set_tweak};
use fastk1_bitcoin::{PaymentError::*, *};

const SPEND: &str = "m/352h/0h/0h/0h/0";
const SCAN: &str = "m/352h/0h/0h/1h/0";

fn at(name: char, path: &str) -> (SecretKey, KeySource) {
    let (master, path) = (master(name), path.parse::<DerivationPath>().unwrap());
    (
        master.derive(&path).unwrap().secret_key().clone(),
        (master.fingerprint().to_bitcoin(), path.to_bitcoin()),
    )
}

/// A pays a wallet with this spend key twice, once by a label. The PSBT spends both payments.
fn received((spend, origin): (SecretKey, KeySource)) -> (Psbt, Vec<TxOut>) {
    let scanner = Scanner::new(at('B', SCAN).0, spend.public_key()).with_labels([1]);
    let addresses =
        [scanner.address(Network::Mainnet), scanner.labelled_address(Network::Mainnet, 1).unwrap()];
    let (mut paying, spent) = psbt(&["wpkh(A)"], 2);
    pay_silently(&mut paying, &account('A'), &[(0, addresses[0]), (1, addresses[1])]).unwrap();
    sign_psbt(&mut paying, &master('A'), &SignOptions::new()).unwrap();
    let tx = assert_spends(paying, &spent);

    let scripts = Vec::from_iter(tx.output.iter().map(|output| output.script_pubkey.clone()));
    let (mut psbt, coins) = spending(&scripts, &scripts[..1]);
    for payment in found(&scanner, &tx, &spent) {
        set_tweak(&mut psbt, payment.output_index(), payment.tweak(), &spend.public_key(), Some(&origin))
            .unwrap();
    }
    (deserialize(&serialize(&psbt).unwrap()).unwrap(), coins)
}

#[test]
fn a_master_key_an_account_and_a_spend_key_of_either_parity_spend() {
    let mut parities = std::collections::HashSet::new();
    for name in 'B'..='F' {
        let ((unsigned, spent), (spend, _)) = (received(at(name, SPEND)), at(name, SPEND));
        parities.insert(spend.public_key().x_only().1);
        let account = Account::derive(&master(name), &"m/352h/0h/0h".parse().unwrap()).unwrap();
        for signer in [&master(name) as &dyn SecretKeys, &account, &spend] {
            let mut psbt = unsigned.clone();
            assert_eq!(sign_psbt(&mut psbt, signer, &SignOptions::new()), Ok(vec![0, 1]));
            assert_eq!(finalize(&mut psbt), Ok(vec![0, 1]));
            assert!(psbt.inputs.iter().all(|input| input.unknown.is_empty() && input.tap_key_sig.is_none()));
            verify(&psbt.extract_tx().unwrap(), &spent).unwrap();
        }
    }
    assert_eq!(parities.len(), 2);
}

#[test]
fn the_fields_are_the_drafts() {
    let ((mut psbt, _), spend) = (received(at('B', SPEND)), at('B', SPEND).0.public_key());
    let [(key, origin), (tweak_key, tweak)] =
        Vec::from_iter(psbt.inputs[0].unknown.clone()).try_into().unwrap();
    assert_eq!(
        (key.type_value, &key.key[..], tweak_key),
        (0x1f, &spend.to_bytes()[..], Key { type_value: 0x20, key: vec![] })
    );
    assert_eq!(
        fastk1_testkit::hex::encode(origin),
        format!("{}6001008000000080000000800000008000000000", master('B').fingerprint())
    );
    set_tweak(&mut psbt, 0, &tweak.try_into().unwrap(), &spend, None).unwrap();
    assert_eq!(psbt.inputs[0].unknown[&key], [0; 4]);
    assert_eq!(sign_psbt(&mut psbt, &master('B'), &SignOptions::new()), Ok(vec![1]));
    assert_eq!(sign_psbt(&mut psbt, &at('B', SPEND).0, &SignOptions::new()), Ok(vec![0, 1]));
}

#[test]
fn a_wrong_or_malformed_tweak_is_refused() {
    let (unsigned, _) = received(at('B', SPEND));
    let refused = |kind: u8, change: fn(&mut Vec<u8>), error: PaymentError| {
        let mut psbt = unsigned.clone();
        change(psbt.inputs[1].unknown.iter_mut().find(|(key, _)| key.type_value == kind).unwrap().1);
        assert_eq!(sign_psbt(&mut psbt, &master('B'), &SignOptions::new()), Err(Error::from(error).into()));
        assert!(psbt.inputs[0].tap_key_sig.is_none());
    };
    refused(0x20, |tweak| tweak[31] ^= 1, WrongTweak(1));
    refused(0x20, |tweak| tweak.fill(0xff), WrongTweak(1));
    refused(0x20, |tweak| tweak.push(0), MalformedTweak(1));
    refused(0x1f, |origin| origin.push(0), MalformedTweak(1));
    refused(0x1f, Vec::clear, MalformedTweak(1));

    let (mut psbt, spend) = (unsigned.clone(), at('B', SPEND).0.public_key());
    assert_eq!(set_tweak(&mut psbt, 1, &[1; 32], &spend, None), Err(WrongTweak(1).into()));
    assert_eq!(set_tweak(&mut psbt, 2, &[1; 32], &spend, None), Err(Error::NoSuchInput(2)));
    assert_eq!(sign_psbt(&mut psbt, &master('C'), &SignOptions::new()), Ok(vec![]));
    assert_eq!((finalize(&mut psbt), psbt), (Err(Unsigned(0).into()), unsigned));
}

#[test]
fn a_received_payment_funds_another_but_never_by_the_scan_key() {
    let onward = |path: &str| {
        let (mut psbt, spent) = received(at('B', path));
        set_recipient(&mut psbt, 0, &scanner(1).address(Network::Mainnet))?;
        add_shares(&mut psbt, &Account::derive(&master('B'), &path.parse().unwrap()).unwrap(), &[1; 32])?;
        compute_outputs(&mut psbt)?;
        sign_psbt(&mut psbt, &master('B'), &SignOptions::new()).unwrap();
        finalize(&mut psbt)?;
        let tx = psbt.extract_tx().unwrap();
        verify(&tx, &spent).unwrap();
        Ok::<_, Error>(found(&scanner(1), &tx, &spent).len())
    };
    assert_eq!([SPEND, SCAN].map(onward), [Ok(1), Err(ScanKey(0).into())]);
}
