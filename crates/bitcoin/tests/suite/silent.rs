//! Silent payments, judged by what the recipient finds in the finished transaction.

use crate::wallet::{account, assert_spends, found, master, psbt, scanner, secret};
use bitcoin::psbt::{PsbtSighashType, raw::Key};
use bitcoin::{Psbt, ScriptBuf, TxOut};
use fastk1_bip32::DerivationPath;
use fastk1_bip352::{self as bip352, InputKey, Network};
use fastk1_bitcoin::bip375_v0_1::*;
use fastk1_bitcoin::{Account, Error, SignError, SignOptions, ToBitcoin, sign_psbt};

/// Three addresses of one wallet, in the reverse of their sorted order; that last again; and another wallet's,
/// whose scan key sorts first.
fn addresses() -> Vec<Address> {
    let mut addresses =
        Vec::from_iter((0..3).map(|label| scanner(1).labelled_address(Network::Mainnet, label).unwrap()));
    addresses.sort_by_key(|address| std::cmp::Reverse(address.spend_key()));
    addresses.extend([addresses[2], scanner(3).address(Network::Mainnet)]);
    addresses
}

/// Output 0 is an ordinary one.
fn paying(templates: &[&str]) -> (Psbt, Vec<TxOut>) {
    let (mut psbt, spent) = psbt(templates, 6);
    addresses().iter().enumerate().for_each(|(i, address)| set_recipient(&mut psbt, i + 1, address).unwrap());
    (psbt, spent)
}

/// A and B have added their shares, and the scripts are computed.
fn ready(templates: &[&str]) -> (Psbt, Vec<TxOut>) {
    let (mut psbt, spent) = paying(templates);
    for name in ['A', 'B'] {
        add_shares(&mut psbt, &account(name), &[1; 32]).unwrap();
        psbt = deserialize(&serialize(&psbt).unwrap()).unwrap();
    }
    compute_outputs(&mut psbt).unwrap();
    (psbt, spent)
}

#[track_caller]
fn assert_found(mut psbt: Psbt, spent: &[TxOut]) {
    // B comes second, and must make do with whichever inputs are final by then.
    sign_psbt(&mut psbt, &secret('A'), &SignOptions::new()).unwrap();
    for index in 0..spent.len() {
        // BIP-174 has a finaliser keep the unknown fields, which `miniscript` does not.
        let unknown = psbt.inputs[index].unknown.clone();
        _ = miniscript::psbt::PsbtExt::finalize_inp_mut(&mut psbt, &bitcoin::key::Secp256k1::new(), index);
        psbt.inputs[index].unknown = unknown;
    }
    sign_psbt(&mut psbt, &master('B'), &SignOptions::new()).unwrap();
    let tx = assert_spends(psbt, spent);
    assert_eq!([1, 3].map(|wallet| found(&scanner(wallet), &tx, spent).len()), [4, 1]);
}

fn field(kind: u8) -> Key {
    Key { type_value: kind, key: addresses()[4].scan_key().to_bytes().to_vec() }
}

const TWO: [&str; 2] = ["wpkh(A)", "wpkh(B)"];

/// Neither signing nor the extractor's check may pass.
#[track_caller]
fn assert_stopped(templates: &[&str], change: impl FnOnce(&mut Psbt), error: impl Into<Error>) {
    let ((mut psbt, _), error) = (ready(templates), error.into());
    change(&mut psbt);
    assert_eq!(verify(&psbt), Err(error));
    assert_eq!(sign_psbt(&mut psbt, &master('A'), &SignOptions::new()), Err(SignError::Refused(error)));
}

#[test]
fn one_holder_of_every_eligible_input_gives_a_global_share() {
    let (psbt, spent) = ready(&["tr(A)", "pkh(A)", "sh(wpkh(A))", "wsh(pk(B))", "tr(H,pk(B))"]);
    assert!(
        psbt.unknown.contains_key(&field(0x07)) && psbt.inputs.iter().all(|input| input.unknown.is_empty())
    );
    assert_found(psbt, &spent);
}

