//! Secret, public and x-only keys.

use crate::convert::{self, each, error, fixed, random, refuse_copy, secret};
use fastk1_keys::{self as keys, Keypair, Parity};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use std::sync::OnceLock;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<SecretKey>()?;
    module.add_class::<PublicKey>()?;
    module.add_class::<XOnlyPublicKey>()?;
    module.add_function(wrap_pyfunction!(public_key_batch, module)?)
}

/// A secret key, from 32 big-endian bytes. It is never printed, copied or pickled, and is wiped when collected.
#[pyclass(frozen, module = "fastk1")]
pub struct SecretKey {
    pub key: keys::SecretKey,
    /// Computed when first needed, since ECDSA and ECDH do without the public key.
    pair: OnceLock<Keypair>,
}

impl From<keys::SecretKey> for SecretKey {
    fn from(key: keys::SecretKey) -> Self {
        SecretKey { key, pair: OnceLock::new() }
    }
}

impl SecretKey {
    pub fn pair(&self) -> &Keypair {
        self.pair.get_or_init(|| Keypair::from(&self.key))
    }
}

#[pymethods]
impl SecretKey {
    #[new]
    fn new(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bytes = secret("a secret key", data)?;
        Ok(keys::SecretKey::from_bytes(fixed("a secret key", &bytes)?).map_err(error)?.into())
    }

    /// A new key from the system's random generator.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        Ok(keys::SecretKey::from_bytes(&*random()?).map_err(error)?.into())
    }

    /// The key's 32 bytes. Python cannot wipe them.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.key.to_bytes().as_bytes())
    }

    /// The public key.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.pair().public_key())
    }

    /// The key of the negated public key.
    fn negate(&self) -> Self {
        self.key.negate().into()
    }

    /// The key plus a big-endian tweak of 32 bytes.
    fn add_tweak(&self, tweak: &[u8]) -> PyResult<Self> {
        Ok(self.key.add_tweak(fixed("the tweak", tweak)?).map_err(error)?.into())
    }

    /// The key times a big-endian tweak of 32 bytes.
    fn mul_tweak(&self, tweak: &[u8]) -> PyResult<Self> {
        Ok(self.key.mul_tweak(fixed("the tweak", tweak)?).map_err(error)?.into())
    }

    /// The key that spends, by its key path, the Taproot output with this internal key and script tree.
    #[pyo3(signature = (merkle_root = None))]
    fn add_taproot_tweak(&self, merkle_root: Option<&[u8]>) -> PyResult<Self> {
        let pair = fastk1_taproot::tweak_keypair(self.pair(), convert::merkle_root(merkle_root)?);
        let pair = pair.map_err(error)?;
        Ok(SecretKey { key: pair.secret_key().clone(), pair: pair.into() })
    }

    /// The SHA-256 of the compressed shared point, which is libsecp256k1's ECDH.
    fn ecdh_sha256<'py>(&self, py: Python<'py>, other: &PublicKey) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.key.ecdh_sha256(&other.0).as_bytes())
    }

    /// The shared point's x, which is SEC 1's ECDH. Hash it before using it as a key.
    fn ecdh_x<'py>(&self, py: Python<'py>, other: &PublicKey) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.key.ecdh_x(&other.0).as_bytes())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.key == other.key
    }

    fn __repr__(&self) -> &'static str {
        "SecretKey(...)"
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_copy("SecretKey")
    }
}

/// How to make a public value again: its class, and its bytes.
type Recipe<'py, const N: usize> = (Bound<'py, PyType>, ([u8; N],));

fn describe(class: &str, bytes: &[u8]) -> String {
    let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    format!("{class}(bytes.fromhex('{hex}'))")
}

/// A public key, from its compressed or uncompressed encoding. Keys sort as their compressed encodings do.
#[pyclass(frozen, eq, ord, hash, module = "fastk1")]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PublicKey(pub keys::PublicKey);

/// The keys in an iterable.
pub fn public_keys(keys: &Bound<'_, PyAny>) -> PyResult<Vec<keys::PublicKey>> {
    each("key", keys, |key| Ok(key.cast::<PublicKey>()?.get().0))
}

#[pymethods]
impl PublicKey {
    #[new]
    fn new(data: &[u8]) -> PyResult<Self> {
        keys::PublicKey::from_bytes(data).map(Self).map_err(error)
    }

    /// The sum of the keys.
    #[staticmethod]
    fn sum(keys: &Bound<'_, PyAny>) -> PyResult<Self> {
        keys::PublicKey::sum(&public_keys(keys)?).map(Self).map_err(error)
    }

    /// The encoding of 33 bytes, or else of 65.
    #[pyo3(signature = (*, compressed = true))]
    fn to_bytes(&self, compressed: bool) -> Vec<u8> {
        if compressed { self.0.to_bytes().into() } else { self.0.to_uncompressed().into() }
    }

    /// The key of BIP-340 with the same x.
    fn x_only(&self) -> XOnlyPublicKey {
        XOnlyPublicKey(self.0.x_only().0)
    }

    /// The key with the other y.
    fn negate(&self) -> Self {
        Self(self.0.negate())
    }

    /// The key plus tweak·G.
    fn add_tweak(&self, tweak: &[u8]) -> PyResult<Self> {
        self.0.add_tweak(fixed("the tweak", tweak)?).map(Self).map_err(error)
    }

    /// The key times a big-endian tweak of 32 bytes.
    fn mul_tweak(&self, tweak: &[u8]) -> PyResult<Self> {
        self.0.mul_tweak(fixed("the tweak", tweak)?).map(Self).map_err(error)
    }

    fn __repr__(&self) -> String {
        describe("PublicKey", &self.0.to_bytes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, 33> {
        (py.get_type::<Self>(), (self.0.to_bytes(),))
    }
}

/// A public key of BIP-340 and Taproot, from the 32 bytes of its x.
#[pyclass(frozen, eq, hash, module = "fastk1")]
#[derive(PartialEq, Hash)]
pub struct XOnlyPublicKey(pub keys::XOnlyPublicKey);

#[pymethods]
impl XOnlyPublicKey {
    #[new]
    fn new(data: &[u8]) -> PyResult<Self> {
        keys::XOnlyPublicKey::from_bytes(fixed("an x-only key", data)?).map(Self).map_err(error)
    }

    /// The 32 bytes of x.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The Taproot output key with this internal key and script tree, and its parity: 0 or 1.
    #[pyo3(signature = (merkle_root = None))]
    fn add_taproot_tweak(&self, merkle_root: Option<&[u8]>) -> PyResult<(Self, u8)> {
        let output = fastk1_taproot::output_key(&self.0, convert::merkle_root(merkle_root)?);
        output.map(|(key, parity)| (Self(key), u8::from(parity == Parity::Odd))).map_err(error)
    }

    fn __repr__(&self) -> String {
        describe("XOnlyPublicKey", &self.0.to_bytes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, 32> {
        (py.get_type::<Self>(), (self.0.to_bytes(),))
    }
}

/// The public key of each secret key, several times faster than one at a time, and without the GIL.
#[pyfunction]
fn public_key_batch(keys: &Bound<'_, PyAny>) -> PyResult<Vec<PublicKey>> {
    // The secrets are copied only once their number is known: a vector that grows leaves copies behind.
    let held = each("key", keys, |key| Ok(key.cast_into::<SecretKey>()?))?;
    let secrets = Vec::from_iter(held.iter().map(|key| key.get().key.clone()));
    let public = keys.py().detach(|| keys::SecretKey::public_key_batch(&secrets));
    Ok(public.into_iter().map(PublicKey).collect())
}
