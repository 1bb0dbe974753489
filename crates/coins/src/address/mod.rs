//! Addresses: from keys and scripts, and to the scripts that pay them.

mod cashaddr;
mod kind;
mod text;

pub use kind::AddressType;

use crate::script::{self, Script};
use crate::{Coin, Error, ethereum};
use AddressType::*;
use core::hash::{Hash, Hasher};
use fastk1_hash::{hash160, sha256};
use fastk1_keys::{PublicKey, XOnlyPublicKey};

/// An address of one coin, of a type that the coin has activated. `Display` writes its usual text.
#[derive(Clone, Copy)]
pub struct Address<'c> {
    coin: &'c Coin,
    kind: AddressType,
    /// The witness version, or 0.
    version: u8,
    length: u8,
    payload: [u8; 40],
}

impl<'c> Address<'c> {
    /// The payload has at most 40 bytes.
    fn new(coin: &'c Coin, kind: AddressType, version: u8, bytes: &[u8]) -> Result<Self, Error> {
        coin.check(kind)?;
        let mut payload = [0; 40];
        payload[..bytes.len()].copy_from_slice(bytes);
        Ok(Address { coin, kind, version, length: bytes.len() as u8, payload })
    }

    fn from_witness(coin: &'c Coin, version: u8, program: &[u8]) -> Result<Self, Error> {
        let kind = match (version, program.len()) {
            (0, 20) => P2wpkh,
            (0, 32) => P2wsh,
            (1, 32) => P2tr,
            (1.., 2..=40) => WitnessUnknown,
            _ => return Err(Error::Length),
        };
        Self::new(coin, kind, version, program)
    }

    /// A key's address, of a type in [`AddressType::OF_KEYS`].
    pub fn from_key(coin: &'c Coin, kind: AddressType, key: &PublicKey) -> Result<Self, Error> {
        match kind {
            P2pkh | P2wpkh | CashAddrP2pkh | CashAddrTokenP2pkh | Tex => {
                Self::new(coin, kind, 0, &hash160(&key.to_bytes()))
            }
            P2shP2wpkh => {
                coin.check(kind)?;
                Self::from_script(coin, P2sh, &Script::witness(0, &hash160(&key.to_bytes())))
            }
            P2tr => Self::from_output_key(coin, &fastk1_taproot::output_key(&key.x_only().0, None)?.0),
            Eip55 | TronBase58 => Self::new(coin, kind, 0, &ethereum::Address::from_key(key).to_bytes()),
            _ => Err(Error::Unsuitable(kind)),
        }
    }

    /// [`from_key`](Self::from_key) for each key, with Taproot's tweaks in lanes.
    #[cfg(feature = "alloc")]
    pub fn from_key_batch(
        coin: &'c Coin,
        kind: AddressType,
        keys: &[PublicKey],
    ) -> Result<alloc::vec::Vec<Self>, Error> {
        coin.check(kind)?;
        if kind != P2tr {
            return keys.iter().map(|key| Self::from_key(coin, kind, key)).collect();
        }
        let items: alloc::vec::Vec<_> = keys.iter().map(|key| (key.x_only().0, None)).collect();
        fastk1_taproot::output_key_batch(&items)
            .into_iter()
            .map(|key| Self::from_output_key(coin, &key?.0))
            .collect()
    }

    /// The P2PKH or CashAddr address of a key's uncompressed form, as wallets made them before 2012.
    pub fn from_uncompressed_key(coin: &'c Coin, kind: AddressType, key: &PublicKey) -> Result<Self, Error> {
        match kind {
            P2pkh | CashAddrP2pkh | CashAddrTokenP2pkh | Tex => {
                Self::new(coin, kind, 0, &hash160(&key.to_uncompressed()))
            }
            _ => Err(Error::Unsuitable(kind)),
        }
    }

    /// The Taproot address of a key that is **already tweaked**, as for a script tree.
    pub fn from_output_key(coin: &'c Coin, key: &XOnlyPublicKey) -> Result<Self, Error> {
        Self::new(coin, P2tr, 1, &key.to_bytes())
    }

    /// The address of a redeem script or a witness script, of [a script's type](AddressType::is_of_script).
    pub fn from_script(coin: &'c Coin, kind: AddressType, script: &[u8]) -> Result<Self, Error> {
        match (kind, script.len()) {
            (P2sh | CashAddrP2sh | CashAddrTokenP2sh, ..=520) => Self::new(coin, kind, 0, &hash160(script)),
            (P2wsh, ..=10_000) => Self::new(coin, kind, 0, &sha256(script)),
            (P2shP2wsh, ..=10_000) => {
                coin.check(kind)?;
                Self::from_script(coin, P2sh, &Script::witness(0, &sha256(script)))
            }
            _ if kind.is_of_script() => Err(Error::Script),
            _ => Err(Error::Unsuitable(kind)),
        }
    }

    /// The address that an output's script pays, in CashAddr if the coin has it.
    pub fn from_script_pubkey(coin: &'c Coin, script: &[u8]) -> Result<Self, Error> {
        let [of_key, of_script] =
            if coin.cashaddr.is_some() { [CashAddrP2pkh, CashAddrP2sh] } else { [P2pkh, P2sh] };
        let hashed =
            [(of_key, script::P2PKH, 20), (of_script, script::P2SH, 20), (CashAddrP2sh, script::P2SH32, 32)];
        for (kind, template, length) in hashed {
            if let Some(hash) = script::pushed(script, template, length) {
                return Self::new(coin, kind, 0, hash);
            }
        }
        match script {
            [opcode @ (0 | 0x51..=0x60), length, program @ ..] if program.len() == usize::from(*length) => {
                Self::from_witness(coin, opcode.saturating_sub(script::NUMBERS), program)
            }
            _ => Err(Error::Script),
        }
    }

    /// The script that pays the address, or `None` for an account of Ethereum or Tron. Horizen has none either: its
    /// scripts also name a block of the chain, against replay.
    pub fn script_pubkey(&self) -> Option<Script> {
        if !self.coin.has_plain_scripts {
            return None;
        }
        Some(match self.kind {
            P2pkh | CashAddrP2pkh | CashAddrTokenP2pkh | Tex => Script::around(script::P2PKH, self.payload()),
            CashAddrP2sh | CashAddrTokenP2sh if self.length == 32 => {
                Script::around(script::P2SH32, self.payload())
            }
            P2sh | P2shP2wpkh | P2shP2wsh | CashAddrP2sh | CashAddrTokenP2sh => {
                Script::around(script::P2SH, self.payload())
            }
            P2wpkh | P2wsh | P2tr | WitnessUnknown => Script::witness(self.version, self.payload()),
            Eip55 | TronBase58 => return None,
        })
    }

    /// The coin.
    pub fn coin(&self) -> &'c Coin {
        self.coin
    }

    /// The type.
    pub fn kind(&self) -> AddressType {
        self.kind
    }

    /// The hash, the witness program, or the account's 20 bytes.
    pub fn payload(&self) -> &[u8] {
        &self.payload[..self.length.into()]
    }

    fn identity(&self) -> (&str, AddressType, u8, &[u8]) {
        (self.coin.ticker(), self.kind, self.version, self.payload())
    }
}

/// Addresses of coins with different tickers are unequal, even where their texts are the same.
impl PartialEq for Address<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Address<'_> {}

impl Hash for Address<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
