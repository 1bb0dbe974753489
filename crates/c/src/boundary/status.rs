use std::{ffi::c_char, fmt::Display};

/// The call succeeded. A signature or a proof is valid.
pub const FASTK1_OK: i32 = 0;
/// A null pointer, a wrong length, lists that do not match, or an unknown name or constant.
pub const FASTK1_ERROR_ARGUMENT: i32 = 1;
/// An input is not a key, a signature, an address or whatever else it must be, or has no result.
pub const FASTK1_ERROR_INVALID: i32 = 2;
/// A signature, a proof or a ciphertext is well formed, but does not verify.
pub const FASTK1_ERROR_VERIFY: i32 = 3;
/// The handle cannot do this now: a nonce is used up, or a connection is not open.
pub const FASTK1_ERROR_STATE: i32 = 4;
/// The operating system gave no random bytes.
pub const FASTK1_ERROR_SYSTEM: i32 = 5;
/// A fault in the library.
pub const FASTK1_ERROR_INTERNAL: i32 = 6;
/// The peer of a BIP-324 handshake speaks the unencrypted v1 protocol.
pub const FASTK1_ERROR_V1_PEER: i32 = 7;

/// Why a call failed.
#[repr(C)]
pub struct fastk1_error {
    /// UTF-8 that ends in NUL. It holds no secret, but may quote a misspelt word of a mnemonic.
    pub message: [c_char; 256],
}

/// What a status means, for any number. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn fastk1_status_text(status: i32) -> *const c_char {
    let text = match status {
        FASTK1_OK => c"success",
        FASTK1_ERROR_ARGUMENT => c"a pointer, a length, a name or a constant is wrong",
        FASTK1_ERROR_INVALID => c"an input is invalid",
        FASTK1_ERROR_VERIFY => c"it does not verify",
        FASTK1_ERROR_STATE => c"the handle cannot do this now",
        FASTK1_ERROR_SYSTEM => c"the operating system failed",
        FASTK1_ERROR_INTERNAL => c"a fault in the library",
        FASTK1_ERROR_V1_PEER => c"the peer speaks the unencrypted v1 protocol",
        _ => c"unknown status",
    };
    text.as_ptr()
}

pub type Result<T> = std::result::Result<T, Failure>;

/// A status and its cause.
pub struct Failure {
    pub status: i32,
    pub message: String,
}

impl Failure {
    pub fn new(status: i32, cause: impl Display) -> Self {
        Failure { status, message: cause.to_string() }
    }

    pub fn argument(cause: impl Display) -> Self {
        Self::new(FASTK1_ERROR_ARGUMENT, cause)
    }

    pub fn invalid(cause: impl Display) -> Self {
        Self::new(FASTK1_ERROR_INVALID, cause)
    }

    pub fn verify(cause: impl Display) -> Self {
        Self::new(FASTK1_ERROR_VERIFY, cause)
    }

    pub fn state(cause: impl Display) -> Self {
        Self::new(FASTK1_ERROR_STATE, cause)
    }

    /// Names the parameter or the item at fault.
    pub fn of(self, place: impl Display) -> Self {
        Self::new(self.status, format_args!("{place}: {}", self.message))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::invalid(error)
    }
}
