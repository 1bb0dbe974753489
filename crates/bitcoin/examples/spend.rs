//! From a mnemonic to a transaction that spends a SegWit coin and a Taproot coin, which Bitcoin Core's script
//! interpreter accepts.

mod consensus;

use bitcoin::key::TweakedPublicKey;
use bitcoin::{Address, CompressedPublicKey, Network, Psbt, Witness};
use fastk1_bip32::{DerivationPath, Mnemonic};
use fastk1_bitcoin::{SignOptions, ToBitcoin, Xpriv, sign_psbt};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    // The mnemonic of the BIPs' vectors: never send it real money.
    let mnemonic: Mnemonic = ("abandon ".repeat(11) + "about").parse()?;
    let master = Xpriv::from_seed(mnemonic.to_seed("").as_bytes())?;
    let origin = |path: &DerivationPath| (master.fingerprint().to_bitcoin(), path.to_bitcoin());

    let segwit_path: DerivationPath = "m/84'/0'/0'/0/0".parse()?;
    let segwit_key = master.derive(&segwit_path)?.public_key().to_bitcoin();
    let segwit = Address::p2wpkh(&CompressedPublicKey(segwit_key), Network::Bitcoin);
    assert_eq!(segwit.to_string(), "bc1qcr8te4kr609gcawutmrza0j4xv80jy8z306fyu");

    let taproot_path: DerivationPath = "m/86'/0'/0'/0/0".parse()?;
    let internal = master.derive(&taproot_path)?.public_key().x_only().0;
    let output_key = fastk1_taproot::output_key(&internal, None)?.0.to_bitcoin();
    let taproot =
        Address::p2tr_tweaked(TweakedPublicKey::dangerous_assume_tweaked(output_key), Network::Bitcoin);
    assert_eq!(taproot.to_string(), "bc1p5cyxnuxmeuwuvkwfem96lqzszd02n6xdcjrs20cac6yqjjwudpxqkedrcr");

    // A watch-only wallet makes the PSBT, and says where each key is.
    let coins = [segwit.script_pubkey(), taproot.script_pubkey()];
    let (mut psbt, spent) = consensus::spending(&coins, &coins[1..]);
    psbt.inputs[0].bip32_derivation.insert(segwit_key, origin(&segwit_path));
    psbt.inputs[1].tap_key_origins.insert(internal.to_bitcoin(), (vec![], origin(&taproot_path)));
    let file = psbt.serialize();

    // The signer reads it and signs. A real one also passes `SignOptions::entropy`.
    let mut psbt = Psbt::deserialize(&file)?;
    assert_eq!(sign_psbt(&mut psbt, &master, &SignOptions::new())?, [0, 1]);
    println!("the fee is {}", psbt.fee()?);

    let (_, ecdsa) = psbt.inputs[0].partial_sigs.pop_first().ok_or("input 0 is not signed")?;
    let schnorr = psbt.inputs[1].tap_key_sig.ok_or("input 1 is not signed")?;
    psbt.inputs[0].final_script_witness = Some(Witness::p2wpkh(&ecdsa, &segwit_key));
    psbt.inputs[1].final_script_witness = Some(Witness::p2tr_key_spend(&schnorr));
    let tx = psbt.extract_tx()?;
    consensus::verify(&tx, &spent)?;
    println!("{}", bitcoin::consensus::encode::serialize_hex(&tx));
    Ok(())
}

#[test]
fn bitcoin_core_accepts_the_spend() {
    main().unwrap();
}
