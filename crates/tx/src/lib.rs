//! Bitcoin transactions and blocks, read in place, and the digests that their signatures sign: legacy, BIP-143 and
//! BIP-341/342. Nothing here allocates, so no length that the input claims can cost memory. It is not a validator:
//! it runs no script and checks no proof of work. Everything is public data, and nothing is constant-time.
//!
//! ```
//! use fastk1_tx::{SighashType, Sighasher, Transaction};
//!
//! # let raw = [&[2, 0, 0, 0, 1][..], &[7; 36], &[0; 5], &[1], &[0; 9], &[0; 4]].concat();
//! # let (key_hash, satoshis) = ([9; 20], 50_000);
//! let tx = Transaction::from_bytes(&raw)?;
//! println!("{} has {} inputs", tx.txid(), tx.inputs().len());
//! let digest: [u8; 32] = Sighasher::new(tx).p2wpkh(0, &key_hash, satoshis, SighashType::ALL)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod block;
mod error;
mod hash;
mod input;
mod merkle;
mod output;
mod reader;
mod sighash;
mod transaction;
mod witness;

pub use block::{Block, Header, Transactions};
pub use error::{BlockError, ParseError, SighashError};
pub use hash::Hash256;
pub use input::{Input, Inputs};
pub use merkle::merkle_root;
pub use output::{Output, Outputs};
pub use reader::MAX_SIZE;
pub use sighash::{SighashType, Sighasher};
pub use transaction::Transaction;
pub use witness::Witness;
