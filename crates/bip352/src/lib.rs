//! The scanning core of silent payments (BIP-352): each transaction's tweak from its inputs, and from the tweaks
//! the first output that would pay a wallet, in batches and in constant time.
//!
//! Labels, later outputs of one transaction, addresses and sending are **not here**, so this is not yet a whole
//! receiving wallet.
//!
//! ```
//! use fastk1_bip352::{EligibleInputs, Input, PublicKey, Scanner, SecretKey};
//!
//! # let spend_key = SecretKey::from_bytes(&[2; 32])?.public_key();
//! # let (scan_secret, outpoint, signature, taproot_outputs) = ([1; 32], [3; 36], [4; 64], [[5; 32]]);
//! # let prevout_script = [&[0x51, 0x20], &spend_key.to_bytes()[1..]].concat();
//! let input = Input { outpoint, script_sig: &[], witness: &[signature], prevout_script: &prevout_script };
//! let tweak: PublicKey = EligibleInputs::new([input])?.tweak()?;
//!
//! let scanner = Scanner::new(SecretKey::from_bytes(&scan_secret)?, spend_key);
//! for output in scanner.first_outputs(&[tweak]) {
//!     println!("paid: {}", taproot_outputs.contains(&output?));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod hashes;
mod input;
mod scan;
mod tweak;

pub use error::Error;
pub use fastk1_keys::{PublicKey, SecretKey};
pub use input::Input;
pub use scan::Scanner;
pub use tweak::EligibleInputs;
