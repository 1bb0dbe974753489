//! A coin's parameters, and how to define another.

use crate::{AddressType, Error};
use fastk1_bip32::{Checksum, Format, Purpose, sha256d_checksum};

/// The parameters of one network. The constants cover 28 coins and Bitcoin's test networks; define another so:
///
/// ```
/// use fastk1_coins::{AddressType, Coin};
///
/// const LITECOIN_TESTNET: Coin = Coin::utxo("Litecoin testnet", "TLTC", 1, [0x6f, 0x3a], 0xef)
///     .with_key_format(fastk1_bip32::Format::TPUB)
///     .with_segwit("tltc")
///     .with_messages("Litecoin Signed Message:\n");
/// assert!(LITECOIN_TESTNET.check(AddressType::P2wpkh).is_ok());
/// assert!(LITECOIN_TESTNET.check(AddressType::P2tr).is_err());
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub struct Coin {
    name: &'static str,
    ticker: &'static str,
    coin_type: u32,
    pub(crate) family: Family,
    /// The versions of a key's hash and of a script's. One above 0xff takes two bytes.
    pub(crate) versions: [u16; 2],
    /// A version of P2SH that is read but not written.
    pub(crate) old_p2sh: Option<u16>,
    pub(crate) has_p2sh: bool,
    /// Whether an address alone gives the script that pays it.
    pub(crate) has_plain_scripts: bool,
    pub(crate) checksum: Checksum,
    pub(crate) segwit: Option<&'static str>,
    /// `None` if it is not confirmed either way.
    pub(crate) taproot: Option<bool>,
    pub(crate) cashaddr: Option<&'static str>,
    pub(crate) has_tokens: bool,
    /// The prefix of ZIP-320's addresses.
    pub(crate) tex: Option<&'static str>,
    /// The format of extended keys that is written, and another that is read.
    pub(crate) keys: [Format; 2],
    /// A format of the coin's own for nested SegWit, which is read but not written.
    pub(crate) nested_keys: Option<Format>,
    /// The prefix of messages that is signed, and another that is verified.
    pub(crate) message_prefixes: [Option<&'static str>; 2],
    pub(crate) message_hash: MessageHash,
    pub(crate) has_bip322: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Utxo { wif: u8 },
    Evm { chain_id: u64 },
    Tron,
}

/// What hashes a signed message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MessageHash {
    /// SHA-256 twice, as in Bitcoin.
    Sha256d,
    /// SHA-256 once, as in Groestlcoin.
    Sha256,
    /// Keccak-256, as in Ethereum.
    Keccak256,
}

impl Coin {
    /// A coin like Bitcoin, with P2PKH and P2SH addresses of these two versions and `xpub` keys. A version above
    /// 0xff takes two bytes. `coin_type` is the second step of its paths (SLIP-44).
    pub const fn utxo(
        name: &'static str,
        ticker: &'static str,
        coin_type: u32,
        versions: [u16; 2],
        wif: u8,
    ) -> Self {
        Coin {
            name,
            ticker,
            coin_type,
            family: Family::Utxo { wif },
            versions,
            old_p2sh: None,
            has_p2sh: true,
            has_plain_scripts: true,
            checksum: sha256d_checksum,
            segwit: None,
            taproot: Some(false),
            cashaddr: None,
            has_tokens: false,
            tex: None,
            keys: [Format::XPUB; 2],
            nested_keys: None,
            message_prefixes: [None; 2],
            message_hash: MessageHash::Sha256d,
            has_bip322: false,
        }
    }

    /// A chain with Ethereum's addresses, messages and coin type.
    pub const fn evm(name: &'static str, ticker: &'static str, chain_id: u64) -> Self {
        Coin { family: Family::Evm { chain_id }, ..Self::utxo(name, ticker, 60, [0; 2], 0) }
            .with_messages("\x19Ethereum Signed Message:\n")
            .with_message_hash(MessageHash::Keccak256)
    }

    /// Sets the second step of paths.
    #[must_use]
    pub const fn with_coin_type(self, coin_type: u32) -> Self {
        Coin { coin_type, ..self }
    }

    /// Declares SegWit active, with this Bech32 prefix.
    #[must_use]
    pub const fn with_segwit(self, prefix: &'static str) -> Self {
        Coin { segwit: Some(prefix), ..self }
    }

    /// Declares Taproot active, if SegWit is. **If it is not, anyone can take what is sent to such an address.**
    #[must_use]
    pub const fn with_taproot(self) -> Self {
        Coin { taproot: Some(true), ..self }
    }

    /// Adds CashAddr addresses, with this prefix.
    #[must_use]
    pub const fn with_cashaddr(self, prefix: &'static str) -> Self {
        Coin { cashaddr: Some(prefix), ..self }
    }

    /// Sets the versions of extended keys.
    #[must_use]
    pub const fn with_key_format(self, format: Format) -> Self {
        Coin { keys: [format; 2], ..self }
    }

