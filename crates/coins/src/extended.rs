//! A coin's extended keys.

use crate::{AddressType, Coin};
use fastk1_bip32::{Error, Format, Xpriv, Xpub};
use fastk1_ct::internal::{Depth, guard};

impl Coin {
    /// The format of the coin's plain extended keys.
    pub fn key_format(&self) -> Format {
        self.keys[0].with_checksum(self.checksum)
    }

    /// The format that marks a key as one for this type of address (SLIP-132): `ypub` for nested SegWit and `zpub`
    /// for native, or `upub` and `vpub` on a test network. Every other type has the plain format.
    pub fn key_format_for(&self, kind: AddressType) -> Format {
        let format = match (kind, self.keys[0] == Format::TPUB) {
            _ if self.check(kind).is_err() => self.keys[0],
            (AddressType::P2shP2wpkh, false) => Format::YPUB,
            (AddressType::P2shP2wpkh, true) => Format::UPUB,
            (AddressType::P2wpkh, false) => Format::ZPUB,
            (AddressType::P2wpkh, true) => Format::VPUB,
            _ => self.keys[0],
        };
        format.with_checksum(self.checksum)
    }

    /// Reads an extended public key in any of the coin's formats, with the type of address that it is marked for.
    pub fn parse_xpub(&self, text: &str) -> Result<(Xpub, Option<AddressType>), Error> {
        self.parse_key(|formats| Xpub::decode(text, formats))
    }

    /// [`parse_xpub`](Self::parse_xpub) for a private key.
    pub fn parse_xpriv(&self, text: &str) -> Result<(Xpriv, Option<AddressType>), Error> {
        guard(Depth::Single, || self.parse_key(|formats| Xpriv::decode(text, formats)))
    }

    fn parse_key<Key>(
        &self,
        decode: impl Fn(&[Format]) -> Result<(Key, Format), Error>,
    ) -> Result<(Key, Option<AddressType>), Error> {
        let marked = [AddressType::P2shP2wpkh, AddressType::P2wpkh];
        let [nested, native] = marked.map(|kind| self.key_format_for(kind));
        let (key, format) =
            decode(&[self.key_format(), self.keys[1].with_checksum(self.checksum), nested, native])?;
        let is_marked =
            |kind: &AddressType| format != self.key_format() && format == self.key_format_for(*kind);
        Ok((key, marked.into_iter().find(is_marked)))
    }
}
