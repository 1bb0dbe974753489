//! Bitcoin Core's verdict on a transaction, and coins for it to spend.

use bitcoin::{Amount, OutPoint, Psbt, ScriptBuf, Sequence, Transaction, TxIn, TxOut, absolute, transaction};
use bitcoinconsensus::Utxo;

/// Runs every input's scripts, with all consensus rules up to Taproot.
pub fn verify(tx: &Transaction, spent: &[TxOut]) -> Result<(), String> {
    let utxo = |output: &TxOut| Utxo {
        script_pubkey: output.script_pubkey.as_bytes().as_ptr(),
        script_pubkey_len: output.script_pubkey.len() as u32,
        value: output.value.to_sat() as i64,
    };
    let (raw, utxos) = (bitcoin::consensus::serialize(tx), Vec::from_iter(spent.iter().map(utxo)));
    spent.iter().enumerate().try_for_each(|(index, TxOut { value, script_pubkey })| {
        bitcoinconsensus::verify(script_pubkey.as_bytes(), value.to_sat(), &raw, Some(&utxos), index)
            .map_err(|error| format!("input {index} fails: {error:?}"))
    })
}

/// A PSBT that spends a made-up coin of 100,000 satoshis at each script, and those coins. Its outputs share the
/// money, less a fee.
pub fn spending(scripts: &[ScriptBuf], outputs: &[ScriptBuf]) -> (Psbt, Vec<TxOut>) {
    let pay = |scripts: &[ScriptBuf], satoshis| {
        let output =
            |script: &ScriptBuf| TxOut { value: Amount::from_sat(satoshis), script_pubkey: script.clone() };
        Vec::from_iter(scripts.iter().map(output))
    };
    let tx = |input, output| Transaction {
        version: transaction::Version::TWO,
        lock_time: absolute::LockTime::ZERO,
        input,
        output,
    };
    let funding = tx(vec![TxIn::default()], pay(scripts, 100_000));
    let input = |vout| TxIn {
        previous_output: OutPoint::new(funding.compute_txid(), vout),
        sequence: Sequence::ENABLE_RBF_NO_LOCKTIME,
        ..TxIn::default()
    };
    let share = 99_000 * scripts.len() as u64 / outputs.len() as u64;
    let unsigned = tx((0..scripts.len() as u32).map(input).collect(), pay(outputs, share));
    let mut psbt = Psbt::from_unsigned_tx(unsigned).expect("nothing is signed");
    for (input, coin) in psbt.inputs.iter_mut().zip(&funding.output) {
        input.non_witness_utxo = Some(funding.clone());
        input.witness_utxo = coin.script_pubkey.is_witness_program().then(|| coin.clone());
    }
    (psbt, funding.output)
}
