//! What MuSig2 and FROST share. Each signer has two nonces, and answers with s = ±(k₁ + b·k₂) + w·d. The protocols
//! differ in how they hash b and in the weight w of a signer's key.
//!
//! To sign, use `fastk1-musig2` or `fastk1-frost`. Both re-export the types here, which are their messages and inputs.
//!
//! ```
//! use fastk1_multiparty::{AggregateNonce, PublicNonce};
//!
//! # let point = fastk1_group::AffinePoint::GENERATOR.to_compressed();
//! # let bytes: [u8; 66] = [point, point].concat().try_into().unwrap();
//! let nonce = PublicNonce::from_bytes(&bytes)?;
//! assert_eq!(AggregateNonce::new([&nonce]).to_bytes(), bytes);
//! assert_eq!(AggregateNonce::new([]).to_bytes(), [0; 66]); // Infinity, twice.
//! # Ok::<(), fastk1_group::PointError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod equation;
mod frame;
#[cfg(feature = "hazmat")]
pub mod hazmat;
mod public_nonce;
mod round;
mod secret_nonce;
mod tweak;

pub use equation::PartialSignature;
pub use public_nonce::{AggregateNonce, PublicNonce};
pub use secret_nonce::NonceInputs;

/// The steps of a session. They neither wipe the stack nor keep a nonce from signing twice: each protocol does both.
///
/// **It is outside the compatibility promise**, and may change in any release: pin the exact version.
pub mod backend {
    pub use crate::equation::{Equation, sum_of_partials};
    pub use crate::frame::{FRAME, FrameError, read_framed, write_framed};
    #[cfg(feature = "alloc")]
    pub use crate::public_nonce::read_nonces;
    pub use crate::public_nonce::{point_or_infinity, point_or_infinity_bytes};
    pub use crate::round::Round;
    pub use crate::secret_nonce::{NoncePair, take_entropy};
    pub use crate::tweak::{TweakedKey, taproot_tweak};
}
