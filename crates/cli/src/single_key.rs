//! Reads one secret key: in hex, WIF, PEM or DER.

use crate::{form::Form, hex, text};
use fastk1_coins::{Coin, Error, SecretKey, Wif};
use zeroize::Zeroizing;

/// The key, or else a cause that holds none of the input. WIF must be the coin's, if there is one.
pub fn parse(input: &[u8], coin: Option<&Coin>) -> Result<Wif, String> {
    match Form::of(input) {
        Form::Der => SecretKey::from_der(input).map(Wif::new).map_err(|error| error.to_string()),
        Form::Pem => SecretKey::from_pem(input).map(Wif::new).map_err(|error| error.to_string()),
        Form::Hex => {
            let mut bytes = Zeroizing::new([0; 32]);
            hex::decode_into(input, &mut *bytes).map_err(|error| error.to_string())?;
            SecretKey::from_bytes(&bytes).map(Wif::new).map_err(|error| error.to_string())
        }
        Form::Wif => wif(&text::to_string(input), coin).map_err(|error| format!("as WIF, {error}")),
        form @ (Form::Extended | Form::Descriptor) => Err(format!("it is {}, not a single key", form.name())),
        Form::Unbroken | Form::Words => Err(format!("{}, WIF or PEM", hex::HexError::NotHex)),
    }
}

fn wif(text: &str, coin: Option<&Coin>) -> Result<Wif, Error> {
    if let Some(coin) = coin {
        return Wif::parse(coin, text);
    }
    let mut coins = Coin::ALL.iter().chain(Coin::TEST_NETWORKS);
    coins.find_map(|coin| Wif::parse(coin, text).ok()).map_or_else(|| Wif::parse(&Coin::BTC, text), Ok)
}
