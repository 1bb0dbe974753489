//! Two signers make one silent payment through a PSBT (BIP-375). The recipient finds it, and spends it.

mod consensus;

use bitcoin::{CompressedPublicKey, ScriptBuf, Witness, secp256k1::Secp256k1};
use fastk1_bip352::{EligibleInputs, Input, Network, Row, Scanner};
use fastk1_bitcoin::{SecretKey, SignOptions, ToBitcoin, bip375_v0_1 as bip375, sign_psbt};
use miniscript::psbt::PsbtExt;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    // Real keys and entropy are random.
    let (key, entropy) = (|byte| SecretKey::from_bytes(&[byte; 32]), [9; 32]);
    let (payers, spend_key) = ([key(1)?, key(2)?], key(3)?);
    let scanner = Scanner::new(key(4)?, spend_key.public_key());

    let script = |key: &SecretKey| {
        ScriptBuf::new_p2wpkh(&CompressedPublicKey(key.public_key().to_bitcoin()).wpubkey_hash())
    };
    let coins = payers.each_ref().map(script);
    let (mut psbt, spent) = consensus::spending(&coins, &[ScriptBuf::new()]);
    bip375::set_recipient(&mut psbt, 0, &scanner.address(Network::Mainnet))?;

    // In a first round each payer adds a share; in a second each checks the other's proof, and signs.
    for payer in &payers {
        psbt = bip375::deserialize(&bip375::serialize(&psbt)?)?;
        bip375::add_shares(&mut psbt, payer, &entropy)?;
    }
    bip375::compute_outputs(&mut psbt)?;
    for payer in &payers {
        psbt = bip375::deserialize(&bip375::serialize(&psbt)?)?;
        sign_psbt(&mut psbt, payer, &SignOptions::new())?;
    }
    bip375::verify(&psbt)?;
    psbt.finalize_mut(&Secp256k1::verification_only()).map_err(|errors| format!("{errors:?}"))?;
    let tx = psbt.extract_tx()?;
    consensus::verify(&tx, &spent)?;

    // The recipient sees only the transaction and the outputs that it spends.
    let raw = bitcoin::consensus::serialize(&tx);
    let seen = fastk1_tx::Transaction::from_bytes(&raw)?;
    let witnesses = Vec::from_iter(seen.inputs().map(|input| Vec::from_iter(input.witness())));
    let inputs = seen.inputs().zip(&witnesses).zip(&coins).map(|((input, witness), coin)| Input {
        outpoint: *input.outpoint(),
        script_sig: input.script_sig(),
        witness,
        prevout_script: coin.as_bytes(),
    });
    let outputs = Vec::from_iter(seen.outputs().filter_map(|output| output.taproot_key().copied()));
    let payments = scanner.scan(&[Row { tweak: EligibleInputs::new(inputs)?.tweak()?, outputs: &outputs }]);
    let pair = payments.first().ok_or("the payment was not found")?.keypair(&spend_key)?;

    let (mut onward, spent) = consensus::spending(&[tx.output[0].script_pubkey.clone()], &coins[..1]);
    sign_psbt(&mut onward, pair.secret_key(), &SignOptions::new().entropy(&entropy))?;
    onward.inputs[0].final_script_witness =
        onward.inputs[0].tap_key_sig.as_ref().map(Witness::p2tr_key_spend);
    consensus::verify(&onward.extract_tx()?, &spent)?;
    println!("{} pays the address, and the payment can be spent", seen.txid());
    Ok(())
}

#[test]
fn the_payment_is_found_and_spent() {
    main().unwrap();
}
