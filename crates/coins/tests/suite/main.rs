//! Addresses, keys, descriptors and messages against their public vectors.

mod addresses;
#[cfg(feature = "alloc")]
mod descriptors;
mod ethereum;
mod foreign;
#[cfg(feature = "alloc")]
mod messages;
mod table;

use fastk1_bip32::{DerivationPath, Xpriv};
use fastk1_testkit::serde_json::Value;

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|list| !list.is_empty()).unwrap()
}

fn path(text: &str) -> DerivationPath {
    text.parse().unwrap()
}

fn master(mnemonic: &Value) -> Xpriv {
    Xpriv::from_seed(text(mnemonic).parse::<fastk1_bip32::Mnemonic>().unwrap().to_seed("").as_bytes())
        .unwrap()
}
