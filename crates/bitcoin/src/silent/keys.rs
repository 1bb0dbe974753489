//! The inputs' secret keys that enter a silent payment.
//!
//! A share, or the hash of one in an output, is a secret key times a point that the PSBT's author may choose, and nothing
//! shows that the input is real. With a scan key, that tells whether a transaction paid the wallet. So the caller names
//! the keys that answer.

use super::PaymentError;
use super::inputs::{self, Shown};
use crate::psbt::held::{self, Held};
use crate::psbt::slots::{self, Slot};
use crate::{Account, Error, SecretKeys};
use alloc::vec::Vec;
use bitcoin::Psbt;
use bitcoin::bip32::{ChildNumber, KeySource};
use fastk1_bip352::{InputKey, Sender};
use fastk1_keys::{Keypair, PublicKey, SecretKey};

/// Keys that the caller has named for spending. A master key is not one, as it also leads to scan keys: name its
/// accounts, by [`Account::derive`].
///
/// ```compile_fail,E0277
/// # use fastk1_bitcoin::{Account, Xpriv, bitcoin::Psbt, pay_silently};
/// fn answer(psbt: &mut Psbt, keys: &Xpriv) { _ = pay_silently(psbt, keys, &[]); }
/// ```
/// ```
/// # use fastk1_bitcoin::{Account, Xpriv, bitcoin::Psbt, pay_silently};
/// fn answer(psbt: &mut Psbt, keys: &[Account]) { _ = pay_silently(psbt, keys, &[]); }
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
pub struct Own {
    pub index: usize,
    pub key: InputKey<PublicKey>,
    origin: Option<KeySource>,
    tweak: Option<[u8; 32]>,
}

/// The eligible inputs that the keys spend, and the first other that can be eligible.
pub fn own_inputs<'k, K: SpendingKeys + ?Sized + 'k>(
    psbt: &Psbt,
    keys_of: impl Fn(usize) -> &'k K,
) -> Result<(Vec<Own>, Option<usize>), Error> {
    let (mut own, mut foreign) = (Vec::new(), None);
    for (index, (shown, input)) in inputs::all_shown(psbt)?.into_iter().zip(&psbt.inputs).enumerate() {
        let as_own = |Held { key, origin }| -> Result<_, Error> {
            Ok(match shown {
                Shown::Taproot(output) => {
                    match slots::own_key_path(index, input, &output.to_bytes(), &key)? {
                        Some(Slot::KeyPath { tweak, .. }) => {
                            Some(Own { index, key: InputKey::Taproot(key), origin, tweak })
                        }
                        _ => None,
                    }
                }
                Shown::Hash(hash) => {
                    inputs::by_hash(&hash, &key, key).map(|key| Own { index, key, origin, tweak: None })
                }
                Shown::Ineligible => None,
            })
        };
        let held = held::keys(input, keys_of(index))?;
        match held.into_iter().find_map(|held| as_own(held).transpose()).transpose()? {
            None if matches!(shown, Shown::Ineligible) => {}
            None => foreign = foreign.or(Some(index)),
            Some(Own { key: InputKey::Ineligible, .. }) => {}
            Some(Own { origin: Some(origin), .. }) if is_scan_key(&origin) => {
                return Err(PaymentError::ScanKey(index).into());
            }
            Some(Own { origin, .. }) if !keys_of(index).spends(origin.as_ref()) => {
                return Err(PaymentError::NotSpending(index).into());
            }
            Some(input) => own.push(input),
        }
    }
    Ok((own, foreign))
}

/// The secrets of those inputs, after any tweak. Make and use them under a guard of their own.
///
/// No enum goes on the heap meanwhile: its unused bytes would be whatever the stack held, and that is secrets. Nor does
/// their vector grow, which would leave copies behind.
pub struct Secrets<'a> {
    own: &'a [Own],
    secrets: Vec<SecretKey>,
}

impl<'a> Secrets<'a> {
    pub fn new<'k, K: SecretKeys + ?Sized + 'k>(
        own: &'a [Own],
        keys_of: impl Fn(usize) -> &'k K,
    ) -> Result<Self, Error> {
        let mut secrets = Vec::with_capacity(own.len());
        for input in own {
            let unknown = Error::UnknownKey(input.index);
            let secret = keys_of(input.index).secret_at(input.origin.as_ref()).ok_or(unknown)?;
            secrets.push(match &input.tweak {
                Some(tweak) => {
                    Keypair::new(secret).add_x_only_tweak(tweak).or(Err(unknown))?.secret_key().clone()
                }
                None => secret,
            });
        }
        Ok(Secrets { own, secrets })
    }

    /// The secret at this place in the list.
    pub fn key(&self, place: usize) -> InputKey<&SecretKey> {
        match self.own[place].key {
            InputKey::Taproot(_) => InputKey::Taproot(&self.secrets[place]),
            _ => InputKey::Compressed(&self.secrets[place]),
        }
    }

    /// Their sum, where no other input is eligible.
    pub fn sender(&self, psbt: &Psbt) -> Result<Sender, Error> {
        let of_input = |index| self.own.binary_search_by_key(&index, |input| input.index);
        let keys = (0..).map(|index| of_input(index).map_or(InputKey::Ineligible, |place| self.key(place)));
        Ok(Sender::new(inputs::outpoints(psbt).zip(keys))?)
    }
}
