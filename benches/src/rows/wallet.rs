//! Wallet derivation, each row to the text of native SegWit addresses. The peer keeps one context.

use super::{CONSTANT, row};
use anyhow::Result;
use bitcoin::bip32 as peer;
use bitcoin::{CompressedPublicKey, KnownHrp, NetworkKind, secp256k1::Secp256k1};
use fastk1::Backend;
use fastk1_benches::{Row, Side, Work};
use fastk1_bip32::{DerivationPath, PublicKey, Xpriv};
use fastk1_coins::{Address, AddressType, Coin};
use fastk1_testkit::Rng;

pub const ROWS: &[Row] = &[
    Row { peer: "bitcoin", ..row("wallet_address", CONSTANT, address) },
    Row { peer: "bitcoin", ..row("wallet_range_1000", CONSTANT, range) },
];

const PATH: &str = "m/84'/0'/0'/0/0";
const RANGE: u32 = 1000;

fn our_text(key: &PublicKey) -> Option<String> {
    Some(Address::from_key(&Coin::BTC, AddressType::P2wpkh, key).ok()?.to_string())
}

fn peer_text(key: bitcoin::secp256k1::PublicKey) -> String {
    bitcoin::Address::p2wpkh(&CompressedPublicKey(key), KnownHrp::Mainnet).to_string()
}

/// From a seed to its first address.
///
/// Both sides do the same job, but not with the same number of k·G. The peer computes the parent's fingerprint at
/// every step, which makes 8. We compute a public key only where the result needs it, which makes 3. So this ratio
/// is up to 8/3 of that for one public key, against the older libsecp256k1 that `bitcoin` links.
fn address() -> Result<Option<Work>> {
    let mut rng = Rng::new(0xb132);
    let seeds = Vec::from_iter((0..1024).map(|_| rng.bytes::<64>()));
    let (path, peer_path): (DerivationPath, peer::DerivationPath) = (PATH.parse()?, PATH.parse()?);
    let context = Secp256k1::new();

    let ours = Side::each(seeds.clone(), move |seed| {
        our_text(&Xpriv::from_seed(seed).ok()?.derive(&path).ok()?.public_key())
    });
    let peer = Side::each(seeds, move |seed| {
        let key =
            peer::Xpriv::new_master(NetworkKind::Main, seed).ok()?.derive_priv(&context, &peer_path).ok()?;
        Some(peer_text(key.private_key.public_key(&context)))
    });
    Ok(Some(Work::singles(Backend::single(), ours, peer, |ours, peer| ours.is_some() && ours == peer)))
}

/// From the xpub of an account's receiving branch to its first 1,000 addresses.
fn range() -> Result<Option<Work>> {
    let xpub = Xpriv::from_seed(&Rng::new(0xb132).bytes::<64>())?
        .derive(&PATH.parse::<DerivationPath>()?[..4])?
        .xpub();
    let (peer_xpub, context): (peer::Xpub, _) = (xpub.to_string().parse()?, Secp256k1::new());

    let ours =
        move || Vec::from_iter(xpub.children(0..RANGE).map(|child| our_text(&child.ok()?.public_key())));
    let peer = move || {
        Vec::from_iter(
            (0..RANGE)
                .map(|index| Some(peer_text(peer_xpub.ckd_pub(&context, index.into()).ok()?.public_key))),
        )
    };
    let agree = |ours: &Vec<Option<String>>, peer: &Vec<_>| !ours.contains(&None) && ours == peer;
    Ok(Some(Work::whole(Backend::batch(), RANGE as usize, ours, peer, agree)))
}
