//! Errors, as JavaScript's `Fastk1Error` shows them.

use alloc::{format, string::String, string::ToString};
use core::fmt::Display;
use fastk1_keys::KeyError;

pub type Result<T = ()> = core::result::Result<T, Failure>;

pub struct Failure {
    /// One of the package's `ErrorCode`s.
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    fn new(code: &'static str, cause: &dyn Display) -> Self {
        Failure { code, message: cause.to_string() }
    }

    /// A request that the package never sends.
    pub fn malformed() -> Self {
        Self::new("INTERNAL", &"the request to the WebAssembly module is malformed")
    }

    /// Names the item of a list that is at fault.
    pub fn at(self, list: &str, index: usize) -> Self {
        Failure { message: format!("{list}[{index}]: {}", self.message), ..self }
    }
}

impl From<KeyError> for Failure {
    fn from(error: KeyError) -> Self {
        let code = match error {
            KeyError::SecretOutOfRange => "INVALID_SECRET_KEY",
            KeyError::Point(_) => "INVALID_PUBLIC_KEY",
            KeyError::TweakOutOfRange => "INVALID_TWEAK",
            KeyError::Cancelled => "KEYS_CANCEL",
            _ => "INTERNAL",
        };
        Self::new(code, &error)
    }
}

impl From<fastk1_ecdsa::Error> for Failure {
    fn from(error: fastk1_ecdsa::Error) -> Self {
        Self::new("INVALID_SIGNATURE", &error)
    }
}
