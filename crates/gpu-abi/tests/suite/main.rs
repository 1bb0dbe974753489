//! The crate's tests, as one binary.

#[cfg(all(unix, feature = "c-abi"))]
mod c_abi;
mod constant_time;
mod engines;
#[cfg(target_os = "linux")]
mod faulty_device;
mod hashes;
mod keys;
mod packets;
mod proofs;
mod runtime;
#[cfg(target_os = "linux")]
mod runtime_mock;
mod scan;
mod signatures;
mod sums;
