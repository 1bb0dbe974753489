//! MuSig2 sessions, honest and not.

use crate::wallet::{assert_spends, master, psbt, secret};
use bitcoin::psbt::{PsbtSighashType, raw::Key};
use bitcoin::{Amount, NetworkKind, Psbt, TapLeafHash, TxOut};
use fastk1_bip32::{ChildNumber, Fingerprint};
use fastk1_bitcoin::musig2::{MuSig2Error::*, *};
use fastk1_bitcoin::*;
use fastk1_musig2::{AggregateKey, synthetic_xpub};
use fastk1_testkit::hex;

fn key(name: char) -> PublicKey {
    secret(name).public_key()
}

fn aggregate_of(names: &str) -> PublicKey {
    AggregateKey::new(Vec::from_iter(names.chars().map(key))).unwrap().public_key()
}

/// In each descriptor, `M` aggregates the keys of `names`, and `N` is the child of that at 1/2.
fn shared(templates: &[&str], names: &str) -> (Psbt, Vec<TxOut>) {
    let root = aggregate_of(names);
    let path = [1, 2].map(|step| ChildNumber::normal(step).unwrap());
    let child = synthetic_xpub(root).derive(&path).unwrap().public_key();
    let child = format!("[{}/1/2]{}", Fingerprint::of(&root), hex::encode(child.to_bytes()));
    let expand = |template: &&str| template.replace('M', &hex::encode(root.to_bytes())).replace('N', &child);
    let templates = Vec::from_iter(templates.iter().map(expand));
    let (mut psbt, spent) = psbt(&Vec::from_iter(templates.iter().map(String::as_str)), 1);
    let origins = crate::wallet::psbt(&["tr(A,{pk(B),pk(C)})"], 1).0.inputs.remove(0).tap_key_origins;
    for input in &mut psbt.inputs {
        add_input_participants(input, &Vec::from_iter(names.chars().map(key))).unwrap();
        origins
            .iter()
            .for_each(|(key, origin)| _ = input.tap_key_origins.entry(*key).or_insert(origin.clone()));
    }
    (psbt, spent)
}

fn first_round<const N: usize>(
    psbt: &mut Psbt,
    names: [char; N],
    options: &SignOptions,
) -> [SecretNonces; N] {
    names.map(|name| add_nonces(psbt, &master(name), options, &mut [1; 32]).unwrap())
}

pub fn both_rounds(psbt: &mut Psbt, options: &SignOptions) -> Vec<usize> {
    for (name, mut nonces) in ['A', 'B'].into_iter().zip(first_round(psbt, ['A', 'B'], options)) {
        let before = nonces.len();
        sign(psbt, &master(name), options, &mut nonces).unwrap();
        assert!(nonces.len() < before);
    }
    aggregate(psbt, options).unwrap()
}

/// A's second round must fail, and leave the PSBT and the nonces as they were.
#[track_caller]
fn refusal(mut psbt: Psbt, options: &SignOptions, nonces: &mut SecretNonces) -> Error {
    let before = (psbt.clone(), nonces.len());
    let error = sign(&mut psbt, &master('A'), options, nonces).unwrap_err();
    assert_eq!((psbt, nonces.len()), before);
    error
}

/// The keys of an input's fields of one type that are this participant's.
fn fields(psbt: &Psbt, input: usize, kind: u8, name: char) -> Vec<Key> {
    let is_own = |field: &&Key| field.type_value == kind && field.key.starts_with(&key(name).to_bytes());
    psbt.inputs[input].unknown.keys().filter(is_own).cloned().collect()
}

#[test]
fn every_path_is_spent_with_and_without_derivation_and_no_nonce_repeats() {
    let templates = [
        "tr(M)",
        "tr(N)",
        "tr(N,pk(C))",
        "tr(H,pk(M))",
        "tr(C,{pk(N),{pk(M),pk(M)}})",
        "tr(H,multi_a(2,M,N))",
    ];
    // A key may repeat, and the order is the list's.
    for names in ["AB", "BA", "ABA"] {
        let (mut psbt, spent) = shared(&templates, names);
        assert_eq!(both_rounds(&mut psbt, &SignOptions::new()), [0, 1, 2, 3, 4, 5]);
        let nonces =
            psbt.inputs.iter().flat_map(|input| &input.unknown).filter(|(key, _)| key.type_value == 0x1b);
        let halves = std::collections::BTreeSet::from_iter(nonces.flat_map(|(_, nonce)| nonce.chunks(33)));
        assert_eq!(halves.len(), 8 * 2 * 2);
        assert_spends(psbt, &spent);
    }
}

