//! Conversions and PSBT signing against `bitcoin`, `miniscript` and Bitcoin Core's script interpreter.

mod bip373;
#[cfg(feature = "experimental")]
mod bip375;
#[cfg(feature = "experimental")]
mod bip376;
mod bips;
mod choices;
#[path = "../../examples/consensus/mod.rs"]
mod consensus;
mod convert;
mod format;
mod interpreter;
mod musig2;
mod paying;
mod refusals;
mod signing;
#[cfg(feature = "experimental")]
mod silent;
mod update;
mod v2;
mod wallet;
