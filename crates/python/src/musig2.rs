//! `fastk1.musig2`. The messages between signers are bytes.

use crate::convert::{self, each, error, fixed, random, refuse_copy};
use crate::keys::{PublicKey, SecretKey, public_keys};
use crate::wallet::read_path;
use fastk1_musig2::{self as musig2, AggregateNonce, NonceInputs, PartialSignature, PublicNonce};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::process;
use std::sync::{Mutex, PoisonError};
use zeroize::Zeroize;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<AggregateKey>()?;
    module.add_class::<SecretNonce>()?;
    module.add_class::<Session>()?;
    module.add_function(wrap_pyfunction!(aggregate_nonces, module)?)
}

/// One message from each signer.
fn messages<const N: usize>(what: &str, items: &Bound<'_, PyAny>) -> PyResult<Vec<[u8; N]>> {
    each("signer", items, |item| Ok(*fixed(what, &item.extract::<PyBackedBytes>()?)?))
}

fn read_nonces(nonces: &Bound<'_, PyAny>) -> PyResult<Vec<PublicNonce>> {
    musig2::read_nonces(&messages("a public nonce", nonces)?).map_err(error)
}

/// The signers' shared key. The order of `keys` matters, and `sorted(keys)` is BIP-327's KeySort.
///
/// Every signer must apply the same tweaks in the same order, and should compute them itself.
#[pyclass(frozen, module = "fastk1.musig2")]
struct AggregateKey(musig2::AggregateKey<Vec<musig2::PublicKey>>);

#[pymethods]
impl AggregateKey {
    #[new]
    fn new(keys: &Bound<'_, PyAny>) -> PyResult<Self> {
        musig2::AggregateKey::new(public_keys(keys)?).map(Self).map_err(error)
    }

    /// The key with its tweaks. Its `x_only()` verifies the signers' signatures.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key())
    }

    /// The key at a path of normal steps, as BIP-328 derives it. Other tweaks must come later.
    fn derive(&self, path: &str) -> PyResult<Self> {
        self.0.clone().derive(&read_path(path)?).map(Self).map_err(error)
    }

    /// The key plus tweak·G.
    fn add_plain_tweak(&self, tweak: &[u8]) -> PyResult<Self> {
        self.0.clone().add_plain_tweak(fixed("the tweak", tweak)?).map(Self).map_err(error)
    }

    /// The key with an even y, plus tweak·G. The tweak is not hashed.
    fn add_x_only_tweak(&self, tweak: &[u8]) -> PyResult<Self> {
        self.0.clone().add_x_only_tweak(fixed("the tweak", tweak)?).map(Self).map_err(error)
    }

    /// The Taproot output key with this internal key and script tree.
    #[pyo3(signature = (merkle_root = None))]
    fn add_taproot_tweak(&self, merkle_root: Option<&[u8]>) -> PyResult<Self> {
        self.0.clone().add_taproot_tweak(convert::merkle_root(merkle_root)?).map(Self).map_err(error)
    }
}

/// A signer's secret between the two rounds, from the system's random generator. The optional arguments are only
/// hashed into it, in case that generator is weak.
///
/// Signing twice with one nonce can give the key away. So it signs once, only in the process that made it, and
/// cannot be copied or pickled.
#[pyclass(frozen, module = "fastk1.musig2")]
struct SecretNonce {
    /// The nonce until it is used. Unlike an `Option`, a vector lets safe code wipe the place that it leaves.
    unused: Mutex<Vec<musig2::SecretNonce>>,
    public: PublicNonce,
    process: u32,
}

impl SecretNonce {
    fn take(&self) -> PyResult<musig2::SecretNonce> {
        if self.process != process::id() {
            return Err(error(
                "the nonce was made before a fork, and only the process that made it may use it",
            ));
        }
        let mut unused = self.unused.lock().unwrap_or_else(PoisonError::into_inner);
        let nonce = unused.pop();
        unused.spare_capacity_mut().zeroize();
        nonce.ok_or_else(|| error("the nonce has been used; start again with new nonces"))
    }
}