#[test]
fn a_global_xpub_gives_the_chain_code() {
    let xpub = Xpub::from_parts(aggregate_of("AB"), &[7; 32]);
    let child = hex::encode(xpub.child(3.into()).unwrap().public_key().to_bytes());
    let (mut psbt, spent) = shared(&[&format!("tr([{}/3]{child})", xpub.fingerprint())], "AB");
    let refused = add_nonces(&mut psbt, &master('A'), &SignOptions::new(), &mut [1; 32]);
    assert_eq!(refused.unwrap_err(), UnusedAggregate(0).into());
    psbt.xpub.insert(xpub.to_bitcoin_on(NetworkKind::Main), Default::default());
    both_rounds(&mut psbt, &SignOptions::new());
    assert_spends(psbt, &spent);
}

#[test]
fn only_the_chosen_paths_are_signed() {
    use TaprootPaths::*;
    let (unsigned, spent) = shared(&["tr(M,{pk(M),pk(N)})"], "AB");
    let (script, version) = unsigned.inputs[0].tap_scripts.values().next().unwrap();
    let one = Only(vec![TapLeafHash::from_script(script, *version)]);
    for (paths, expected) in [(All, (true, 2)), (KeyPath, (true, 0)), (Leaves, (false, 2)), (one, (false, 1))]
    {
        let mut psbt = unsigned.clone();
        both_rounds(&mut psbt, &SignOptions::new().taproot_paths(paths));
        assert_eq!((psbt.inputs[0].tap_key_sig.is_some(), psbt.inputs[0].tap_script_sigs.len()), expected);
        assert_spends(psbt, &spent);
    }
}

#[test]
fn a_leaf_is_spent_while_the_key_path_waits_for_an_absent_signer() {
    let (leaf, options) = (hex::encode(aggregate_of("AB").to_bytes()), SignOptions::new());
    let (mut psbt, spent) = shared(&[&format!("tr(M,pk({leaf}))")], "ABC");
    add_input_participants(&mut psbt.inputs[0], &[key('A'), key('B')]).unwrap();
    let [mut a] = first_round(&mut psbt, ['A'], &options);
    let error = refusal(psbt.clone(), &options, &mut a);
    assert_eq!(error, MissingNonce(0, key('B')).into());
    assert!(error.to_string().ends_with(&hex::encode(key('B').to_bytes())));
    let [mut b] = first_round(&mut psbt, ['B'], &options);
    assert_eq!(sign(&mut psbt, &master('A'), &options, &mut a), Ok(vec![0]));
    assert!(matches!(aggregate(&mut psbt, &options), Err(Error::MuSig2(MissingPartialSignature(0, _)))));
    assert_eq!((sign(&mut psbt, &master('B'), &options, &mut b), a.len(), b.len()), (Ok(vec![0]), 1, 1));
    let progress =
        check(&psbt, &options).unwrap().into_iter().map(|it| (it.leaf.is_some(), it.missing_nonces));
    assert!(progress.eq([(false, vec![key('C')]), (true, vec![])]));
    assert_eq!(aggregate(&mut psbt, &options), Ok(vec![0]));
    assert_spends(psbt, &spent);
}

