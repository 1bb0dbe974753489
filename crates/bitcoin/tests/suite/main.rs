//! Conversions and PSBT signing against `bitcoin`, `miniscript` and Bitcoin Core's script interpreter.

#[path = "../../examples/consensus/mod.rs"]
mod consensus;
mod convert;
mod interpreter;
mod refusals;
mod signing;
#[cfg(feature = "experimental")]
mod silent;
#[cfg(feature = "experimental")]
mod v2;
mod wallet;