#[test]
fn several_holders_give_a_share_for_each_eligible_input() {
    let eligible = ["tr(A,pk(C))", "pkh(A)", "sh(wpkh(A))", "wpkh(A)", "tr(B)", "wpkh(B)"];
    let (psbt, spent) =
        ready(&[&eligible[..], &["pkh(U)", "tr(H,pk(A))", "sh(multi(1,A,C))", "sh(wsh(pk(A)))"]].concat());
    assert!(
        psbt.inputs.iter().map(|input| input.unknown.contains_key(&field(0x1d))).eq((0..10).map(|i| i < 6))
    );
    assert_found(psbt, &spent);
}

#[test]
fn a_new_recipient_does_not_inherit_the_old_ones_label() {
    let (mut psbt, _) = paying(&TWO);
    psbt.outputs[1].unknown.insert(Key { type_value: 10, key: vec![] }, vec![0; 4]);
    set_recipient(&mut psbt, 1, &addresses()[4]).unwrap();
    assert_eq!(psbt.outputs[1], psbt.outputs[5]);
}

#[test]
fn computing_the_outputs_clears_only_the_two_modifiable_flags() {
    let ((mut psbt, _), flags) = (paying(&["wpkh(A)"]), Key { type_value: 6, key: vec![] });
    psbt.unknown.insert(flags.clone(), vec![0xff]);
    add_shares(&mut psbt, &account('A'), &[1; 32]).unwrap();
    compute_outputs(&mut psbt).unwrap();
    assert_eq!(psbt.unknown[&flags], [0xfc]);
}

#[test]
fn a_pending_payment_that_lost_its_field_is_not_signed() {
    let (mut psbt, _) = paying(&TWO);
    psbt.outputs.iter_mut().for_each(|output| output.unknown.clear());
    assert_eq!(sign_psbt(&mut psbt, &master('A'), &SignOptions::new()), Err(Error::EmptyScript(1).into()));
}

/// A co-signer makes up an input of A's key at `path`, and A answers for the accounts that it names.
fn answer(path: &str, accounts: &[&str]) -> Result<Vec<usize>, Error> {
    let (master, path) = (master('A'), path.parse::<DerivationPath>().unwrap());
    let key = master.derive(&path).unwrap().public_key().to_bitcoin();
    let origin = format!("[{}{}]", master.fingerprint(), &path.to_string()[1..]);
    let accounts =
        Vec::from_iter(accounts.iter().map(|path| Account::derive(&master, &path.parse().unwrap()).unwrap()));
    let [first, second] = ["wpkh", "tr"].map(|function| {
        let (mut psbt, _) = paying(&["wpkh(B)", &format!("{function}({origin}{key})")]);
        let before = psbt.clone();
        let answered = add_shares(&mut psbt, &accounts[..], &[1; 32]);
        assert_eq!(psbt != before, answered == Ok(vec![1]));
        answered
    });
    assert_eq!(first, second);
    first
}

#[test]
fn only_the_named_accounts_answer() {
    let named = ["84h/0h/0h", "86h/0h/0h", "352h/0h/0h/0h"];
    for path in ["84h/0h/0h/0/5", "86h/0h/0h/1/0", "352h/0h/0h/0h/0"] {
        assert_eq!(answer(path, &named), Ok(vec![1]));
    }
    assert_eq!(answer("84h/0h/1h/0/5", &named), Ok(vec![]));
    assert_eq!(answer("352h/0h/0h/1h/0", &named), Ok(vec![]));
    for above in ["m", "84h/0h"] {
        assert_eq!(answer("84h/0h/0h/0/5", &[above]), Err(PaymentError::NotSpending(1).into()));
    }
}

#[test]
fn a_scan_key_never_answers_whatever_is_named() {
    for named in ["m", "352h/1h/2h", "352h/1h/2h/1h", "352h/1h/2h/1h/0"] {
        assert_eq!(answer("352h/1h/2h/1h/0", &[named]), Err(PaymentError::ScanKey(1).into()));
    }
}

