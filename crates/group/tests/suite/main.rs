//! Points against a big-integer model and libsecp256k1.

mod convert;
mod law;
mod mul_add;
mod multi_mul;
mod sec1;
