//! Where an aggregate key can sign an input, and what. Every tweak is computed here, and must lead to the spent output.

use super::{MuSig2Error, fields};
use crate::convert::steps;
use crate::psbt::held::{self, Held};
use crate::psbt::slots::{self, Slot};
use crate::psbt::{coin::Lock, is_final, policy::with_policy};
use crate::{Error, PublicKey, SecretKeys, SighashType, SignOptions, ToBitcoin, ToFastk1};
use alloc::{collections::BTreeMap, vec::Vec};
use bitcoin::{Psbt, psbt::Input};
use fastk1_bip32::{Fingerprint, Xpub};
use fastk1_musig2::{AggregateKey, AggregateNonce, PartialSignature, PublicNonce, Session, synthetic_xpub};

type Key = AggregateKey<Vec<PublicKey>>;

/// The most participants of all the places of one call. Each place copies its list, so a PSBT of a megabyte could
/// otherwise ask for tens of gigabytes.
const MAX_PARTICIPANTS: usize = 1 << 18;

/// One signature that the participants make together, and their messages so far, in the order of their keys.
pub struct Place {
    pub input: usize,
    /// With every tweak.
    pub key: Key,
    pub leaf: Option<[u8; 32]>,
    pub digest: [u8; 32],
    pub kind: SighashType,
    pub nonces: Vec<Option<PublicNonce>>,
    pub partials: Vec<Option<PartialSignature>>,
    /// The signer's keys, each with its first position among the participants.
    pub own: Vec<(usize, Held)>,
}

/// The places on the chosen paths: all, or those that a signer takes part in. Their digests have passed the policy.
pub fn all<K: SecretKeys + ?Sized>(
    psbt: &Psbt,
    signer: Option<&K>,
    options: &SignOptions,
) -> Result<Vec<Place>, Error> {
    fields::check_fields(psbt)?;
    with_policy(psbt, options, |coins, policy| {
        let (mut places, mut allowed) = (Vec::new(), MAX_PARTICIPANTS);
        for (index, input) in psbt.inputs.iter().enumerate().filter(|(_, input)| !is_final(input)) {
            let fields = fields::read(index, input)?;
            let held = signer.filter(|_| !fields.participants.is_empty()).map(|keys| held::keys(input, keys));
            let (held, mut found, mut is_listed) = (held.transpose()?, BTreeMap::new(), false);
            for (aggregate, keys) in &fields.participants {
                let position =
                    |held: &Held| Some((keys.iter().position(|key| *key == held.key)?, held.clone()));
                let own = Vec::from_iter(held.iter().flatten().filter_map(position));
                if own.is_empty() && signer.is_some() {
                    continue;
                }
                let root = AggregateKey::new(keys.clone())?;
                if root.public_key() != *aggregate {
                    return Err(MuSig2Error::WrongAggregate(index).into());
                }
                is_listed = true;
                if let Lock::Taproot(output) = coins[index].as_ref().ok_or(Error::MissingUtxo(index))?.lock {
                    for key in children(psbt, input, &root).chain([root.clone()]) {
                        for slot in slots::taproot(index, input, &output, key.public_key().x_only().0)? {
                            // Each of the signer's keys goes through the whole list as it signs.
                            let cost = keys.len().saturating_mul(own.len().max(1));
                            allowed = allowed.checked_sub(cost).ok_or(MuSig2Error::TooLarge(index))?;
                            let key = signing_key(key.clone(), &slot)?;
                            // A leaf that is twice in the tree is signed once.
                            found.insert((slot.leaf(), key.public_key()), (key, slot, own.clone()));
                        }
                    }
                }
            }
            if is_listed && found.is_empty() && signer.is_some() {
                return Err(MuSig2Error::UnusedAggregate(index).into());
            }
            for (key, slot, own) in found.into_values().filter(|(_, slot, _)| options.paths.has(slot)) {
                let ((digest, kind), leaf) = (policy.digest(index, &slot)?, slot.leaf());
                let data =
                    Vec::from_iter(key.keys().iter().map(|participant| key_data(participant, &key, leaf)));
                let nonces = data.iter().map(|data| fields.nonces.get(&data[..]).copied()).collect();
                let partials = data.iter().map(|data| fields.partials.get(&data[..]).copied()).collect();
                places.push(Place { input: index, key, leaf, digest, kind, nonces, partials, own });
            }
        }
        Ok(places)
    })
}

