//! PSBTs that `miniscript` fills in and finalises.

use crate::consensus;
use bitcoin::{Psbt, ScriptBuf, Transaction, TxOut, secp256k1::Secp256k1};
use fastk1_bip32::DerivationPath;
use fastk1_bip352::{EligibleInputs, Input, Payment, Row, Scanner};
use fastk1_bitcoin::{SecretKey, Xpriv};
use fastk1_testkit::hex;
use miniscript::{DefiniteDescriptorKey, Descriptor, psbt::PsbtExt};

/// The master key of signer `A`, `B` or `C`.
pub fn master(name: char) -> Xpriv {
    Xpriv::from_seed(&[name as u8; 32]).unwrap()
}

/// The account of a signer's that the descriptors use.
pub fn account(name: char) -> fastk1_bitcoin::Account {
    fastk1_bitcoin::Account::derive(&master(name), &"m/7'".parse().unwrap()).unwrap()
}

/// The key of a signer's that the descriptors use.
pub fn secret(name: char) -> SecretKey {
    master(name).derive(&"m/7'/0/5".parse::<DerivationPath>().unwrap()).unwrap().secret_key().clone()
}

/// Writes out a descriptor in which `A`, `B` and `C` are derived keys, `U` is A's uncompressed, and `H` is nobody's.
pub fn expand(template: &str) -> String {
    let expand = |name| match name {
        'A'..='C' => {
            let account = master(name).derive(&"m/7'".parse::<DerivationPath>().unwrap()).unwrap();
            format!("[{}/7']{}/0/5", master(name).fingerprint(), account.xpub())
        }
        'U' => hex::encode(secret('A').public_key().to_uncompressed()),
        'H' => hex::encode(fastk1_taproot::UNSPENDABLE_KEY),
        other => other.into(),
    };
    template.chars().map(expand).collect()
}

/// A PSBT with an input for each descriptor, and the outputs that they spend.
pub fn psbt(templates: &[&str], outputs: usize) -> (Psbt, Vec<TxOut>) {
    let descriptors: Vec<Descriptor<DefiniteDescriptorKey>> =
        templates.iter().map(|template| expand(template).parse().unwrap()).collect();
    let scripts = Vec::from_iter(descriptors.iter().map(Descriptor::script_pubkey));
    let (mut psbt, spent) = consensus::spending(&scripts, &vec![ScriptBuf::from(vec![0x51]); outputs]);
    for (index, descriptor) in descriptors.iter().enumerate() {
        psbt.inputs[index].witness_utxo =
            descriptor.desc_type().segwit_version().map(|_| spent[index].clone());
        psbt.update_input_with_descriptor(index, descriptor).unwrap();
    }
    (psbt, spent)
}

/// Finalises, and has Bitcoin Core verify.
#[track_caller]
pub fn assert_spends(mut psbt: Psbt, spent: &[TxOut]) -> Transaction {
    psbt.finalize_mut(&Secp256k1::verification_only()).unwrap();
    let tx = psbt.extract_tx().unwrap();
    consensus::verify(&tx, spent).unwrap();
    tx
}

/// A wallet for silent payments.
pub fn scanner(byte: u8) -> Scanner {
    let key = |byte| SecretKey::from_bytes(&[byte; 32]).unwrap();
    Scanner::new(key(byte), key(byte + 1).public_key()).with_labels([1, 2])
}

/// What a wallet finds in a finished transaction.
pub fn found(scanner: &Scanner, tx: &Transaction, spent: &[TxOut]) -> Vec<Payment> {
    let witnesses = Vec::from_iter(tx.input.iter().map(|input| input.witness.to_vec()));
    let inputs = tx.input.iter().zip(&witnesses).zip(spent).map(|((input, witness), spent)| Input {
        outpoint: bitcoin::consensus::serialize(&input.previous_output).try_into().unwrap(),
        script_sig: input.script_sig.as_bytes(),
        witness,
        prevout_script: spent.script_pubkey.as_bytes(),
    });
    let tweak = EligibleInputs::new(inputs).unwrap().tweak().unwrap();
    let outputs = tx.output.iter().filter_map(|output| output.script_pubkey.as_bytes().last_chunk().copied());
    scanner.scan(&[Row { tweak, outputs: &Vec::from_iter(outputs) }])
}
