//! Addresses and signed messages. A type of address is "p2pkh", "p2sh_p2wpkh", "p2wpkh", "p2tr", "cashaddr_p2pkh",
//! "eip55" or "tron_base58". A list of addresses is one text, with a newline between them.

use crate::boundary::{Failure, Result, input::Input};
use crate::{keys::read_public_keys, random};
use fastk1_coins::descriptor::Descriptor;
use fastk1_coins::message::{self, Scheme};
use fastk1_coins::{Address, AddressType, Coin};
use fastk1_keys::{PublicKey, SecretKey};
use std::ops::Range;

/// The most keys or addresses that one call derives. It bounds the memory that a small input can ask for.
const MAX_COUNT: u32 = 1_000_000;

/// The choice with this name, whatever its capitals and separators. The error leaves the name out, as it may be a
/// secret in the wrong place.
pub fn named<N: AsRef<str>, T>(
    parameter: &str,
    name: &str,
    choices: impl Iterator<Item = (N, T)> + Clone,
) -> Result<T> {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" _-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    let found = choices.clone().find(|(known, _)| letters(known.as_ref()).eq(letters(name)));
    found.map(|(_, choice)| choice).ok_or_else(|| {
        let known = Vec::from_iter(choices.map(|(known, _)| known.as_ref().to_owned())).join(", ");
        Failure::argument(format!("it must be one of {known}")).of(parameter)
    })
}

pub fn find_coin(ticker: &str) -> Result<&'static Coin> {
    let tickers = Coin::ALL.iter().chain(Coin::TEST_NETWORKS).map(|coin| (coin.ticker(), coin));
    Coin::from_ticker(ticker).map_or_else(|| named("coin", ticker, tickers), Ok)
}

pub fn find_type(name: &str) -> Result<AddressType> {
    named("address_type", name, AddressType::OF_KEYS.iter().map(|&kind| (kind.name(), kind)))
}

pub fn indices(first: u32, count: u32) -> Result<Range<u32>> {
    if count > MAX_COUNT {
        return Err(Failure::argument(format!("count: {count} is over the limit of {MAX_COUNT}")));
    }
    let end = first.checked_add(count).filter(|&end| end <= 1 << 31);
    Ok(first..end.ok_or_else(|| Failure::argument("first: the last index is not below 2^31"))?)
}

fn lines(addresses: &[Address<'_>]) -> String {
    Vec::from_iter(addresses.iter().map(Address::to_string)).join("\n")
}

export!(
    /// Gives a key's address, of a type such as "p2wpkh" that the coin has activated. An uncompressed key gives the
    /// address of its uncompressed form for P2PKH, as old wallets made them, and is refused for SegWit version 0.
    #[outputs(address)]
    fn fastk1_address_from_key(coin: &str, address_type: &str, public_key: &[u8]) -> Result<String> {
        use AddressType::{Eip55, P2tr, TronBase58};
        let (coin, kind) = (find_coin(coin)?, find_type(address_type)?);
        let key: PublicKey = Input::read(public_key).map_err(|failure| failure.of("public_key"))?;
        if public_key.len() == 65 && !matches!(kind, Eip55 | P2tr | TronBase58) {
            return Ok(Address::from_uncompressed_key(coin, kind, &key)?.to_string());
        }
        Ok(Address::from_key(coin, kind, &key)?.to_string())
    }

    /// Gives each key's address, with a newline between them.
    #[outputs(addresses)]
    fn fastk1_address_from_key_batch(
        coin: &str,
        address_type: &str,
        public_keys: &[[u8; 33]],
    ) -> Result<String> {
        let (coin, kind) = (find_coin(coin)?, find_type(address_type)?);
        Ok(lines(&Address::from_key_batch(coin, kind, &read_public_keys("public_keys", public_keys)?)?))
    }

    /// Gives the address that an output's script pays.
    #[outputs(address)]
    fn fastk1_address_from_script(coin: &str, script_pubkey: &[u8]) -> Result<String> {
        Ok(Address::from_script_pubkey(find_coin(coin)?, script_pubkey)?.to_string())
    }

    /// Fails unless the text is an address of the coin.
    fn fastk1_address_check(coin: &str, address: &str) -> Result<()> {
        Ok(Address::parse(find_coin(coin)?, address).map(drop)?)
    }

    /// Checks an address, and gives the script that pays it. It fails on Ethereum, Tron and Horizen, which give none.
    #[outputs(script_pubkey)]
    fn fastk1_address_to_script(coin: &str, address: &str) -> Result<Vec<u8>> {
        let script = Address::parse(find_coin(coin)?, address)?.script_pubkey();
        Ok(script
            .ok_or_else(|| Failure::invalid("the coin has accounts, or scripts that also name a block"))?
            .to_vec())
    }

    /// Derives the addresses at up to 1,000,000 indices of a descriptor, with a newline between them.
    #[outputs(addresses)]
    fn fastk1_descriptor_addresses(coin: &str, descriptor: &str, first: u32, count: u32) -> Result<String> {
        let (indices, descriptor) =
            (indices(first, count)?, Descriptor::parse(find_coin(coin)?, descriptor)?);
        Ok(lines(&descriptor.addresses(indices).map(|address| Ok(address?)).collect::<Result<Vec<_>>>()?))
    }

    /// Signs a message for an address of this key: by BIP-322 where the address allows it, or else by BIP-137 or
    /// EIP-191.
    #[outputs(signature)]
    fn fastk1_message_sign(
        coin: &str,
        address: &str,
        secret_key: SecretKey,
        message: &[u8],
    ) -> Result<String> {
        let address = Address::parse(find_coin(coin)?, address)?;
        Ok(message::sign(Scheme::preferred(&address), &address, &secret_key, message, &*random::fresh()?)?)
    }

    /// Fails unless the text is the address's signature of the message, by BIP-137, BIP-322 or EIP-191.
    fn fastk1_message_verify(coin: &str, address: &str, message: &[u8], signature: &str) -> Result<()> {
        match message::verify(&Address::parse(find_coin(coin)?, address)?, message, signature) {
            Err(error @ message::Error::Mismatch) => Err(Failure::verify(error)),
            outcome => Ok(outcome.map(drop)?),
        }
    }
);
