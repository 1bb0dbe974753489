//! Distributed key generation, as **draft 0.3.0** of ChillDKG. Other drafts may differ: a later one gets a module of
//! its own.
//!
//! Each participant has a long-lived host key, and talks only to an untrusted coordinator over channels that need
//! no encryption. A session either gives everyone the same [`Group`](crate::Group) or fails with an [`Error`] that
//! says whom to suspect. A host key and the public [`RecoveryData`] restore a share. The group's key already has a
//! Taproot tweak without scripts, so no participant can hide a script in it.
//!
//! | Participant | | Coordinator |
//! | --- | --- | --- |
//! | [`ParticipantRound1::new`] | → | [`Coordinator::new`] |
//! | [`ParticipantRound1::advance`] | ← → | [`Coordinator::finalize`] |
//! | [`ParticipantRound2::finalize`] | ← | |
//!
//! **Before anyone uses the key**, make sure that every participant has the recovery data, as
//! [`RecoveryData::verify_acknowledgements`] does. A participant that has sent its second message must keep its host
//! key even if it hears no more: the session may have succeeded for the others.
//!
//! ```
//! use fastk1_frost::chilldkg_v0_3::{Coordinator, Parameters, ParticipantRound1, RecoveryData};
//! use fastk1_frost::{Keypair, SecretKey};
//!
//! # let [alice, bob] = [1, 2].map(|byte| Keypair::new(SecretKey::from_bytes(&[byte; 32]).unwrap()));
//! # let fresh_random_bytes = || [7; 32];
//! let parameters = Parameters::new(2, vec![alice.public_key(), bob.public_key()])?;
//! let (a, from_alice) = ParticipantRound1::new(&alice, &parameters, &mut fresh_random_bytes())?;
//! let (b, from_bob) = ParticipantRound1::new(&bob, &parameters, &mut fresh_random_bytes())?;
//! let (coordinator, broadcast) = Coordinator::new(&parameters, &[from_alice, from_bob])?;
//!
//! let (a, from_alice) = a.advance(&alice, &broadcast, &fresh_random_bytes())?;
//! let (b, from_bob) = b.advance(&bob, &broadcast, &fresh_random_bytes())?;
//! let (_, certificate) = coordinator.finalize(&[from_alice, from_bob])?;
//!
//! let (share, recovery) = a.finalize(&certificate)?;
//! assert_eq!(recovery.group(), b.finalize(&certificate)?.1.group());
//! assert_eq!(RecoveryData::from_bytes(&recovery.to_bytes())?.recover(&alice)?, share);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coordinator;
mod encryption;
mod error;
mod investigation;
mod messages;
mod parameters;
mod participant;
mod possession;
mod recovery;
mod transcript;

pub use coordinator::Coordinator;
pub use error::{Error, Fault};
pub use investigation::{Abort, investigation_messages};
pub use parameters::Parameters;
pub use participant::{ParticipantRound1, ParticipantRound2};
pub use recovery::RecoveryData;

/// A threshold or a participant's number, as the draft encodes it.
fn number(value: usize) -> [u8; 4] {
    (value as u32).to_be_bytes()
}
