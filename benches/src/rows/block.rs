//! Mainnet block 866342, from bytes. The sighashes and the choice of input keys are made beforehand.

use super::inputs::each;
use super::scan::{prefixes, scanner};
use anyhow::Result;
use fastk1::bip352::EligibleInputs;
use fastk1::keys::{PublicKey, XOnlyPublicKey};
use fastk1::{Backend, ecdsa, schnorr};
use fastk1_benches::{Side, Work};
use fastk1_testkit::block::{self, SignatureCheck};
use fastk1_testkit::libsecp::silent_payments::{self, benchmark};

/// A verdict for every single-key signature, by the consensus rule.
pub fn verify() -> Result<Option<Work>> {
    let Some(block) = block::load() else { return Ok(None) };
    let size = block.signatures.len();
    let ours = Side::slice(block.signatures.clone(), verdicts);
    let peer = Side::each(block.signatures, SignatureCheck::libsecp_verdict);
    Ok(Some(Work::batches(Backend::batch(), size, ours, peer, each(|&ours, &peer| ours && peer))))
}

fn verdicts(checks: &[SignatureCheck]) -> Vec<bool> {
    let (taproot, legacy): (Vec<_>, Vec<_>) =
        checks.iter().enumerate().partition(|(_, check)| check.is_schnorr());
    let mut verdicts = vec![false; checks.len()];

    let keys = PublicKey::from_bytes_batch(&Vec::from_iter(legacy.iter().map(|(_, check)| &check.key)));
    let parsed = legacy.iter().zip(keys).filter_map(|(&(i, check), key)| {
        let signature = ecdsa::Signature::from_der_lax(&check.signature).ok()?.normalize_s();
        Some((i, (key.ok()?.into(), check.sighash, signature)))
    });
    let (places, items): (Vec<_>, Vec<_>) = parsed.unzip();
    places
        .into_iter()
        .zip(ecdsa::verify_batch(&items))
        .for_each(|(i, verdict)| verdicts[i] = verdict.is_ok());

    let keys = taproot.iter().map(|(_, check)| check.key[..].try_into().unwrap_or_default());
    let keys = XOnlyPublicKey::from_bytes_batch(&Vec::from_iter(keys));
    let parsed = taproot.iter().zip(keys).filter_map(|(&(i, check), key)| {
        let signature = schnorr::Signature::from_bytes(check.signature[..].try_into().ok()?).ok()?;
        Some((i, (key.ok()?.into(), check.sighash, signature)))
    });
    let (places, items): (Vec<_>, Vec<_>) = parsed.unzip();
    // As a node would: one sum for a valid block, and a verdict for each only if that fails.
    let each = if schnorr::verify_all(&items).is_ok() {
        vec![Ok(()); items.len()]
    } else {
        schnorr::verify_batch(&items)
    };
    places.into_iter().zip(each).for_each(|(i, verdict)| verdicts[i] = verdict.is_ok());
    verdicts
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