    /// Sets the checksum of every Base58 text: addresses, WIF and extended keys.
    #[must_use]
    pub const fn with_checksum(self, checksum: Checksum) -> Self {
        Coin { checksum, ..self }
    }

    /// Allows signed messages, with this prefix. It has no length byte before it.
    #[must_use]
    pub const fn with_messages(self, prefix: &'static str) -> Self {
        Coin { message_prefixes: [Some(prefix), None], ..self }
    }

    /// Sets the hash of signed messages.
    #[must_use]
    pub const fn with_message_hash(self, message_hash: MessageHash) -> Self {
        Coin { message_hash, ..self }
    }

    /// Allows BIP-322's signed messages, for a coin whose signature hashes are Bitcoin's.
    #[must_use]
    pub const fn with_bip322(self) -> Self {
        Coin { has_bip322: true, ..self }
    }

    /// The coin or test network with this ticker, in either case. `mainnet` and `main` are `BTC`; `testnet4` and `test` are `TESTNET`.
    pub fn from_ticker(ticker: &str) -> Option<&'static Self> {
        let ticker = fastk1_bip32::backend::trim(ticker);
        let networks = [
            ("mainnet", &Self::BTC),
            ("main", &Self::BTC),
            ("testnet4", &Self::TESTNET),
            ("test", &Self::TESTNET),
        ];
        let mut names = Self::known().map(|coin| (coin.ticker, coin)).chain(networks);
        names.find(|(name, _)| name.eq_ignore_ascii_case(ticker)).map(|(_, coin)| coin)
    }

    /// The first coin or test network with this coin type: Ethereum for every EVM chain, and `TESTNET` for 1.
    pub fn from_coin_type(coin_type: u32) -> Option<&'static Self> {
        Self::known().find(|coin| coin.coin_type == coin_type)
    }

    pub(crate) fn known() -> impl Iterator<Item = &'static Self> {
        Self::ALL.iter().chain(Self::TEST_NETWORKS)
    }

    /// The name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The ticker.
    pub const fn ticker(&self) -> &'static str {
        self.ticker
    }

    /// The second step of its paths. Every EVM chain in the table uses Ethereum's, as wallets do.
    pub const fn coin_type(&self) -> u32 {
        self.coin_type
    }

    /// The chain id of an EVM chain.
    pub const fn chain_id(&self) -> Option<u64> {
        if let Family::Evm { chain_id } = self.family { Some(chain_id) } else { None }
    }

    pub(crate) const fn is_utxo(&self) -> bool {
        matches!(self.family, Family::Utxo { .. })
    }

    /// The type of address for a path with this purpose. The coin may not have activated it. Without a purpose, only
    /// a coin with one kind of key script has an answer.
    pub fn address_type(&self, purpose: Option<Purpose>) -> Option<AddressType> {
        Some(match (self.family, purpose) {
            (Family::Evm { .. }, _) => AddressType::Eip55,
            (Family::Tron, _) => AddressType::TronBase58,
            (_, Some(Purpose::Bip44)) => AddressType::P2pkh,
            (_, Some(Purpose::Bip49)) => AddressType::P2shP2wpkh,
            (_, Some(Purpose::Bip84)) => AddressType::P2wpkh,
            (_, Some(Purpose::Bip86)) => AddressType::P2tr,
            _ if self.segwit.is_none() => AddressType::P2pkh,
            _ => return None,
        })
    }

    /// Refuses a type of address that the coin has not activated.
    pub fn check(&self, kind: AddressType) -> Result<(), Error> {
        use AddressType::*;
        let require = |condition: bool| condition.then_some(()).ok_or(Error::Inactive(kind));
        let require_prefix = |prefix: Option<&str>| {
            let prefix = prefix.filter(|_| self.is_utxo()).ok_or(Error::Inactive(kind))?;
            // The longest that leaves room for every witness program in Bech32's 90 characters.
            let fits = (1..=18).contains(&prefix.len());
            let is_plain = prefix.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
            (fits && is_plain).then_some(()).ok_or(Error::Prefix)
        };
        match kind {
            P2pkh => require(self.is_utxo()),
            P2sh => require(self.is_utxo() && self.has_p2sh),
            P2shP2wpkh | P2wpkh | P2wsh | P2shP2wsh => require_prefix(self.segwit),
            P2tr | WitnessUnknown => {
                require_prefix(self.segwit)?;
                require(self.taproot.ok_or(Error::TaprootUnconfirmed)?)
            }
            CashAddrP2pkh | CashAddrP2sh => require_prefix(self.cashaddr),
            CashAddrTokenP2pkh | CashAddrTokenP2sh => {
                require_prefix(self.cashaddr.filter(|_| self.has_tokens))
            }
            Tex => require_prefix(self.tex),
            Eip55 => require(self.chain_id().is_some()),
            TronBase58 => require(self.family == Family::Tron),
        }
    }
}