/// The key that signs in one of this key's slots.
fn signing_key(key: Key, slot: &Slot<'_>) -> Result<Key, Error> {
    Ok(match slot {
        Slot::KeyPath { tweak: Some(tweak), .. } => key.add_x_only_tweak(tweak)?,
        _ => key,
    })
}

/// The keys that the input derives from an aggregate key: by BIP-328, unless a global xpub gives another chain code.
fn children(psbt: &Psbt, input: &Input, root: &Key) -> impl Iterator<Item = Key> {
    let aggregate = root.public_key();
    let stated = psbt.xpub.keys().find(|xpub| xpub.public_key.to_fastk1() == aggregate);
    let xpub = stated
        .map_or(synthetic_xpub(aggregate), |xpub| Xpub::from_parts(aggregate, xpub.chain_code.as_bytes()));
    let fingerprint = Fingerprint::of(&aggregate).to_bitcoin();
    let origins = input.tap_key_origins.iter().filter(move |(_, (_, origin))| origin.0 == fingerprint);
    origins.filter_map(move |(claimed, (_, (_, path)))| {
        let (_, key) =
            steps(path.as_ref()).into_iter().try_fold((xpub, root.clone()), |(xpub, key), step| {
                let (xpub, tweak) = xpub.child_and_tweak(step).ok()?;
                Some((xpub, key.add_plain_tweak(&tweak).ok()?))
            })?;
        (key.verifying_key().to_bytes() == claimed.serialize()).then_some(key)
    })
}

fn key_data(participant: &PublicKey, key: &Key, leaf: Option<[u8; 32]>) -> Vec<u8> {
    [&participant.to_bytes(), &key.public_key().to_bytes(), leaf.as_slice().as_flattened()].concat()
}

impl Place {
    pub fn participant(&self, position: usize) -> PublicKey {
        self.key.keys()[position]
    }

    /// The key data of a participant's nonce and partial signature.
    pub fn key_data(&self, position: usize) -> Vec<u8> {
        key_data(&self.participant(position), &self.key, self.leaf)
    }

    /// The participants whose message is absent.
    pub fn lacking<T>(&self, messages: &[Option<T>]) -> Vec<PublicKey> {
        self.key
            .keys()
            .iter()
            .zip(messages)
            .filter(|(_, message)| message.is_none())
            .map(|(key, _)| *key)
            .collect()
    }

    /// The second round, and every participant's nonce.
    pub fn session(&self) -> Result<(Session<'_>, Vec<PublicNonce>), MuSig2Error> {
        if let Some(key) = self.lacking(&self.nonces).first() {
            return Err(MuSig2Error::MissingNonce(self.input, *key));
        }
        let nonces = Vec::from_iter(self.nonces.iter().flatten().copied());
        Ok((Session::new(&self.key, &AggregateNonce::new(&nonces), &self.digest), nonces))
    }

    /// Verifies these partial signatures, by their positions.
    pub fn verify(&self, partials: &[Option<PartialSignature>]) -> Result<(), MuSig2Error> {
        if partials.iter().all(Option::is_none) {
            return Ok(());
        }
        let (session, nonces) = self.session()?;
        let is_invalid =
            |&i: &usize| partials[i].is_some_and(|it| session.verify_partial(i, &nonces[i], &it).is_err());
        let culprit = (0..nonces.len()).find(is_invalid);
        culprit.map_or(Ok(()), |i| Err(MuSig2Error::InvalidPartialSignature(self.input, self.participant(i))))
    }
}
