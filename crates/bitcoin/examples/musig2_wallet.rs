//! Two signers share a `tr(musig(…)/<0;1>/*)` wallet. Each works on a PSBT of their own, and a coordinator that holds no
//! secret merges them into a spend that looks like one person's.

mod consensus;

use bitcoin::{Psbt, secp256k1::Secp256k1};
use fastk1_bitcoin::descriptor::Multipath;
use fastk1_bitcoin::format::{self, FormatError, Version};
use fastk1_bitcoin::{Coin, SignOptions, Xpriv, musig2, update_input, update_output};
use miniscript::psbt::PsbtExt;
use std::error::Error;

/// What the other side reads.
fn send(psbt: &Psbt) -> Result<Psbt, FormatError> {
    Ok(format::deserialize(&format::serialize(psbt, Version::V0)?)?.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    // Real seeds are random.
    let masters = [Xpriv::from_seed(&[1; 32])?, Xpriv::from_seed(&[2; 32])?];
    let path: fastk1_bip32::DerivationPath = "m/87h/0h/0h".parse()?;
    let key = |master: &Xpriv| {
        master.derive(&path).map(|account| format!("[{}/87h/0h/0h]{}", master.fingerprint(), account.xpub()))
    };
    let text = format!("tr(musig({},{})/<0;1>/*)", key(&masters[0])?, key(&masters[1])?);
    let wallet = Multipath::parse(&Coin::BTC, &text)?;
    let [receiving, change] = wallet.branches() else { return Err("the wallet has two branches".into()) };

    // The coordinator spends two coins, with change.
    let (coins, change) = ([receiving.output(0)?, change.output(4)?], change.output(5)?);
    let payee = bitcoin::ScriptBuf::new_p2wpkh(&"751e76e8199196d454941c45d1b3a323f1433bd6".parse()?);
    let scripts = coins.each_ref().map(|coin| coin.script_pubkey.clone().into());
    let (mut psbt, spent) = consensus::spending(&scripts, &[payee, change.script_pubkey.clone().into()]);
    for (index, coin) in coins.iter().enumerate() {
        update_input(&mut psbt, index, coin)?;
    }
    update_output(&mut psbt, 1, &change)?;

    // In the first round each signer adds nonces, and keeps their secrets in memory.
    let (options, mut secrets) = (SignOptions::new(), Vec::new());
    for (master, mut copy) in masters.iter().zip([send(&psbt)?, send(&psbt)?]) {
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy)?;
        secrets.push(musig2::add_nonces(&mut copy, master, &options, &mut entropy)?);
        psbt.combine(send(&copy)?)?;
    }

    // In the second each has both nonces, approves the outputs and the fee, and signs.
    for ((master, nonces), mut copy) in masters.iter().zip(&mut secrets).zip([send(&psbt)?, send(&psbt)?]) {
        assert_eq!(copy.fee()?.to_sat(), 2000);
        assert_eq!(musig2::sign(&mut copy, master, &options, nonces)?, [0, 1]);
        psbt.combine(send(&copy)?)?;
    }

    musig2::aggregate(&mut psbt, &options)?;
    psbt.finalize_mut(&Secp256k1::verification_only()).map_err(|errors| format!("{errors:?}"))?;
    let tx = psbt.extract_tx()?;
    consensus::verify(&tx, &spent)?;
    println!("{} spends from {}", tx.compute_txid(), receiving.address(0)?);
    Ok(())
}

#[test]
fn the_shared_wallet_is_spent() {
    main().unwrap();
}
