//! What MuSig2 and FROST share. Each signer has two nonces, and answers with s = ±(k₁ + b·k₂) + w·d. The protocols
//! differ in how they hash b and in the weight w of a signer's key.

mod equation;
mod frame;
mod public_nonce;
mod round;
mod secret_nonce;
mod tweak;

pub use equation::{Equation, PartialSignature, sum_of_partials};
pub use frame::{FRAME, FrameError, read_framed, write_framed};
#[cfg(feature = "alloc")]
pub use public_nonce::read_nonces;
pub use public_nonce::{AggregateNonce, PublicNonce, point_or_infinity, point_or_infinity_bytes};
pub use round::Round;
pub use secret_nonce::{NonceInputs, NoncePair, masked, take_entropy};
pub use tweak::{TweakedKey, taproot_tweak};