#[pymethods]
impl SecretNonce {
    #[new]
    #[pyo3(signature = (key, *, aggregate_key = None, message = None))]
    fn new(key: &SecretKey, aggregate_key: Option<&AggregateKey>, message: Option<&[u8]>) -> PyResult<Self> {
        let mut inputs = NonceInputs::new().secret_key(&key.key);
        if let Some(AggregateKey(aggregate)) = aggregate_key {
            inputs = inputs.group_key(aggregate.public_key().x_only().0);
        }
        if let Some(message) = message {
            inputs = inputs.message(message);
        }
        let nonce =
            musig2::SecretNonce::new(&mut *random()?, &key.pair().public_key(), inputs).map_err(error)?;
        Ok(SecretNonce {
            public: nonce.public_nonce(),
            unused: Mutex::new(vec![nonce]),
            process: process::id(),
        })
    }

    /// The 66 bytes to send in the first round.
    fn public_nonce(&self) -> [u8; 66] {
        self.public.to_bytes()
    }

    fn __repr__(&self) -> &'static str {
        "SecretNonce(...)"
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_copy("SecretNonce")
    }
}

/// The sum of the signers' public nonces. Whoever computes it need not be trusted.
#[pyfunction]
fn aggregate_nonces(nonces: &Bound<'_, PyAny>) -> PyResult<[u8; 66]> {
    let nonces = read_nonces(nonces)?;
    if nonces.is_empty() {
        Err(error("there are no nonces to add"))
    } else {
        Ok(AggregateNonce::new(&nonces).to_bytes())
    }
}

/// The second round, for one key, aggregate nonce and message. It holds no secret.
#[pyclass(frozen, module = "fastk1.musig2")]
struct Session {
    key: Py<AggregateKey>,
    nonce: AggregateNonce,
    message: Vec<u8>,
}

impl Session {
    /// The library's session borrows its key, so it is made anew for each step.
    fn open(&self) -> musig2::Session<'_> {
        musig2::Session::new(&self.key.get().0, &self.nonce, &self.message)
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(key: Py<AggregateKey>, aggregate_nonce: &[u8], message: &[u8]) -> PyResult<Self> {
        let nonce = AggregateNonce::from_bytes(fixed("the aggregate nonce", aggregate_nonce)?);
        let nonce = nonce.map_err(|cause| error(format!("invalid aggregate nonce: {cause}")))?;
        Ok(Session { key, nonce, message: message.into() })
    }

    /// This signer's partial signature, of 32 bytes. The nonce is used up, even on an error.
    fn sign(&self, nonce: &SecretNonce, key: &SecretKey) -> PyResult<[u8; 32]> {
        Ok(self.open().sign(nonce.take()?, key.pair()).map_err(error)?.to_bytes())
    }

    /// Whether a partial signature is valid. `signer` is the place of its key in the aggregate key, from 0.
    fn verify_partial(&self, signer: usize, public_nonce: &[u8], partial: &[u8]) -> PyResult<bool> {
        let nonce = PublicNonce::from_bytes(fixed("a public nonce", public_nonce)?);
        let nonce = nonce.map_err(|_| error(musig2::Error::InvalidNonce(signer)))?;
        let Ok(Ok(partial)) = partial.try_into().map(PartialSignature::from_bytes) else { return Ok(false) };
        match self.open().verify_partial(signer, &nonce, &partial) {
            Err(musig2::Error::InvalidPartialSignature(_)) => Ok(false),
            verdict => verdict.map(|()| true).map_err(error),
        }
    }

    /// The signature, verified, from the partial signatures in the keys' order. If it is invalid and the signers'
    /// `public_nonces` are given, the error names the first signer at fault.
    #[pyo3(signature = (partials, public_nonces = None))]
    fn aggregate(
        &self,
        partials: &Bound<'_, PyAny>,
        public_nonces: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<[u8; 64]> {
        let partials = musig2::read_partial_signatures(&messages("a partial signature", partials)?);
        let nonces = public_nonces.map(read_nonces).transpose()?;
        Ok(self.open().aggregate(&partials.map_err(error)?, nonces.as_deref()).map_err(error)?.to_bytes())
    }
}