#[test]
fn a_nonce_signs_once_and_a_restart_begins_again() {
    let ((mut psbt, spent), options) = (shared(&["tr(M)"], "AB"), SignOptions::new());
    let [mut a] = first_round(&mut psbt, ['A'], &options);
    let mut replay = psbt.clone();
    let [_, again] = first_round(&mut psbt, ['B', 'A'], &options);
    assert!(again.is_empty() && psbt.inputs[0].unknown.len() == 3);
    assert_eq!(sign(&mut psbt, &master('A'), &options, &mut a), Ok(vec![0]));
    assert_eq!(sign(&mut psbt, &master('A'), &options, &mut a), Ok(vec![]));
    // B asks for a second answer, to another nonce of its own.
    drop(add_nonces(&mut replay, &master('B'), &options, &mut [2; 32]).unwrap());
    assert_eq!(refusal(replay, &options, &mut a), UnknownNonce(0, key('A')).into());
    restart(&mut psbt);
    both_rounds(&mut psbt, &options);
    assert_spends(psbt, &spent);
}

#[test]
fn a_nonce_serves_no_other_transaction_amount_type_input_or_leaf() {
    let options = SignOptions::new().allow_sighash(SighashType::ALL_ANYONECANPAY);
    let (mut psbt, _) = shared(&["tr(M,{pk(M),pk(N)})", "tr(M,{pk(M),pk(N)})"], "AB");
    for input in &mut psbt.inputs {
        (input.sighash_type, input.non_witness_utxo) = (Some(PsbtSighashType::from_u32(0x81)), None);
    }
    let [mut a, _] = first_round(&mut psbt, ['A', 'B'], &options);
    let own = fields(&psbt, 0, 0x1b, 'A');
    let moved = |psbt: &mut Psbt, input: usize, from: usize, to: usize| {
        let nonce = psbt.inputs[input].unknown[&own[from]].clone();
        psbt.inputs[0].unknown.insert(own[to].clone(), nonce);
    };
    let changes: [&dyn Fn(&mut Psbt); 7] = [
        &|psbt| psbt.unsigned_tx.output[0].value = Amount::ONE_SAT,
        // The first input's digest stays the same.
        &|psbt| psbt.unsigned_tx.input[1].previous_output.vout = 7,
        &|psbt| psbt.inputs[0].witness_utxo.as_mut().unwrap().value = Amount::ONE_BTC,
        &|psbt| psbt.inputs[0].sighash_type = None,
        &|psbt| moved(psbt, 1, 0, 0),
        &|psbt| moved(psbt, 0, 0, 1),
        &|psbt| moved(psbt, 0, 1, 2),
    ];
    for change in changes {
        let mut psbt = psbt.clone();
        change(&mut psbt);
        assert_eq!(refusal(psbt, &options, &mut a), UnknownNonce(0, key('A')).into());
    }
    assert_eq!(
        sign(&mut psbt.clone(), &master('B'), &options, &mut a),
        Err(UnknownNonce(0, key('B')).into())
    );
    assert_eq!(sign(&mut psbt, &master('A'), &options, &mut a), Ok(vec![0, 1]));
}

#[test]
fn entropy_is_used_up() {
    let ((unsigned, _), mut entropy) = (shared(&["tr(M)"], "AB"), [1; 32]);
    let mut add =
        |psbt: &mut Psbt| add_nonces(psbt, &master('A'), &SignOptions::new(), &mut entropy).map(drop);
    let mut psbt = unsigned.clone();
    assert_eq!(add(&mut unsigned.clone()), Ok(()));
    assert_eq!((add(&mut psbt), psbt), (Err(fastk1_musig2::Error::ZeroEntropy.into()), unsigned));
}

