//! The public silent-payment scan benchmark: from each tweak to the top 64 bits of the first output.

use anyhow::{Result, ensure};
use fastk1::Backend;
use fastk1::bip352::{PublicKey, Scanner, SecretKey};
use fastk1_benches::{Side, Work};
use fastk1_testkit::libsecp::silent_payments::{self, benchmark};

/// Rows in one call, so that the sides take short turns.
const SLICE: usize = 2000;

/// The benchmark's wallet.
pub fn scanner() -> Result<Scanner> {
    let spend_key = PublicKey::from_bytes(&benchmark::spend_key().serialize())?;
    Ok(Scanner::new(SecretKey::from_bytes(&benchmark::scan_key())?, spend_key))
}

pub fn prefixes(scanner: &Scanner, tweaks: &[PublicKey]) -> Vec<Option<u64>> {
    let prefix = |output: [u8; 32]| output.first_chunk().copied().map(u64::from_be_bytes);
    scanner.first_outputs(tweaks).into_iter().map(|output| prefix(output.ok()?)).collect()
}

pub fn public_benchmark() -> Result<Option<Work>> {
    let peer: Vec<_> = (0..benchmark::ROWS).map(benchmark::tweak).collect();
    let ours = peer.iter().map(|tweak| PublicKey::from_bytes(&tweak.serialize_uncompressed()));
    let (ours, scanner) = (ours.collect::<Result<Vec<_>, _>>()?, scanner()?);
    let last = prefixes(&scanner, &ours).pop().flatten();
    ensure!(last == Some(benchmark::LAST_PREFIX), "the last row gives {last:x?}, not the published value");

    let (scan_key, spend_key) = (benchmark::scan_key(), benchmark::spend_key());
    let ours = Side::slice(ours, move |tweaks| prefixes(&scanner, tweaks));
    let peer = Side::each(peer, move |tweak| silent_payments::row(&scan_key, &spend_key, tweak));
    Ok(Some(Work::batches(Backend::batch(), SLICE, ours, peer, PartialEq::eq)))
}