#[test]
fn a_devices_share_is_inserted() {
    let (mut psbt, spent) = paying(&TWO);
    assert_eq!(add_shares(&mut psbt, &secret('A'), &[1; 32]), Ok(vec![0]));
    assert_eq!(
        compute_outputs(&mut psbt),
        Err(bip352::Error::MissingShare { input: 1, recipient: 5 }.into())
    );
    for address in addresses() {
        let share =
            EcdhShare::of_input(InputKey::Compressed(&secret('B')), &address.scan_key(), &[2; 32]).unwrap();
        assert_eq!(insert_share(&mut psbt, Some(2), &share), Err(PaymentError::NoSuchMap(2).into()));
        insert_share(&mut psbt, Some(1), &share).unwrap();
    }
    assert_eq!(
        verify(&psbt).unwrap_err().to_string(),
        "the script of silent payment output 5 is not computed yet"
    );
    compute_outputs(&mut psbt).unwrap();
    assert_found(psbt, &spent);
}

#[test]
fn recipients_are_numbered_as_sorted_and_accepted_in_output_order_too() {
    let (mut psbt, spent) = paying(&["wpkh(A)"]);
    // These outputs may not be moved.
    psbt.unknown.insert(Key { type_value: 6, key: vec![] }, vec![1]);
    add_shares(&mut psbt, &account('A'), &[1; 32]).unwrap();
    compute_outputs(&mut psbt).unwrap();
    let outpoint =
        bitcoin::consensus::serialize(&psbt.unsigned_tx.input[0].previous_output).try_into().unwrap();
    let sender = bip352::Sender::new([(outpoint, InputKey::Compressed(&secret('A')))]).unwrap();
    let mut arrange = |order: [usize; 5]| {
        let (before, keys) = (psbt.clone(), sender.outputs(&order.map(|i| addresses()[i])).unwrap());
        for (i, key) in order.into_iter().zip(keys) {
            psbt.unsigned_tx.output[i + 1].script_pubkey = [&[0x51, 32][..], &key.to_bytes()].concat().into();
        }
        (psbt == before, verify(&psbt).is_ok())
    };
    assert_eq!(
        [[2, 3, 1, 0, 4], [3, 2, 1, 0, 4], [0, 1, 2, 3, 4]].map(&mut arrange),
        [(true, true), (false, false), (false, true)]
    );
    assert_found(psbt, &spent);
}

#[test]
fn outputs_that_share_a_scan_key_are_put_where_both_orders_agree() {
    let (mut psbt, spent) = paying(&["wpkh(A)"]);
    (0..)
        .zip(&mut psbt.unsigned_tx.output)
        .for_each(|(i, output)| output.value = bitcoin::Amount::from_sat(16_000 + i));
    let before = psbt.clone();
    add_shares(&mut psbt, &account('A'), &[1; 32]).unwrap();
    compute_outputs(&mut psbt).unwrap();
    for (place, old) in [0, 3, 4, 2, 1, 5].into_iter().enumerate() {
        assert_eq!(psbt.outputs[place], before.outputs[old]);
        assert_eq!(psbt.unsigned_tx.output[place].value, before.unsigned_tx.output[old].value);
    }
    // The validator numbers them as they stand.
    let coin = (psbt.unsigned_tx.input[0].previous_output, &spent[0], &secret('A'));
    let scripts =
        fastk1_bitcoin::silent_payment_scripts(&[coin], &[2, 3, 1, 0, 4].map(|i| addresses()[i])).unwrap();
    assert!(psbt.unsigned_tx.output[1..].iter().map(|output| &output.script_pubkey).eq(&scripts));
    assert_found(psbt, &spent);
}

#[test]
fn a_missing_or_bad_share_or_proof_stops_the_payment() {
    let missing = bip352::Error::MissingShare { input: 1, recipient: 5 };
    assert_stopped(&TWO, |psbt| _ = psbt.inputs[1].unknown.remove(&field(0x1d)), missing);
    for (templates, input, [share, proof]) in
        [(&TWO[..], Some(1), [0x1d, 0x1e]), (&TWO[..1], None, [0x07, 0x08])]
    {
        let stopped = |kind, change: fn(&mut Vec<u8>), error: PaymentError| {
            let change = |psbt: &mut Psbt| {
                let map = if input.is_some() { &mut psbt.inputs[1].unknown } else { &mut psbt.unknown };
                change(map.get_mut(&field(kind)).unwrap());
                map.retain(|_, value| !value.is_empty());
            };
            assert_stopped(templates, change, error);
        };
        let invalid = PaymentError::Bip352(bip352::Error::InvalidProof(input));
        stopped(proof, Vec::clear, PaymentError::MissingProof(input));
        stopped(proof, |bytes| bytes[40] ^= 1, invalid);
        stopped(share, |bytes| bytes[0] ^= 1, invalid);
        stopped(proof, |bytes| bytes.push(0), PaymentError::MalformedShare(input));
        stopped(share, |bytes| bytes.truncate(32), PaymentError::MalformedShare(input));
    }
}

