//! Output descriptors of one key (BIP-380 to 382, 386 and 389). For miniscript, use the `miniscript` crate.
//!
//! ```
//! use fastk1_coins::{Coin, descriptor::Descriptor};
//!
//! let text = "wpkh([ffffffff/13']xpub69H7F5d8KSRgmmdJg2KhpAK8SR3DjMwAdkxj3ZuxV27CprR9LgpeyGmXUbC6wb7ERfvrnKZj\
//!     XoUmmDznezpbZb7ap6r1D3tgFxHmwMkQTPH/1/2/*)";
//! for address in Descriptor::parse(&Coin::BTC, text)?.addresses(0..20) {
//!     println!("{}", address?);
//! }
//! # Ok::<(), fastk1_coins::descriptor::Error>(())
//! ```

mod checksum;
mod error;
mod key;
mod redacted;

pub use error::Error;

use crate::AddressType::{self, *};
use crate::script::{self, Script};
use crate::{Address, Coin, PublicKey};
use alloc::{string::String, vec::Vec};
use core::{fmt, fmt::Write, ops::Range};
use fastk1_bip32::{DerivationPath, Fingerprint, Xpub, internal::ascii};
use fastk1_ct::internal::{Depth, guard};
use fastk1_hash::{hash160, sha256};
use key::{Form, Key};
use redacted::Redacted;

/// The most bytes of text.
const LIMIT: usize = 8192;

/// Addresses in memory at once.
const CHUNK: u32 = 1024;

/// What stands before the key in each descriptor that is understood, and what the coin must have activated.
const SHAPES: [(&str, AddressType); 11] = [
    ("pk(", P2pkh),
    ("pkh(", P2pkh),
    ("wpkh(", P2wpkh),
    ("tr(", P2tr),
    ("sh(pk(", P2sh),
    ("sh(pkh(", P2sh),
    ("sh(wpkh(", P2shP2wpkh),
    ("wsh(pk(", P2wsh),
    ("wsh(pkh(", P2wsh),
    ("sh(wsh(pk(", P2wsh),
    ("sh(wsh(pkh(", P2wsh),
];

/// A script of one key, or a range of such scripts.
///
/// `Display` writes it with a checksum, and never with a private key: hardened steps move into the key's origin.
#[derive(Clone, Debug)]
pub struct Descriptor<'c> {
    coin: &'c Coin,
    shape: &'static str,
    key: Key,
}

impl<'c> Descriptor<'c> {
    /// The descriptor of an account's receiving addresses (`branch` 0) or its change (1). `path` leads from the
    /// key with the fingerprint `master` to `account`.
    pub fn for_account(
        coin: &'c Coin,
        kind: AddressType,
        (master, path): (Fingerprint, &DerivationPath),
        account: &Xpub,
        branch: u32,
    ) -> Result<Self, Error> {
        coin.check(kind)?;
        let shape = match kind {
            P2pkh | CashAddrP2pkh => "pkh(",
            P2shP2wpkh => "sh(wpkh(",
            P2wpkh => "wpkh(",
            P2tr => "tr(",
            _ => return Err(Error::Unsupported),
        };
        Ok(Descriptor { coin, shape, key: Key::ranged(master, path, account, branch)? })
    }

    /// Reads a descriptor, and checks its checksum if it has one.
    pub fn parse(coin: &'c Coin, text: &str) -> Result<Self, Error> {
        guard(Depth::Single, || match &Self::parse_multipath(coin, text)?[..] {
            [only] => Ok(only.clone()),
            _ => Err(Error::Multipath),
        })
    }

