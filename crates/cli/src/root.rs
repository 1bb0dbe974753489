//! Reads the key that a path starts from: a mnemonic, a hex seed or an extended key, on standard input.

use crate::{echo, failure::Failure, hex, passphrase, secret, stdio, text};
use fastk1_bip32::internal::{ascii, check_start};
use fastk1_bip32::{DerivationPath, Error, Mnemonic, Xpriv, Xpub};
use fastk1_coins::{AddressType, Coin};
use std::path::Path;
use zeroize::Zeroizing;

/// The most bytes of input: ample for 24 numbered words in UTF-16.
const LIMIT: usize = 4096;

pub enum Key {
    Private(Xpriv),
    Public(Xpub),
}

pub struct Root {
    pub key: Key,
    /// The type of address that a `ypub` or a `zpub` stands for.
    pub mark: Option<AddressType>,
}

/// Standard input, in UTF-8. A mnemonic may take several lines, and its first 12 words may be a mnemonic too, so on
/// a terminal only a blank line ends it.
pub fn input(what: &str) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let prompt = format!("Type {what}, and then a blank line. What you type is not shown.\n");
    let contents = stdio::input()
        .and_then(|file| {
            secret::read(&file, LIMIT, &prompt, |typed| {
                typed.ends_with(b"\n\n") || typed.ends_with(b"\n\r\n")
            })
        })
        .map_err(|error| Failure::error(format!("cannot read {what} from standard input: {error}")))?;
    Ok(text::to_utf8(&contents))
}

impl Root {
    /// An extended key must be in a format of one of the coins.
    pub fn read(coins: &[Coin], passphrase_file: Option<&Path>) -> Result<Self, Failure> {
        // One terminal may give both secrets, and must not echo between them.
        let _echo = stdio::input().and_then(|file| echo::off(&file)).map_err(|error| {
            Failure::error(format!("cannot hide what is typed on standard input: {error}"))
        })?;
        let passphrase = passphrase_file.map(passphrase::read).transpose()?;
        let input = input("a mnemonic, a hex seed or an extended key")?;
        let input = text::trim(&input);
        // Nothing before this point tells one hex seed from another.
        let mut seed = Zeroizing::new(vec![0; hex::digits(input).len() / 2]);
        let (key, mark) = match hex::decode_into(input, &mut seed) {
            Ok(()) => (Key::from_seed(&seed)?, None),
            Err(hex::HexError::Empty) => {
                return Err(Failure::error(
                    "standard input is empty; it takes a mnemonic, a hex seed or an extended key",
                ));
            }
            Err(hex::HexError::Length { digits, .. }) => {
                return Err(Failure::error(format!("bad seed: {}", hex::HexError::OddLength(digits))));
            }
            // No word of a mnemonic is this long.
            Err(_) if input.get(..16).is_some_and(|start| ascii::all(start, ascii::is_alphanumeric)) => {
                extended_key(coins, &decode(input))?
            }
            Err(_) => {
                let mnemonic: Mnemonic = decode(input).parse().map_err(Failure::error)?;
                let seed = mnemonic.to_seed(passphrase.as_ref().map_or("", |text| text));
                return Ok(Root { key: Key::from_seed(seed.as_bytes())?, mark: None });
            }
        };
        if passphrase.is_some() {
            return Err(Failure::error(
                "--passphrase-file applies only to a mnemonic, not to a seed or an extended key",
            ));
        }
        Ok(Root { key, mark })
    }

    /// Refuses a path that starts from a master key, unless this is one.
    pub fn check(&self, path: &DerivationPath) -> Result<(), Failure> {
        check_start(self.depth(), path).map_err(Failure::error)
    }

    pub fn depth(&self) -> u8 {
        match &self.key {
            Key::Private(key) => key.depth(),
            Key::Public(key) => key.depth(),
        }
    }
}

impl Key {
    fn from_seed(seed: &[u8]) -> Result<Self, Failure> {
        Xpriv::from_seed(seed).map(Key::Private).map_err(Failure::error)
    }
}

/// What is not UTF-8 is taken as Latin-1, in which old editors save Spanish and French. A checksum follows either way.
fn decode(bytes: &[u8]) -> Zeroizing<String> {
    let mut text = Zeroizing::new(String::with_capacity(2 * bytes.len()));
    match str::from_utf8(bytes) {
        Ok(valid) => text.push_str(valid),
        Err(_) => bytes.iter().for_each(|&byte| text.push(byte.into())),
    }
    text
}

fn extended_key(coins: &[Coin], text: &str) -> Result<(Key, Option<AddressType>), Failure> {
    if !(100..=120).contains(&text.len()) || text.contains(char::is_whitespace) {
        return Err(Failure::error(
            "standard input is not a mnemonic, a hex seed (one unbroken run of 32 to 128 digits) or an extended key \
             (one of 111 characters)",
        ));
    }
    let parse = |coin: &Coin| match coin.parse_xpriv(text) {
        Err(Error::NotPrivate) => coin.parse_xpub(text).map(|(key, mark)| (Key::Public(key), mark)),
        parsed => parsed.map(|(key, mark)| (Key::Private(key), mark)),
    };
    let coin = &coins[0];
    let parsed = coins[1..]
        .iter()
        .fold(parse(coin), |parsed, other| parsed.or_else(|error| parse(other).or(Err(error))));
    parsed.map_err(|error| match error {
        Error::WrongNetwork(_) => {
            Failure::error(format!("{error}, which {} does not use; --coin names the network", coin.name()))
        }
        error => Failure::error(error),
    })
}
