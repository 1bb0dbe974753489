//! Taproot outputs (BIP-341): output keys and the secret keys that spend them, script trees, control blocks, and the
//! check that an output commits to a script, singly or in batches. Secret keys are handled in constant time; public
//! keys, scripts and the shapes of trees are not secrets here.
//!
//! ```
//! use fastk1_taproot::{Keypair, SecretKey, output_key, tweak_keypair};
//!
//! # let secret = [7; 32];
//! let internal = Keypair::new(SecretKey::from_bytes(&secret)?);
//! // With no script tree, as in BIP-86. The script to pay is 0x51, 0x20 and this key.
//! let (key, _parity) = output_key(&internal.public_key().x_only().0, None)?;
//! let spender = tweak_keypair(&internal, None)?;
//! assert_eq!(spender.public_key().x_only().0, key);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod batch;
mod control;
mod error;
mod hashes;
mod output;
#[cfg(feature = "alloc")]
mod tree;

#[cfg(feature = "alloc")]
pub use batch::{output_key_batch, verify_batch};
pub use control::{ControlBlock, MAX_DEPTH};
pub use error::Error;
pub use fastk1_keys::{KeyError, Keypair, Parity, SecretKey, XOnlyPublicKey};
pub use hashes::{LeafVersion, branch_hash, leaf_hash, tweak_hash};
pub use output::{UNSPENDABLE_KEY, output_key, tweak_keypair};
#[cfg(feature = "alloc")]
pub use tree::ScriptTree;
