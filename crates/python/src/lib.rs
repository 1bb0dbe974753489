//! The native module of the `fastk1` Python package. It only converts values: the work is done by the other crates.
//! Build the wheel with `cargo xtask dist python`, or install it with `pip install crates/python`. The package's
//! `README.md` is its manual.
//!
//! ```python
//! import hashlib
//! from fastk1 import SecretKey, ecdsa
//!
//! key, digest = SecretKey.generate(), hashlib.sha256(b"a message").digest()
//! assert ecdsa.verify(key.public_key(), digest, ecdsa.sign(key, digest))
//! ```

mod arrow;
mod convert;
mod ecdsa;
mod keys;
mod musig2;
mod scanner;
mod schnorr;
mod silent_payments;
mod wallet;

use pyo3::prelude::*;

type Register = fn(&Bound<'_, PyModule>) -> PyResult<()>;

/// The package's modules that have no Python source, only a stub.
const MODULES: [(&str, &str, Register); 4] = [
    ("fastk1.ecdsa", "ECDSA on 32-byte digests, which you must compute with a secure hash.", ecdsa::register),
    ("fastk1.musig2", "MuSig2 (BIP-327): several signers make one BIP-340 signature.", musig2::register),
    ("fastk1.schnorr", "Schnorr signatures (BIP-340), on messages of any length.", schnorr::register),
    ("fastk1.wallet", "Mnemonics (BIP-39), derivation (BIP-32) and addresses.", wallet::register),
];

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", py.get_type::<convert::Error>())?;
    module.add("RowError", py.get_type::<convert::RowError>())?;
    keys::register(module)?;
    scanner::register(module)?;
    silent_payments::register(module)?;

    let (package, imported) = (py.import("fastk1")?, py.import("sys")?.getattr("modules")?);
    for (name, about, register) in MODULES {
        let child = PyModule::new(py, name)?;
        child.setattr("__doc__", about)?;
        register(&child)?;
        imported.set_item(name, &child)?;
        package.setattr(name.trim_start_matches("fastk1."), child)?;
    }
    Ok(())
}
