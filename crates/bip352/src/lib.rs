//! Silent payments (BIP-352 1.1.1): one reusable address, paid at a fresh Taproot output each time. A [`Sender`], or
//! a [`ShareSender`] that holds only proved ECDH shares, computes the outputs. An indexer turns each transaction's
//! [`EligibleInputs`] into its tweak. A [`Scanner`] finds a wallet's payments from the tweaks, in batches and
//! without branching on the scan key.
//!
//! ```
//! use fastk1_bip352::{EligibleInputs, Input, InputKey, Network, Row, Scanner, SecretKey, Sender};
//!
//! # let [scan_key, spend_key, coin_key] = [1, 2, 3].map(|byte| SecretKey::from_bytes(&[byte; 32]).unwrap());
//! # let (outpoint, signature) = ([4; 36], [5; 64]);
//! # let prevout_script = [&[0x51, 0x20], &coin_key.public_key().to_bytes()[1..]].concat();
//! let scanner = Scanner::new(scan_key, spend_key.public_key()).with_labels([1]);
//! let address = scanner.labelled_address(Network::Mainnet, 1)?.to_string();
//!
//! // The payer spends a Taproot coin.
//! let sender = Sender::new([(outpoint, InputKey::Taproot(&coin_key))])?;
//! let output = sender.outputs(&[address.parse()?])?[0];
//!
//! // The wallet sees the transaction.
//! let input = Input { outpoint, script_sig: &[], witness: &[signature], prevout_script: &prevout_script };
//! let tweak = EligibleInputs::new([input])?.tweak()?;
//! let payments = scanner.scan(&[Row { tweak, outputs: &[output.to_bytes()] }]);
//! assert_eq!(payments[0].label(), Some(1));
//! assert_eq!(payments[0].keypair(&spend_key)?.public_key().x_only().0, output);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod address;
pub mod backend;
mod error;
pub mod frigate;
mod hashes;
mod input;
mod labels;
mod network;
mod payment;
mod row;
mod scan;
mod search;
mod secret_points;
mod send;
mod shares;
mod sums;
mod tweak;

pub use address::{Address, AddressError};
pub use error::Error;
pub use fastk1_keys::{Keypair, PublicKey, SecretKey, XOnlyPublicKey};
pub use input::Input;
pub use network::{Network, UnknownNetwork};
pub use payment::{Candidate, Payment};
pub use row::Row;
pub use scan::Scanner;
pub use send::{InputKey, Sender};
pub use shares::{EcdhShare, ShareSender};
pub use tweak::EligibleInputs;

/// The most outputs that one transaction may pay to one scan key.
pub const K_MAX: u32 = 2323;
