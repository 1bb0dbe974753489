//! fastk1 beside `miniscript` and BIP-158: two signers spend from a descriptor's script path, and a light client
//! finds the spend in a block's filter.

mod consensus;

use bitcoin::{Network, OutPoint, ScriptBuf, bip158::BlockFilter, hex::DisplayHex, secp256k1::Secp256k1};
use fastk1_bip32::DerivationPath;
use fastk1_bitcoin::{SignOptions, Xpriv, sign_psbt};
use miniscript::{Descriptor, DescriptorPublicKey, psbt::PsbtExt};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let masters = [Xpriv::from_seed(&[1; 32])?, Xpriv::from_seed(&[2; 32])?];
    let path: DerivationPath = "m/87'/0'/0'".parse()?;
    let key = |master: &Xpriv| -> Result<String, fastk1_bip32::Error> {
        Ok(format!("[{}/87'/0'/0']{}/0/*", master.fingerprint(), master.derive(&path)?.xpub()))
    };

    // Both may spend at once, or the first alone after a year.
    let (a, b, nobody) = (key(&masters[0])?, key(&masters[1])?, fastk1_taproot::UNSPENDABLE_KEY.as_hex());
    let text = format!("tr({nobody},{{multi_a(2,{a},{b}),and_v(v:pk({a}),older(52560))}})");
    let descriptor: Descriptor<DescriptorPublicKey> = text.parse()?;
    let (vault, next) = (descriptor.at_derivation_index(0)?, descriptor.at_derivation_index(1)?);
    let (mut psbt, spent) = consensus::spending(&[vault.script_pubkey()], &[next.script_pubkey()]);
    psbt.update_input_with_descriptor(0, &vault)?;

    // Each signs a copy of their own.
    let unsigned = psbt.clone();
    for master in &masters {
        let mut copy = unsigned.clone();
        assert_eq!(sign_psbt(&mut copy, master, &SignOptions::new())?, [0]);
        psbt.combine(copy)?;
    }
    psbt.finalize_mut(&Secp256k1::verification_only()).map_err(|errors| format!("{errors:?}"))?;
    let tx = psbt.extract_tx()?;
    consensus::verify(&tx, &spent)?;

    // A server makes the block's filter, and the wallet matches its scripts against it.
    let mut block = bitcoin::constants::genesis_block(Network::Regtest);
    block.txdata.push(tx);
    let filter = BlockFilter::new_script_filter(&block, |_: &OutPoint| Ok(spent[0].script_pubkey.clone()))?;
    let raw = bitcoin::consensus::serialize(&block);
    let hash = fastk1_tx::Block::from_bytes(&raw)?.header().hash().to_string().parse()?;
    let matches = |script: ScriptBuf| filter.match_any(&hash, [script.as_bytes()].into_iter());
    assert!(matches(vault.script_pubkey())? && matches(next.script_pubkey())?);
    assert!(!matches(descriptor.at_derivation_index(2)?.script_pubkey())?);
    println!("block {hash} spends from {}", vault.address(Network::Regtest)?);
    Ok(())
}

#[test]
fn the_vault_is_spent_and_the_filter_shows_it() {
    main().unwrap();
}
