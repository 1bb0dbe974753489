//! The outputs that pay a list of addresses.

use crate::hashes::{input_hash, output_tweak};
use crate::secret_points::SecretPoints;
use crate::{Address, EcdhShare, Error, K_MAX};
use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::vec::Vec;
use fastk1_base::backend::declassify;
use fastk1_ct::backend::{Depth, guard, mul_each};
use fastk1_group::Scalar;
use fastk1_keys::{Keypair, PublicKey, SecretKey, XOnlyPublicKey};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// How an input takes part in a payment, with its secret or public key `K`.
///
/// The recipient reads the same from the signed transaction, so **a mistake here loses the payment**. A transaction
/// that spends a segwit version above 1 cannot pay at all.
#[derive(Clone, Copy, Debug)]
pub enum InputKey<K> {
    /// P2TR, with the key of the **output**: after any Taproot tweak, and of either parity.
    Taproot(K),
    /// P2WPKH, P2SH-P2WPKH or P2PKH, with a compressed key.
    Compressed(K),
    /// Any other input, and a Taproot script path whose internal key is BIP-341's point H. **Not** one that spends
    /// a segwit version above 1: the recipient would pass over the whole transaction, so choose another coin.
    Ineligible,
}

impl InputKey<&SecretKey> {
    /// The secret of the public key that the recipient will see.
    pub(crate) fn secret(self) -> Option<SecretKey> {
        match self {
            Self::Taproot(key) => Some(Keypair::from(key).with_even_y().secret_key().clone()),
            Self::Compressed(key) => Some(key.clone()),
            Self::Ineligible => None,
        }
    }
}

/// A transaction's inputs, for a wallet that holds all their secret keys. Otherwise use
/// [`ShareSender`](crate::ShareSender).
///
/// The outputs depend on the inputs: compute them again if one is added or removed, and never sign with
/// `ANYONECANPAY`.
#[derive(Clone, Debug)]
pub struct Sender {
    sum: SecretKey,
    smallest_outpoint: [u8; 36],
}

impl Sender {
    /// Takes **all** the inputs, each with its outpoint as in [`Input`](crate::Input).
    pub fn new<'a>(
        inputs: impl IntoIterator<Item = ([u8; 36], InputKey<&'a SecretKey>)>,
    ) -> Result<Self, Error> {
        guard(Depth::Single, || {
            let (mut smallest_outpoint, mut sum, mut any) = ([0xff; 36], Zeroizing::new(Scalar::ZERO), false);
            for (outpoint, key) in inputs {
                smallest_outpoint = smallest_outpoint.min(outpoint);
                if let Some(key) = key.secret() {
                    *sum += *key.as_scalar();
                    any = true;
                }
            }
            let error = if any { Error::KeysCancel } else { Error::NoEligibleInput };
            Ok(Sender { sum: SecretKey::from_scalar(&sum).map_err(|_| error)?, smallest_outpoint })
        })
    }

    /// Each recipient's Taproot output key, to be used as it is. Repeat an address to pay it again.
    ///
    /// Pass all the recipients in one call, and put **every** output in the transaction, in any order. Those with
    /// one scan key get k = 0, 1, … in the order given, and an absent one hides the later ones.
    pub fn outputs(&self, recipients: &[Address]) -> Result<Vec<XOnlyPublicKey>, Error> {
        guard(Depth::Lanes, || {
            let hash = input_hash(&self.smallest_outpoint, self.sum.public_key().as_point())?;
            outputs(recipients, &Zeroizing::new(hash * *self.sum.as_scalar()), |_, scan_key| Ok(scan_key))
        })
    }

    /// The share of all the inputs for one scan key, which is BIP-375's global share. `entropy` should be random.
    pub fn share(&self, scan_key: &PublicKey, entropy: &[u8; 32]) -> Result<EcdhShare, Error> {
        guard(Depth::Light, || EcdhShare::prove(&self.sum, scan_key, entropy))
    }
}

impl ZeroizeOnDrop for Sender {}

/// The outputs where a scan key's shared secret is `factor` times `point(its first recipient's index, scan key)`.
pub fn outputs(
    recipients: &[Address],
    factor: &Scalar,
    point: impl Fn(usize, PublicKey) -> Result<PublicKey, Error>,
) -> Result<Vec<XOnlyPublicKey>, Error> {
    // For each scan key, its place in `points` and its next k.
    let (mut groups, mut points, mut places) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (index, recipient) in recipients.iter().enumerate() {
        if recipient.network() != recipients[0].network() {
            return Err(Error::MixedNetworks(index));
        }
        let (group, k) = match groups.entry(recipient.scan_key().to_bytes()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                points.push(*point(index, recipient.scan_key())?.as_point());
                entry.insert((points.len() - 1, 0))
            }
        };
        if *k == K_MAX {
            return Err(Error::TooManyOutputs(index));
        }
        places.push((*group, *k));
        *k += 1;
    }

    let secrets = SecretPoints::new(mul_each(factor, &points));
    let mut tweaks = Zeroizing::new(Vec::with_capacity(places.len()));
    for (group, k) in places {
        tweaks.push(output_tweak(secrets.finite(group), k)?);
    }
    let mut keys = fastk1_ct::mul_generator_batch(&tweaks);
    keys.iter_mut().zip(recipients).for_each(|(key, recipient)| *key += *recipient.spend_key().as_point());
    let mut outputs = Vec::with_capacity(keys.len());
    for key in SecretPoints::new(keys).all() {
        outputs.push(PublicKey::from(declassify(key.ok_or(Error::KeysCancel)?)).x_only().0);
    }
    Ok(outputs)
}
