//! ECDH shares by keys in this process.
//!
//! A share is a secret key times a point that the PSBT chooses, and nothing shows that the input is real. With a scan
//! key, that tells the PSBT's author whether a transaction paid the wallet. So the caller names the keys that answer.

use super::inputs::{self, Shown};
use super::{EcdhShare, PaymentError, fields, insert_share};
use crate::psbt::slots::{self, Slot};
use crate::{Account, Error, SecretKeys, Signer, ToBitcoin};
use alloc::{collections::BTreeSet, vec::Vec};
use bitcoin::Psbt;
use bitcoin::bip32::{ChildNumber, KeySource};
use fastk1_bip352::{InputKey, Sender};
use fastk1_ct::internal::{Depth, guard};
use fastk1_keys::{Keypair, PublicKey, SecretKey};

/// Keys that the caller has named for spending. A master key is not one, as it also leads to scan keys: name its
/// accounts, by [`Account::derive`].
///
/// ```compile_fail,E0277
/// # use fastk1_bitcoin::{Account, Xpriv, bip375_v0_1::add_shares, bitcoin::Psbt};
/// fn answer(psbt: &mut Psbt, keys: &Xpriv) { _ = add_shares(psbt, keys, &[0; 32]); }
/// ```
/// ```
/// # use fastk1_bitcoin::{Account, Xpriv, bip375_v0_1::add_shares, bitcoin::Psbt};
/// fn answer(psbt: &mut Psbt, keys: &[Account]) { _ = add_shares(psbt, keys, &[0; 32]); }
/// ```
pub trait SpendingKeys: SecretKeys {
    /// Whether the key at this origin serves only to spend, and not to scan or to decrypt.
    fn spends(&self, origin: Option<&KeySource>) -> bool;
}

/// The key itself.
impl SpendingKeys for SecretKey {
    fn spends(&self, origin: Option<&KeySource>) -> bool {
        origin.is_none()
    }
}

/// The account's key, and those that normal steps reach from it. A hardened step leads to another account.
impl SpendingKeys for Account {
    fn spends(&self, origin: Option<&KeySource>) -> bool {
        self.steps_to(origin).is_some_and(|steps| steps.iter().all(ChildNumber::is_normal))
    }
}

impl SpendingKeys for [Account] {
    fn spends(&self, origin: Option<&KeySource>) -> bool {
        self.iter().any(|account| account.spends(origin))
    }
}

/// Whether the origin is in BIP-352's branch for scanning, `m/352'/coin'/account'/1'`.
fn is_scan_key((_, path): &KeySource) -> bool {
    use ChildNumber::Hardened;
    matches!(path.as_ref(), [Hardened { index: 352 }, _, _, Hardened { index: 1 }, ..])
}

/// An eligible input, and how to reach its secret.
struct Own<'a> {
    index: usize,
    key: InputKey<PublicKey>,
    origin: Option<&'a KeySource>,
    tweak: Option<[u8; 32]>,
}

/// Adds the ECDH shares of these keys' inputs, with their proofs, for every recipient: one global share if the keys
/// spend all the eligible inputs. Returns the indices of those inputs. `entropy` should be random.
///
/// An input whose key is held but [does not spend](SpendingKeys), or lies on BIP-352's path of a scan key, is refused.
/// An input's public key is added where the PSBT lacks it, so that others can check the proof.
pub fn add_shares(
    psbt: &mut Psbt,
    keys: &(impl SpendingKeys + ?Sized),
    entropy: &[u8; 32],
) -> Result<Vec<usize>, Error> {
    guard(Depth::Single, || {
        let scan_keys: BTreeSet<_> =
            fields::recipients(psbt)?.iter().map(|(address, _)| address.scan_key()).collect();
        if scan_keys.is_empty() {
            return Ok(Vec::new());
        }
        let (own, is_all) = own_inputs(psbt, keys)?;
        let shares = guard(Depth::Single, || prove(psbt, keys, &own, is_all, &scan_keys, entropy))?;

        let own = Vec::from_iter(own.iter().map(|input| (input.index, input.key)));
        for (share, (index, _)) in shares.iter().zip(own.iter().cycle()) {
            insert_share(psbt, (!is_all).then_some(*index), share)?;
        }
        for (index, key) in &own {
            if let InputKey::Compressed(key) = key {
                // The BIP's origin for a key whose derivation is withheld is zero.
                psbt.inputs[*index].bip32_derivation.entry(key.to_bitcoin()).or_default();
            }
        }
        Ok(own.iter().map(|(index, _)| *index).collect())
    })
}

