//! Bytes that JSON holds as hex.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

pub use base16ct::lower::encode_string as encode;

/// A `Vec<u8>` or an array of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex<T>(pub T);

/// A txid or a block's hash, in the order that is displayed; or a digest.
pub type Id = Hex<[u8; 32]>;

impl<T: AsRef<[u8]>> fmt::Display for Hex<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&encode(self.0.as_ref()))
    }
}

impl<T: AsRef<[u8]>> Serialize for Hex<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, T: TryFrom<Vec<u8>>> Deserialize<'de> for Hex<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = base16ct::mixed::decode_vec(String::deserialize(deserializer)?.trim())
            .map_err(|_| de::Error::custom("a value is not hex"))?;
        T::try_from(bytes)
            .map(Hex)
            .map_err(|_| de::Error::custom("a value has the wrong number of hex digits"))
    }
}
