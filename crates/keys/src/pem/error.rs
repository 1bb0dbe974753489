//! What can be wrong with a key's file.

use crate::KeyError;
use core::fmt;

/// Why PEM or DER gives no key. It holds none of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PemError {
    /// No block of the text holds a key.
    NoKey,
    /// The text has more than one key of the kind that is asked for.
    SeveralKeys,
    /// A block has no matching end, or a character outside Base64.
    Armour,
    /// The DER is malformed, or is no key's.
    Der,
    /// The key is encrypted.
    Encrypted,
    /// The key is of another curve or algorithm, such as P-256, Ed25519 or RSA.
    OtherCurve,
    /// The key does not name its curve: it spells the parameters out, or has none.
    UnnamedCurve,
    /// A public key stands where a secret one must.
    NotSecret,
    /// A secret key stands where a public one must.
    NotPublic,
    /// The public key beside the secret one is not its own.
    Mismatch,
    /// The key inside is not valid.
    Key(KeyError),
}

impl fmt::Display for PemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoKey => "no PEM block holds a key",
            Self::SeveralKeys => "the PEM holds several keys; keep only one",
            Self::Armour => "a PEM block has no matching END line, or has a character outside Base64",
            Self::Der => "the DER is damaged, or is not SEC 1, PKCS #8 or a SubjectPublicKeyInfo",
            Self::Encrypted => "the key is encrypted; `openssl pkey` decrypts it",
            Self::OtherCurve => "the key is of another curve or algorithm, not secp256k1",
            Self::UnnamedCurve => {
                "the key does not name its curve; `openssl ec -param_enc named_curve` does that"
            }
            Self::NotSecret => "the key is public, but a secret one is needed",
            Self::NotPublic => {
                "the key is secret, but a public one is needed; `openssl pkey -pubout` gives it"
            }
            Self::Mismatch => {
                "the secret key does not match the public key beside it: it is damaged, or of another curve"
            }
            Self::Key(error) => return error.fmt(f),
        })
    }
}

impl core::error::Error for PemError {}
