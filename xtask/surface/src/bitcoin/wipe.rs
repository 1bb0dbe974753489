//! Shares and signatures in a PSBT. Its maps hold pointers and public results, so they are searched but not compared.

use crate::wipe::{Case, Probe};
use fastk1_bip32::{ChildNumber, Xpriv};
use fastk1_bip352::Network;
use fastk1_bitcoin::bip375_v0_1::{Address, add_shares, set_recipient};
use fastk1_bitcoin::bitcoin::{
    Amount, OutPoint, Psbt, ScriptBuf, Transaction, TxIn, TxOut, absolute, transaction,
};
use fastk1_bitcoin::{Account, SecretKey, SecretKeys, SignOptions, ToBitcoin, ToFastk1, sign_psbt};
use fastk1_keys::Keypair;

#[derive(Clone, Copy)]
enum Input {
    Segwit,
    Taproot,
    /// Another wallet's.
    Foreign,
    /// One that takes no part in a silent payment.
    Ineligible,
}
use Input::*;

fn declare(probe: &mut Probe, key: &SecretKey) {
    [key, &key.negate()].iter().for_each(|key| probe.secret("key", key.to_bytes().as_bytes()));
}

/// An account, and a PSBT with these inputs.
fn spending(probe: &mut Probe, inputs: &[Input]) -> (Account, Psbt) {
    let output = |script: Vec<u8>| TxOut { value: Amount::ONE_BTC, script_pubkey: ScriptBuf::from(script) };
    let tx =
        Transaction {
            version: transaction::Version::TWO,
            lock_time: absolute::LockTime::ZERO,
            input: Vec::from_iter((0..inputs.len() as u32).map(|vout| TxIn {
                previous_output: OutPoint { vout, ..OutPoint::null() },
                ..TxIn::default()
            })),
            output: vec![output(vec![0x51])],
        };
    // It comes before the secrets, so that its empty fields hold none that this function left on the stack.
    let mut psbt = Psbt::from_unsigned_tx(tx).unwrap();
    let master = Xpriv::from_seed(&probe.draw("seed")).unwrap();
    declare(probe, master.secret_key());
    probe.secret("chain code", master.chain_code());
    for ((index, kind), map) in (0..).zip(inputs).zip(&mut psbt.inputs) {
        let step = ChildNumber::normal(index).unwrap();
        let pair = Keypair::new(master.child(step).unwrap().secret_key().clone());
        let tweaked = fastk1_taproot::tweak_keypair(&pair, None).unwrap();
        [&pair, &tweaked].iter().for_each(|pair| declare(probe, pair.secret_key()));
        map.witness_utxo = Some(output(match kind {
            Segwit => [&[0, 20][..], &fastk1_hash::hash160(&pair.public_key().to_bytes())].concat(),
            Taproot => [&[0x51, 32][..], &tweaked.public_key().x_only().0.to_bytes()].concat(),
            Foreign => [&[0, 20][..], &[7; 20]].concat(),
            Ineligible => vec![0x51],
        }));
        let origin = (master.fingerprint().to_bitcoin(), vec![index.into()].into());
        map.bip32_derivation.insert(pair.public_key().to_bitcoin(), origin);
    }
    (Account::derive(&master, &"m".parse().unwrap()).unwrap(), psbt)
}

/// Searches the PSBT itself.
fn dropped(probe: &mut Probe, psbt: Psbt) {
    let mut psbt = Some(Box::new(psbt));
    probe.search(|| psbt = None);
}

fn keys(probe: &mut Probe) {
    let (master, path) = (Xpriv::from_seed(&probe.draw("seed")).unwrap(), "m/1h".parse().unwrap());
    let accounts = [probe.search(|| Account::derive(&master, &path)).unwrap()];
    let origin = (master.fingerprint().to_bitcoin(), path.to_bitcoin());
    probe.search(|| accounts[0].secret_at(Some(&origin))).unwrap();
    probe.search(|| accounts[..].secret_at(Some(&origin))).unwrap();
    let key = probe.search(|| master.secret_at(Some(&origin))).unwrap();
    declare(probe, &key);
    let theirs = probe.watch(|| key.to_bitcoin());
    probe.watch(|| theirs.to_fastk1());
}

fn shares(probe: &mut Probe, inputs: &[Input]) {
    let ((account, mut psbt), entropy) = (spending(probe, inputs), probe.draw("entropy"));
    let recipient = SecretKey::from_bytes(&[7; 32]).unwrap().public_key();
    set_recipient(&mut psbt, 0, &Address::new(Network::Mainnet, recipient, recipient)).unwrap();
    assert_eq!(probe.search(|| add_shares(&mut psbt, &account, &entropy)).unwrap(), [0, 2]);
    dropped(probe, psbt);
}

fn signatures(probe: &mut Probe, inputs: &[Input]) {
    let (account, mut psbt) = spending(probe, inputs);
    let options = SignOptions::new().trust_witness_utxos().entropy(&probe.draw("entropy"));
    assert_eq!(probe.search(|| sign_psbt(&mut psbt, &account, &options)).unwrap(), [0, 2]);
    dropped(probe, psbt);
}

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("add_shares, with foreign inputs", |probe| shares(probe, &[Segwit, Foreign, Taproot, Foreign])),
    ("add_shares, with ineligible inputs", |probe| shares(probe, &[Taproot, Ineligible, Segwit, Ineligible])),
    ("the adapter's keys", keys),
    ("psbt signing", |probe| signatures(probe, &[Segwit, Foreign, Taproot, Ineligible])),
];

secret_types! {
    account: fastk1_bitcoin::Account;
}
