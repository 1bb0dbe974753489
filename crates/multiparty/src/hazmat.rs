//! Calls that give a key away if they are misused.
//!
//! **It is outside the compatibility promise.**

use crate::{PartialSignature, backend::Equation};
use fastk1_group::Scalar;
use fastk1_keys::SecretKey;

/// [`Equation::sign`], from bare nonces. They must be secret and random, and serve only this call, which needs a `guard`.
pub fn sign_with_nonces(equation: &Equation, nonces: &[Scalar; 2], secret: &SecretKey) -> PartialSignature {
    equation.sign_with(nonces, secret)
}
