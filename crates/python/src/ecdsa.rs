//! `fastk1.ecdsa`. A signature is DER, or 65 bytes where it is recoverable.

use crate::convert::{each, error, fixed};
use crate::keys::{PublicKey, SecretKey};
use fastk1_ecdsa::{RecoveryId, SignOptions, Signature, SigningKey, VerifyingKey};
use fastk1_group::backend::where_parsed;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(sign, module)?)?;
    module.add_function(wrap_pyfunction!(sign_recoverable, module)?)?;
    module.add_function(wrap_pyfunction!(verify, module)?)?;
    module.add_function(wrap_pyfunction!(recover, module)?)?;
    module.add_function(wrap_pyfunction!(sign_batch, module)?)?;
    module.add_function(wrap_pyfunction!(verify_batch, module)?)?;
    module.add_function(wrap_pyfunction!(recover_batch, module)?)?;
    module.add_function(wrap_pyfunction!(der_to_compact, module)?)?;
    module.add_function(wrap_pyfunction!(compact_to_der, module)?)
}

fn read_digest(digest: &[u8]) -> PyResult<&[u8; 32]> {
    fixed("the digest", digest)
}

fn options(entropy: Option<&[u8]>, low_r: bool) -> PyResult<SignOptions> {
    let options = if low_r { SignOptions::new().low_r() } else { SignOptions::new() };
    Ok(match entropy {
        Some(entropy) => options.entropy(fixed("the entropy", entropy)?),
        None => options,
    })
}

fn read_der(der: &[u8], consensus: bool) -> Option<Signature> {
    if consensus {
        Some(Signature::from_der_lax(der).ok()?.normalize_s())
    } else {
        Signature::from_der(der).ok()
    }
}

fn read_recoverable(&[compact @ .., id]: &[u8; 65]) -> Result<(Signature, RecoveryId), fastk1_ecdsa::Error> {
    Ok((Signature::from_bytes(&compact)?, RecoveryId::new(id)?))
}

/// Signs a 32-byte digest with RFC 6979's nonce and a low s, and gives DER.
///
/// `entropy` mixes 32 more bytes into the nonce. `low_r` saves a byte, as Bitcoin Core does.
#[pyfunction]
#[pyo3(signature = (key, digest, *, entropy = None, low_r = false))]
fn sign(key: &SecretKey, digest: &[u8], entropy: Option<&[u8]>, low_r: bool) -> PyResult<Vec<u8>> {
    let signed = SigningKey::from(&key.key).sign_with(read_digest(digest)?, &options(entropy, low_r)?);
    Ok(signed.0.to_der().to_vec())
}

/// Signs as `sign` does, and gives 65 bytes: r, s and the recovery id, from 0 to 3.
#[pyfunction]
#[pyo3(signature = (key, digest, *, entropy = None))]
fn sign_recoverable(key: &SecretKey, digest: &[u8], entropy: Option<&[u8]>) -> PyResult<Vec<u8>> {
    let key = SigningKey::from(&key.key);
    let (signature, id) = key.sign_with(read_digest(digest)?, &options(entropy, false)?);
    Ok([&signature.to_bytes()[..], &[id.to_u8()]].concat())
}

/// Whether the signature is strict DER, has a low s, and is the key's on this digest.
///
/// `consensus` asks for Bitcoin's consensus rule instead, which takes lax DER and a high s.
#[pyfunction]
#[pyo3(signature = (key, digest, signature, *, consensus = false))]
fn verify(key: &PublicKey, digest: &[u8], signature: &[u8], consensus: bool) -> PyResult<bool> {
    let (key, digest) = (VerifyingKey::from(key.0), read_digest(digest)?);
    Ok(read_der(signature, consensus).is_some_and(|signature| key.verify(digest, &signature).is_ok()))
}

/// The key that made a signature of 65 bytes. A high s is accepted.
///
/// Nearly every signature recovers some key, so compare the result with the signer that you expect.
#[pyfunction]
fn recover(digest: &[u8], signature: &[u8]) -> PyResult<PublicKey> {
    let (signature, id) = read_recoverable(fixed("a recoverable signature", signature)?).map_err(error)?;
    let key = VerifyingKey::recover(read_digest(digest)?, &signature, id).map_err(error)?;
    Ok(PublicKey(key.public_key()))
}

/// `sign` for each (key, digest), without the GIL.
#[pyfunction]
#[pyo3(signature = (items, *, entropy = None, low_r = false))]
fn sign_batch(items: &Bound<'_, PyAny>, entropy: Option<&[u8]>, low_r: bool) -> PyResult<Vec<Vec<u8>>> {
    let (py, options) = (items.py(), options(entropy, low_r)?);
    let items = each("item", items, |item| {
        let (key, digest): (Bound<'_, SecretKey>, PyBackedBytes) = item.extract()?;
        Ok((key, *read_digest(&digest)?))
    })?;
    let keys = Vec::from_iter(items.iter().map(|(key, _)| SigningKey::from(&key.get().key)));
    let items = Vec::from_iter(keys.iter().zip(items.iter().map(|(_, digest)| *digest)));
    let sign =
        || fastk1_ecdsa::sign_batch(&items, &options).iter().map(|it| it.0.to_der().to_vec()).collect();
    Ok(py.detach(sign))
}

/// `verify` for each (key, digest, signature), without the GIL. Check every verdict, as with `all`.
#[pyfunction]
#[pyo3(signature = (items, *, consensus = false))]
fn verify_batch(items: &Bound<'_, PyAny>, consensus: bool) -> PyResult<Vec<bool>> {
    let parsed = each("item", items, |item| {
        let (key, digest, der): (Bound<'_, PublicKey>, PyBackedBytes, PyBackedBytes) = item.extract()?;
        let digest = *read_digest(&digest)?;
        Ok(read_der(&der, consensus).map(|signature| (key.get().0.into(), digest, signature)))
    })?;
    let verdicts = items.py().detach(|| where_parsed(parsed, fastk1_ecdsa::verify_batch));
    Ok(verdicts.iter().map(Option::is_some).collect())
}

/// `recover` for each (digest, signature), without the GIL, and with None where no key has the signature.
#[pyfunction]
fn recover_batch(items: &Bound<'_, PyAny>) -> PyResult<Vec<Option<PublicKey>>> {
    let parsed = each("item", items, |item| {
        let (digest, signature): (PyBackedBytes, PyBackedBytes) = item.extract()?;
        let (digest, signature) = (*read_digest(&digest)?, fixed("a recoverable signature", &signature)?);
        Ok(read_recoverable(signature).ok().map(|(signature, id)| (digest, signature, id)))
    })?;
    let keys = items.py().detach(|| where_parsed(parsed, fastk1_ecdsa::recover_batch));
    Ok(keys.into_iter().map(|key| Some(PublicKey(key?.public_key()))).collect())
}

/// The 64 bytes of r and s in a signature of strict DER.
#[pyfunction]
fn der_to_compact(signature: &[u8]) -> PyResult<[u8; 64]> {
    Ok(Signature::from_der(signature).map_err(error)?.to_bytes())
}

/// The DER of a signature that is given as the 64 bytes of r and s.
#[pyfunction]
fn compact_to_der(signature: &[u8]) -> PyResult<Vec<u8>> {
    Ok(Signature::from_bytes(fixed("a compact signature", signature)?).map_err(error)?.to_der().to_vec())
}
