//! The public silent-payment scan benchmark: from each tweak to the top 64 bits of the first output.

use super::inputs::{self, converted, each};
use super::{CONSTANT, extra};
use anyhow::{Result, ensure};
use fastk1::bip352::{PublicKey, Scanner, SecretKey};
use fastk1::ct::internal::{mul_each, mul_generator_plus_batch};
use fastk1::group::{AffinePoint, Point};
use fastk1::{Backend, hash::Sha256};
use fastk1_benches::{Row, Side, Work};
use fastk1_testkit::libsecp;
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

/// A row's three stages.
pub const STAGES: &[Row] = &[
    extra("scan_stage_ecdh", "libsecp256k1", CONSTANT, shared_secrets),
    extra("scan_stage_hash", "libsecp256k1", CONSTANT, hashes),
    extra("scan_stage_output", "libsecp256k1", CONSTANT, outputs),
];

/// The rows that the scanner takes at once.
const CHUNK: usize = 1024;

fn same_point(ours: &Option<AffinePoint>, peer: &Option<libsecp::PublicKey>) -> bool {
    ours.zip(*peer).is_some_and(|(ours, peer)| ours.to_compressed() == peer.serialize())
}

fn shared_secrets() -> Result<Option<Work>> {
    let (scalars, ours): (Vec<_>, Vec<_>) = inputs::terms()?.into_iter().unzip();
    let peer = converted(&ours, |point| libsecp::PublicKey::parse(&point.to_uncompressed()))?;
    let (key, key_bytes) = (scalars[0], scalars[0].to_bytes());
    let ours = Side::slice(ours, move |tweaks| Point::to_affine_batch(&mul_each(&key, tweaks)));
    let peer = Side::each(peer, move |tweak| tweak.tweak_mul(&key_bytes));
    Ok(Some(Work::batches(Backend::batch(), CHUNK, ours, peer, each(same_point))))
}

fn hashes() -> Result<Option<Work>> {
    let secrets = Vec::from_iter(inputs::terms()?.iter().map(|term| term.1.to_compressed()));
    let tagged = Sha256::tagged(b"BIP0352/SharedSecret");
    let ours =
        Side::each(secrets.clone(), move |secret| tagged.clone().chain(secret).chain(&[0; 4]).finalize());
    let peer = Side::each(secrets, |secret| silent_payments::output_tweak(secret, 0));
    Ok(Some(Work::batches(Backend::single(), CHUNK, ours, peer, PartialEq::eq)))
}

fn outputs() -> Result<Option<Work>> {
    let (ours, peer_spend) =
        (Vec::from_iter(inputs::terms()?.iter().map(|term| term.0)), benchmark::spend_key());
    let (peer, spend) =
        (converted(&ours, |t| Some(t.to_bytes()))?, AffinePoint::from_sec1(&peer_spend.serialize())?);
    let ours = Side::slice(ours, move |tweaks| {
        Point::to_affine_batch(&mul_generator_plus_batch(tweaks, Some(&spend)))
    });
    let peer = Side::each(peer, move |t| libsecp::PublicKey::create(t)?.plus(&peer_spend));
    Ok(Some(Work::batches(Backend::batch(), CHUNK, ours, peer, each(same_point))))
}
