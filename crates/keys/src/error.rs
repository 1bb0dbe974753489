//! What can be wrong with a key.

use core::fmt;
use fastk1_group::PointError;

/// Why a key cannot be read or computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyError {
    /// The secret key is zero, or not below the group's order.
    SecretOutOfRange,
    /// The bytes are not a public key.
    Point(PointError),
    /// The tweak is not below the group's order.
    TweakOutOfRange,
    /// The tweaked or summed key would be zero or infinity, which is not a key.
    Cancelled,
}

impl From<PointError> for KeyError {
    fn from(error: PointError) -> Self {
        Self::Point(error)
    }
}

impl fmt::Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SecretOutOfRange => f.write_str("the secret key is zero or not below the group's order"),
            Self::Point(error) => write!(f, "invalid public key: {error}"),
            Self::TweakOutOfRange => f.write_str("the tweak is not below the group's order"),
            Self::Cancelled => f.write_str("the resulting key would be zero or the point at infinity"),
        }
    }
}

impl core::error::Error for KeyError {}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use std::string::ToString;

    #[test]
    fn an_error_names_its_cause() {
        assert!(KeyError::TweakOutOfRange.to_string().contains("tweak"));
        assert_eq!(
            KeyError::from(PointError::NotOnCurve).to_string(),
            "invalid public key: the point is not on the curve"
        );
    }
}
