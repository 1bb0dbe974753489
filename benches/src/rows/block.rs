//! Mainnet block 866342, from bytes. The sighashes and the choice of input keys are made beforehand.

use super::inputs::each;
use super::scan::{prefixes, scanner};
use anyhow::Result;
use fastk1::Backend;
use fastk1::bip352::EligibleInputs;
use fastk1::keys::PublicKey;
use fastk1_benches::{Side, Work};
use fastk1_queue::Queue;
use fastk1_testkit::block::{self, SignatureCheck};
use fastk1_testkit::libsecp::silent_payments::{self, benchmark};

/// A verdict for every single-key signature, by the consensus rule.
pub fn verify() -> Result<Option<Work>> {
    let Some(block) = block::load() else { return Ok(None) };
    let size = block.signatures.len();
    let mut queue = Queue::new();
    let ours = Side::slice(block.signatures.clone(), move |checks| verdicts(&mut queue, checks));
    let peer = Side::each(block.signatures, SignatureCheck::libsecp_verdict);
    Ok(Some(Work::batches(Backend::batch(), size, ours, peer, each(|&ours, &peer| ours && peer))))
}

fn verdicts(queue: &mut Queue, checks: &[SignatureCheck]) -> Vec<bool> {
    for check in checks {
        match (check.is_schnorr(), check.key[..].try_into(), check.signature[..].try_into()) {
            (true, Ok(key), Ok(signature)) => queue.push_schnorr(key, &check.sighash, signature),
            _ => queue.push_ecdsa_consensus(&check.key, &check.sighash, &check.signature),
        };
    }
    queue.run().iter().map(Result::is_ok).collect()
}

/// Each eligible transaction's tweak from its input keys, then the scan of those tweaks.
pub fn scan() -> Result<Option<Work>> {
    let Some(block) = block::load() else { return Ok(None) };
    let eligible = block.transactions.iter().filter(|transaction| transaction.libsecp_tweak().is_some());
    let inputs: Vec<_> =
        eligible.map(|transaction| (transaction.smallest_outpoint(), transaction.input_keys())).collect();

    let (size, scanner) = (inputs.len(), scanner()?);
    let ours =
        inputs.iter().map(|(outpoint, keys)| EligibleInputs::from_keys(*outpoint, keys.clone())).collect();
    let ours = Side::slice(ours, move |transactions| {
        let tweaks: Vec<_> = EligibleInputs::tweak_batch(transactions).into_iter().flatten().collect();
        tweaks.iter().copied().zip(prefixes(&scanner, &tweaks)).collect::<Vec<_>>()
    });
    let (scan_key, spend_key) = (benchmark::scan_key(), benchmark::spend_key());
    let peer = Side::each(inputs, move |(outpoint, keys)| {
        let tweak = silent_payments::tweak(keys, outpoint)?;
        Some((tweak, silent_payments::row(&scan_key, &spend_key, &tweak)))
    });
    let agree = each(|ours: &(PublicKey, _), peer: &Option<(fastk1_testkit::libsecp::PublicKey, _)>| {
        peer.is_some_and(|peer| (peer.0.serialize(), peer.1) == (ours.0.to_bytes(), ours.1))
    });
    Ok(Some(Work::batches(Backend::batch(), size, ours, peer, agree)))
}
