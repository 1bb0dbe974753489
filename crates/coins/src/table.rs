//! The coins, as data. Where a coin's own node and a wallet disagree, the node's value is written.

use crate::coin::{Coin, Family, MessageHash};
use crate::groestl::groestl512;
use fastk1_bip32::Format;

const BITCOIN_PREFIX: &str = "Bitcoin Signed Message:\n";

macro_rules! table {
    ($list:ident, $about:literal: $($ticker:ident $name:literal $family:ident($($field:expr),*) $(.$with:ident($($value:expr),*))*;)*) => {
        impl Coin {
            $(
                #[doc = concat!($name, ".")]
                pub const $ticker: Self = Self::$family($name, stringify!($ticker), $($field),*)$(.$with($($value),*))*;
            )*
            #[doc = $about]
            pub const $list: &[Self] = &[$(Self::$ticker),*];
        }
    };
}

// A UTXO coin's fields are its coin type, its P2PKH and P2SH versions, and its WIF version.
table! { ALL, "The 28 main networks.":
    BTC "Bitcoin" utxo(0, [0x00, 0x05], 0x80).with_segwit("bc").with_taproot().with_bip322()
        .with_messages(BITCOIN_PREFIX);
    LTC "Litecoin" utxo(2, [0x30, 0x32], 0xb0).with_segwit("ltc").with_taproot()
        .with_messages("Litecoin Signed Message:\n").reading_p2sh(0x05)
        .reading_keys(Format::new(0x019d_a462, 0x019d_9cfe)).reading_nested_keys(Format::new(0x01b2_6ef6, 0x01b2_6792));
    DOGE "Dogecoin" utxo(3, [0x1e, 0x16], 0x9e).with_key_format(Format::new(0x02fa_cafd, 0x02fa_c398))
        .with_messages("Dogecoin Signed Message:\n");
    BCH "Bitcoin Cash" utxo(145, [0x00, 0x05], 0x80).with_cashaddr("bitcoincash").with_tokens()
        .with_messages(BITCOIN_PREFIX);
    BSV "Bitcoin SV" utxo(236, [0x00, 0x05], 0x80).without_p2sh().with_messages(BITCOIN_PREFIX);
    ZEC "Zcash" utxo(133, [0x1cb8, 0x1cbd], 0x80).with_tex("tex").with_messages("Zcash Signed Message:\n");
    DASH "Dash" utxo(5, [0x4c, 0x10], 0xcc).with_messages("DarkCoin Signed Message:\n")
        .reading_keys(Format::new(0x02fe_52cc, 0x02fe_52f8));
    DGB "DigiByte" utxo(20, [0x1e, 0x3f], 0x80).with_segwit("dgb").with_unconfirmed_taproot()
        .with_messages("DigiByte Signed Message:\n").reading_p2sh(0x05);
    NMC "Namecoin" utxo(7, [0x34, 0x0d], 0xb4).with_segwit("nc").with_messages("Namecoin Signed Message:\n");
    PPC "Peercoin" utxo(6, [0x37, 0x75], 0xb7).with_segwit("pc").with_taproot()
        .with_messages("Peercoin Signed Message:\n");
    VTC "Vertcoin" utxo(28, [0x47, 0x05], 0x80).with_segwit("vtc").with_unconfirmed_taproot()
        .with_messages(BITCOIN_PREFIX).reading_messages("Vertcoin Signed Message:\n");
    VIA "Viacoin" utxo(14, [0x47, 0x21], 0xc7).with_segwit("via").with_messages("Viacoin Signed Message:\n");
    GRS "Groestlcoin" utxo(17, [0x24, 0x05], 0x80).with_segwit("grs").with_taproot()
        .with_checksum(groestl512d).with_message_hash(MessageHash::Sha256)
        .with_messages("GroestlCoin Signed Message:\n");
    SYS "Syscoin" utxo(57, [0x3f, 0x05], 0x80).with_segwit("sys").with_taproot()
        .with_messages("Syscoin Signed Message:\n");
    RVN "Ravencoin" utxo(175, [0x3c, 0x7a], 0x80).with_messages("Raven Signed Message:\n");
    FLUX "Flux" utxo(19167, [0x1cb8, 0x1cbd], 0x80).with_messages("Zelcash Signed Message:\n");
    QTUM "Qtum" utxo(2301, [0x3a, 0x32], 0x80).with_segwit("qc").with_taproot()
        .with_messages("Qtum Signed Message:\n");
    ZEN "Horizen" utxo(121, [0x2089, 0x2096], 0x80).with_messages("Zcash Signed Message:\n")
        .reading_p2sh(0x1cbd).without_plain_scripts();
    BTG "Bitcoin Gold" utxo(156, [0x26, 0x17], 0x80).with_segwit("btg")
        .with_messages("Bitcoin Gold Signed Message:\n");
    KMD "Komodo" utxo(141, [0x3c, 0x55], 0xbc).with_messages("Komodo Signed Message:\n");
    ETH "Ethereum" evm(1);
    BNB "BNB Smart Chain" evm(56);
    POL "Polygon" evm(137);
    AVAX "Avalanche C-Chain" evm(43114);
    FTM "Fantom" evm(250);
    ARB "Arbitrum One" evm(42161);
    OP "Optimism" evm(10);
    TRX "Tron" tron(195, 0x41).with_messages("\x19TRON Signed Message:\n");
}

