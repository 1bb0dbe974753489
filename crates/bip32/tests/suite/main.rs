//! Derivation and mnemonics against the BIPs' vectors and the pitfall cases.

mod bip85;
mod derivation;
#[cfg(feature = "bip39")]
mod mnemonic;
mod path;
#[cfg(feature = "alloc")]
mod range;

use fastk1_bip32::DerivationPath;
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
