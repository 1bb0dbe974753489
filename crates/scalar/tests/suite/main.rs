//! Scalars against big integers.

mod glv;
mod scalar;