#[test]
fn both_rounds_refuse_what_a_lone_signer_does() {
    let ((unsigned, _), options) = (shared(&["tr(M)", "tr(H,pk(N))"], "AB"), SignOptions::new());
    let mut begun = unsigned.clone();
    let [mut a, _] = first_round(&mut begun, ['A', 'B'], &options);
    let mut refused = |change: fn(&mut Psbt), error: Error| {
        let (mut first, mut second) = (unsigned.clone(), begun.clone());
        [&mut first, &mut second].into_iter().for_each(change);
        assert_eq!(add_nonces(&mut first, &master('A'), &options, &mut [1; 32]).unwrap_err(), error);
        assert_eq!((refusal(second, &options, &mut a), first.inputs[0].unknown.len()), (error, 1));
    };
    let none = |psbt: &mut Psbt| psbt.inputs[1].sighash_type = Some(PsbtSighashType::from_u32(2));
    refused(none, Error::SighashType { input: 1, value: 2 });
    refused(|psbt| psbt.inputs[1] = Default::default(), Error::MissingUtxo(1));
    refused(
        |psbt| psbt.inputs[1].witness_utxo.as_mut().unwrap().value = Amount::ONE_SAT,
        Error::UtxoMismatch(1),
    );
    refused(|psbt| psbt.unsigned_tx.output[0].script_pubkey = Default::default(), Error::EmptyScript(0));
    refused(|psbt| psbt.inputs[0].tap_merkle_root = psbt.inputs[1].tap_merkle_root, Error::ScriptMismatch(0));
    refused(
        |psbt| psbt.inputs[1].tap_scripts.values_mut().for_each(|it| it.0.push_slice([1])),
        Error::ScriptMismatch(1),
    );
    let reorder = |psbt: &mut Psbt| psbt.inputs[1].unknown.values_mut().next().unwrap().rotate_left(33);
    refused(reorder, WrongAggregate(1).into());
}

#[test]
fn a_bad_partial_signature_names_its_signer() {
    let ((mut psbt, _), options) = (shared(&["tr(M)", "tr(N)"], "AB"), SignOptions::new());
    both_rounds(&mut psbt, &options);
    psbt.inputs.iter_mut().for_each(|input| input.tap_key_sig = None);
    for name in ['A', 'B'] {
        let (mut psbt, field) = (psbt.clone(), &fields(&psbt, 1, 0x1c, name)[0]);
        psbt.inputs[1].unknown.get_mut(field).unwrap()[31] ^= 1;
        let error = InvalidPartialSignature(1, key(name)).into();
        assert_eq!(
            (check(&psbt, &options).unwrap_err(), aggregate(&mut psbt, &options)),
            (error, Err(error))
        );
        assert!(psbt.inputs[0].tap_key_sig.is_none());
        psbt.inputs[1].unknown.insert(field.clone(), vec![0xff; 32]);
        assert_eq!(check(&psbt, &options), Err(MalformedValue(Field::PartialSignature(1)).into()));
    }
}

#[test]
fn a_lone_signer_says_that_the_input_is_shared_and_a_partial_signature_closes_the_psbt() {
    let ((mut psbt, _), options, flags) =
        (shared(&["tr(N)"], "AB"), SignOptions::new(), Key { type_value: 6, key: vec![] });
    psbt.unknown.insert(flags.clone(), vec![3]);
    assert_eq!(sign_psbt(&mut psbt, &master('A'), &options), Ok(vec![]));
    assert_eq!(passed_over(&psbt, &master('A'), &options), Ok(vec![(0, Reason::MuSig2)]));
    let [mut a, _, c] = first_round(&mut psbt, ['A', 'B', 'C'], &options);
    assert!(c.is_empty() && psbt.unknown[&flags] == [3]);
    sign(&mut psbt, &master('A'), &options, &mut a).unwrap();
    assert_eq!(psbt.unknown[&flags], [0]);
}

#[test]
fn many_participants_times_many_children_are_refused() {
    let mut keys = vec![key('B'); 1024];
    keys[0] = key('A');
    let xpub = synthetic_xpub(AggregateKey::new(&keys).unwrap().public_key());
    let child = |step: u32| {
        let key = xpub.child(step.into()).unwrap().public_key();
        format!(",[{}/{step}]{}", xpub.fingerprint(), hex::encode(key.to_bytes()))
    };
    let template = format!("tr(H,multi_a(1{}))", String::from_iter((0..128).map(child)));
    let ((mut psbt, _), options) = (psbt(&[&template, &template, &template], 1), SignOptions::new());
    for input in &mut psbt.inputs {
        add_input_participants(input, &keys).unwrap();
    }
    assert_eq!(check(&psbt, &options).err(), Some(TooLarge(2).into()));
    assert_eq!(add_nonces(&mut psbt, &secret('A'), &options, &mut [1; 32]).err(), Some(TooLarge(2).into()));
    psbt.inputs[2].unknown.clear();
    assert_eq!(check(&psbt, &options).unwrap().len(), 256);
}
