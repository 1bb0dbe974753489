//! `fastk1.schnorr`.

use crate::convert::{each, fill_randomly, fixed, random};
use crate::keys::{SecretKey, XOnlyPublicKey};
use fastk1_group::backend::where_parsed;
use fastk1_schnorr::{Signature, SigningKey, VerifyingKey};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use zeroize::Zeroizing;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(sign, module)?)?;
    module.add_function(wrap_pyfunction!(verify, module)?)?;
    module.add_function(wrap_pyfunction!(sign_batch, module)?)?;
    module.add_function(wrap_pyfunction!(verify_batch, module)?)
}

fn read_signature(bytes: &[u8]) -> Option<Signature> {
    Signature::from_bytes(bytes.try_into().ok()?).ok()
}

/// Signs a message, and gives 64 bytes. `entropy` is BIP-340's 32 auxiliary bytes: by default, fresh random ones.
#[pyfunction]
#[pyo3(signature = (key, message, *, entropy = None))]
fn sign(key: &SecretKey, message: &[u8], entropy: Option<&[u8]>) -> PyResult<[u8; 64]> {
    let entropy = match entropy {
        Some(entropy) => Zeroizing::new(*fixed("the entropy", entropy)?),
        None => random()?,
    };
    Ok(SigningKey::from(key.pair()).sign(message, &entropy).to_bytes())
}

/// Whether the signature is the key's on this message.
#[pyfunction]
fn verify(key: &XOnlyPublicKey, message: &[u8], signature: &[u8]) -> bool {
    read_signature(signature).is_some_and(|it| VerifyingKey::from(key.0).verify(message, &it).is_ok())
}

/// `sign` for each (key, message), with fresh entropy and without the GIL.
#[pyfunction]
fn sign_batch(items: &Bound<'_, PyAny>) -> PyResult<Vec<[u8; 64]>> {
    // A bytearray is copied here, so no other thread can change a message while it is signed.
    let held: Vec<(Py<SecretKey>, PyBackedBytes)> = each("item", items, |item| item.extract())?;
    let mut entropy = Zeroizing::new(vec![[0; 32]; held.len()]);
    fill_randomly(entropy.as_flattened_mut())?;
    Ok(items.py().detach(|| {
        let keys = Vec::from_iter(held.iter().map(|(key, _)| SigningKey::from(key.get().pair())));
        let items = Vec::from_iter((0..held.len()).map(|i| (&keys[i], &held[i].1, &entropy[i])));
        fastk1_schnorr::sign_batch(&items).iter().map(Signature::to_bytes).collect()
    }))
}

/// `verify` for each (key, message, signature), without the GIL. Check every verdict, as with `all`.
#[pyfunction]
fn verify_batch(items: &Bound<'_, PyAny>) -> PyResult<Vec<bool>> {
    let parsed = each("item", items, |item| {
        let (key, message, bytes): (Bound<'_, XOnlyPublicKey>, PyBackedBytes, PyBackedBytes) =
            item.extract()?;
        Ok(read_signature(&bytes).map(|signature| (key.get().0.into(), message, signature)))
    })?;
    let verdicts = items.py().detach(|| where_parsed(parsed, fastk1_schnorr::verify_batch));
    Ok(verdicts.iter().map(Option::is_some).collect())
}