table! { TEST_NETWORKS, "Bitcoin's test networks. Testnet 3 and 4 have the same parameters.":
    TESTNET "Bitcoin testnet" test_network("tb");
    SIGNET "Bitcoin signet" test_network("tb");
    REGTEST "Bitcoin regtest" test_network("bcrt");
}

impl Coin {
    const fn test_network(name: &'static str, ticker: &'static str, prefix: &'static str) -> Self {
        let coin = Self::utxo(name, ticker, 1, [0x6f, 0xc4], 0xef).with_key_format(Format::TPUB);
        coin.with_segwit(prefix).with_taproot().with_bip322().with_messages(BITCOIN_PREFIX)
    }

    const fn tron(name: &'static str, ticker: &'static str, coin_type: u32, version: u16) -> Self {
        let mut coin = Self::utxo(name, ticker, coin_type, [version; 2], 0);
        coin.family = Family::Tron;
        coin.with_message_hash(MessageHash::Keccak256)
    }

    /// The node scheduled Taproot, but the outcome of the signalling is not known here.
    const fn with_unconfirmed_taproot(mut self) -> Self {
        self.taproot = None;
        self
    }

    /// The node refuses new P2SH outputs.
    const fn without_p2sh(mut self) -> Self {
        self.has_p2sh = false;
        self
    }

    /// The node refuses an output whose script does not end in a block's hash, its height and `OP_CHECKBLOCKATHEIGHT`.
    const fn without_plain_scripts(mut self) -> Self {
        self.has_plain_scripts = false;
        self
    }

    const fn with_tokens(mut self) -> Self {
        self.has_tokens = true;
        self
    }

    const fn with_tex(mut self, prefix: &'static str) -> Self {
        self.tex = Some(prefix);
        self
    }

    const fn reading_p2sh(mut self, version: u16) -> Self {
        self.old_p2sh = Some(version);
        self
    }

    const fn reading_keys(mut self, format: Format) -> Self {
        self.keys[1] = format;
        self
    }

    const fn reading_nested_keys(mut self, format: Format) -> Self {
        self.nested_keys = Some(format);
        self
    }

    const fn reading_messages(mut self, prefix: &'static str) -> Self {
        self.message_prefixes[1] = Some(prefix);
        self
    }
}

/// The start of Groestl-512 applied twice.
fn groestl512d(payload: &[u8]) -> [u8; 4] {
    let hash = groestl512(&groestl512(payload));
    [hash[0], hash[1], hash[2], hash[3]]
}
