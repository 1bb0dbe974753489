//! Reads the values of `--coin` and `--address-type`.

use crate::{failure::Failure, stdio};
use fastk1_coins::{AddressType, Coin, Error};

pub fn ticker(text: &str) -> Result<Coin, String> {
    Coin::from_ticker(text).copied().ok_or_else(|| {
        let tickers = Vec::from_iter(Coin::ALL.iter().chain(Coin::TEST_NETWORKS).map(Coin::ticker));
        format!("it must be one of: {}", tickers.join(", "))
    })
}

pub fn address_type(text: &str) -> Result<AddressType, String> {
    let (name, mut kinds) =
        (text.trim().to_lowercase().replace('-', "_"), AddressType::OF_KEYS.iter().copied());
    let names = Vec::from_iter(kinds.clone().map(AddressType::name));
    kinds.find(|kind| kind.name() == name).ok_or_else(|| format!("it must be one of: {}", names.join(", ")))
}

/// Refuses a type that a path implies and the coin lacks. A path alone never gives an address that anyone might be
/// able to spend from.
pub fn check_implied(coin: &Coin, kind: AddressType) -> Result<(), Failure> {
    if coin.check(kind) == Err(Error::TaprootUnconfirmed) {
        return Err(Failure::error(format!(
            "it is not confirmed that {} has activated Taproot, without which anyone can take what is sent to \
             such an address; if you know that it has, add --address-type p2tr",
            coin.name()
        )));
    }
    allowing(coin, kind).map(drop)
}

/// The coin, if it has this type of address. Where that is only unconfirmed, the user is warned.
pub fn allowing(coin: &Coin, kind: AddressType) -> Result<Coin, Failure> {
    match coin.check(kind) {
        Ok(()) => Ok(*coin),
        Err(Error::TaprootUnconfirmed) => {
            stdio::tell(&format!(
                "warning: it is not confirmed that {} has activated Taproot; if it has not, anyone can take what \
                 is sent to this address\n",
                coin.name()
            ));
            Ok(coin.with_taproot())
        }
        Err(_) => {
            let kinds =
                AddressType::OF_KEYS.iter().filter(|kind| coin.check(**kind).is_ok()).map(|kind| kind.name());
            let kinds = Vec::from_iter(kinds).join(", ");
            Err(Failure::error(format!(
                "{} has not activated {kind} addresses; it has: {kinds}",
                coin.name()
            )))
        }
    }
}

pub fn bad_address(coin: &Coin, error: Error) -> Failure {
    let hint = if matches!(error, Error::WrongNetwork(_)) { "; --coin names the network" } else { "" };
    Failure::error(format!("invalid {} address: {error}{hint}", coin.name()))
}