/// The eligible inputs that the keys spend, and whether no other can be eligible.
fn own_inputs<'a>(
    psbt: &'a Psbt,
    keys: &(impl SpendingKeys + ?Sized),
) -> Result<(Vec<Own<'a>>, bool), Error> {
    let (mut own, mut is_all) = (Vec::new(), true);
    for (index, (shown, input)) in inputs::all_shown(psbt)?.into_iter().zip(&psbt.inputs).enumerate() {
        let mut held = slots::held_keys(input, |origin| keys.key_at(origin))?.into_iter();
        let found = match shown {
            Shown::Taproot(output) => held.find_map(|(key, origin)| {
                match slots::key_path(input, &output.to_bytes(), key.x_only().0)? {
                    Slot::KeyPath { tweak, .. } => Some((InputKey::Taproot(key), origin, tweak)),
                    _ => None,
                }
            }),
            Shown::Hash(hash) => {
                held.find_map(|(key, origin)| Some((inputs::by_hash(&hash, &key, key)?, origin, None)))
            }
            Shown::Ineligible => continue,
        };
        match found {
            None => is_all = false,
            Some((InputKey::Ineligible, ..)) => {}
            Some((_, Some(origin), _)) if is_scan_key(origin) => {
                return Err(PaymentError::ScanKey(index).into());
            }
            Some((_, origin, _)) if !keys.spends(origin) => {
                return Err(PaymentError::NotSpending(index).into());
            }
            Some((key, origin, tweak)) => own.push(Own { index, key, origin, tweak }),
        }
    }
    Ok((own, is_all))
}

/// For each scan key, the global share or else each input's.
///
/// No enum goes on the heap here: its unused bytes would be whatever the stack held, and that is secrets. Nor does
/// their vector grow, which would leave copies behind.
fn prove(
    psbt: &Psbt,
    keys: &(impl SecretKeys + ?Sized),
    own: &[Own<'_>],
    is_all: bool,
    scan_keys: &BTreeSet<PublicKey>,
    entropy: &[u8; 32],
) -> Result<Vec<EcdhShare>, Error> {
    let mut secrets = Vec::with_capacity(own.len());
    for input in own {
        let unknown = Error::UnknownKey(input.index);
        let secret = keys.secret_at(input.origin).ok_or(unknown)?;
        secrets.push(match &input.tweak {
            Some(tweak) => {
                Keypair::new(secret).add_x_only_tweak(tweak).or(Err(unknown))?.secret_key().clone()
            }
            None => secret,
        });
    }
    let key = |place: usize| match own[place].key {
        InputKey::Taproot(_) => InputKey::Taproot(&secrets[place]),
        _ => InputKey::Compressed(&secrets[place]),
    };
    let shares: Result<_, _> = if is_all {
        let of_input = |index| own.binary_search_by_key(&index, |input| input.index);
        let keys = (0..).map(|index| of_input(index).map_or(InputKey::Ineligible, key));
        let sender = Sender::new(inputs::outpoints(psbt).zip(keys))?;
        scan_keys.iter().map(|scan_key| sender.share(scan_key, entropy)).collect()
    } else {
        let pairs = scan_keys.iter().flat_map(|scan_key| (0..own.len()).map(move |place| (scan_key, place)));
        pairs.map(|(scan_key, place)| EcdhShare::of_input(key(place), scan_key, entropy)).collect()
    };
    Ok(shares?)
}