    /// [`parse`](Self::parse), with one descriptor for each of up to 16 choices in a step such as `<0;1>`.
    pub fn parse_multipath(coin: &'c Coin, text: &str) -> Result<Vec<Self>, Error> {
        guard(Depth::Single, || {
            if text.len() > LIMIT {
                return Err(Error::TooLong);
            }
            let text = Redacted::new(checksum::strip(ascii::trim(text))?);
            let body = &text.public;
            let (shape, kind) =
                SHAPES.into_iter().find(|(shape, _)| body.starts_with(shape)).ok_or(Error::Unsupported)?;
            let key = body[shape.len()..]
                .strip_suffix(closing(shape))
                .filter(|key| !key.contains(['(', ')', ',', ' ']));
            let keys = Key::parse(coin, &text, key.ok_or(Error::Unsupported)?)?;
            coin.check(kind)?;
            match (keys[0].form(), kind) {
                (Form::Compressed, _) | (Form::Uncompressed, P2pkh | P2sh) | (Form::XOnly, P2tr) => {
                    Ok(keys.iter().map(|key| Descriptor { coin, shape, key: key.clone() }).collect())
                }
                _ => Err(Error::Key),
            }
        })
    }

    /// Whether it ends in `*`. If not, its only index is 0.
    pub fn is_ranged(&self) -> bool {
        self.key.is_ranged()
    }

    /// The script at an index. Horizen has [none](Address::script_pubkey).
    pub fn script_pubkey(&self, index: u32) -> Result<Script, Error> {
        guard(Depth::Single, || {
            if self.coin.has_plain_scripts { self.plain_script(index) } else { Err(Error::NeedsBlock) }
        })
    }

    fn plain_script(&self, index: u32) -> Result<Script, Error> {
        let key = self.key.at(index..index.saturating_add(1)).pop();
        self.script_of(&key.ok_or(fastk1_bip32::Error::IndexTooLarge(index))??)
    }

    /// The address at an index. `pk` has none.
    pub fn address(&self, index: u32) -> Result<Address<'c>, Error> {
        guard(Depth::Single, || Ok(Address::from_script_pubkey(self.coin, &self.plain_script(index)?)?))
    }

    /// [`address`](Self::address) for each index, several times faster.
    pub fn addresses(&self, indices: Range<u32>) -> impl Iterator<Item = Result<Address<'c>, Error>> {
        let end = indices.end;
        indices
            .step_by(CHUNK as usize)
            .flat_map(move |start| self.chunk(start..end.min(start.saturating_add(CHUNK))))
    }

    fn chunk(&self, indices: Range<u32>) -> Vec<Result<Address<'c>, Error>> {
        guard(Depth::Single, || {
            let keys = self.key.at(indices);
            if self.shape == "tr("
                && let Ok(keys) = keys.iter().copied().collect::<Result<Vec<_>, _>>()
                && let Ok(addresses) = Address::from_key_batch(self.coin, P2tr, &keys)
            {
                return addresses.into_iter().map(Ok).collect();
            }
            keys.into_iter()
                .map(|key| Ok(Address::from_script_pubkey(self.coin, &self.script_of(&key?)?)?))
                .collect()
        })
    }

    /// Applies the functions from the innermost out.
    fn script_of(&self, key: &PublicKey) -> Result<Script, Error> {
        let (compressed, uncompressed) = (key.to_bytes(), key.to_uncompressed());
        let bytes: &[u8] = if self.key.form() == Form::Uncompressed { &uncompressed } else { &compressed };
        let mut functions = self.shape.rsplit_terminator('(');
        let inner = match functions.next() {
            Some("pk") => Script::around((&[], &[script::CHECKSIG]), bytes),
            Some("pkh") => Script::around(script::P2PKH, &hash160(bytes)),
            Some("wpkh") => Script::witness(0, &hash160(bytes)),
            _ => Script::witness(1, Address::from_key(self.coin, P2tr, key)?.payload()),
        };
        Ok(functions.fold(inner, |inner, function| match function {
            "wsh" => Script::witness(0, &sha256(&inner)),
            _ => Script::around(script::P2SH, &hash160(&inner)),
        }))
    }
}

fn closing(shape: &str) -> &'static str {
    &")))"[..shape.matches('(').count()]
}

impl fmt::Display for Descriptor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = String::from(self.shape);
        self.key.write(self.coin, &mut body)?;
        body.push_str(closing(self.shape));
        write!(f, "{body}#")?;
        checksum::of(body.as_bytes())
            .map_err(|_| fmt::Error)?
            .try_for_each(|character| f.write_char(character))
    }
}