#[test]
fn a_change_after_the_scripts_are_computed_stops_the_payment() {
    let swap = |psbt: &mut Psbt| psbt.unsigned_tx.output.swap(1, 5);
    assert_stopped(&TWO, swap, PaymentError::WrongScript(5));
    let drop_input = |psbt: &mut Psbt| _ = (psbt.inputs.pop(), psbt.unsigned_tx.input.pop());
    assert_stopped(&TWO, drop_input, PaymentError::WrongScript(5));
    let reopen = |psbt: &mut Psbt| _ = psbt.unknown.insert(Key { type_value: 6, key: vec![] }, vec![1]);
    assert_stopped(&TWO, reopen, PaymentError::Modifiable);
    let cut = |psbt: &mut Psbt| psbt.outputs[2].unknown.values_mut().for_each(|keys| keys.truncate(65));
    assert_stopped(&TWO, cut, PaymentError::MalformedRecipient(2));
    let label =
        |psbt: &mut Psbt| _ = psbt.outputs[0].unknown.insert(Key { type_value: 10, key: vec![] }, vec![0; 4]);
    assert_stopped(&TWO, label, PaymentError::MalformedRecipient(0));
    let open = |psbt: &mut Psbt| psbt.inputs[1].sighash_type = Some(PsbtSighashType::from_u32(0x81));
    assert_stopped(&TWO, open, Error::SighashType { input: 1, value: 0x81 });
}

#[test]
fn no_claim_about_an_input_is_taken_on_trust() {
    // C proves a share for a key of its own, and lists that key for B's input.
    let substitute = |psbt: &mut Psbt| {
        psbt.inputs[1].bip32_derivation =
            [(secret('C').public_key().to_bitcoin(), Default::default())].into();
        let share =
            EcdhShare::of_input(InputKey::Compressed(&secret('C')), &addresses()[4].scan_key(), &[0; 32]);
        insert_share(psbt, Some(1), &share.unwrap()).unwrap();
    };
    assert_stopped(&TWO, substitute, PaymentError::MissingKey(1));
    let claim_h = |psbt: &mut Psbt| {
        psbt.inputs[1].tap_internal_key =
            bitcoin::XOnlyPublicKey::from_slice(&fastk1_taproot::UNSPENDABLE_KEY).ok();
        psbt.inputs[1].unknown.clear();
    };
    let (psbt, _) = &mut ready(&["wpkh(A)", "tr(B)"]);
    claim_h(psbt);
    assert!(matches!(
        verify(psbt),
        Err(Error::SilentPayment(PaymentError::Bip352(bip352::Error::MissingShare { input: 1, .. })))
    ));
    let hide = |psbt: &mut Psbt| psbt.inputs[1].redeem_script = None;
    assert_stopped(&["wpkh(A)", "sh(wpkh(B))"], hide, Error::MissingScript(1));
    let future = |psbt: &mut Psbt| {
        psbt.inputs[1].non_witness_utxo = None;
        psbt.inputs[1].witness_utxo.as_mut().unwrap().script_pubkey = ScriptBuf::from(vec![0x52, 2, 0, 0]);
    };
    assert_stopped(&TWO, future, bip352::Error::FutureSegwitInput(1));
}

#[test]
fn only_a_taproot_signer_does_without_the_other_inputs_previous_transactions() {
    for (own, expected) in
        [("tr(A)", Ok(vec![0])), ("wpkh(A)", Err(Error::MissingPreviousTransaction(1).into()))]
    {
        let (mut psbt, _) = ready(&[own, "wpkh(B)"]);
        psbt.inputs[1].non_witness_utxo = None;
        assert_eq!(sign_psbt(&mut psbt, &master('A'), &SignOptions::new()), expected);
        assert!(psbt.inputs[0].tap_key_sig.is_none_or(|signature| signature.to_vec()[64] == 1));
    }
}
