//! Addresses, sending and tweaks, for `fastk1/silent_payments.py`, which documents them.

use crate::convert::{each, error, fixed};
use crate::keys::{PublicKey, SecretKey, XOnlyPublicKey};
use fastk1_bip352::{Address, EligibleInputs, Error, Input, InputKey, Network, Sender};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(encode_address, module)?)?;
    module.add_function(wrap_pyfunction!(decode_address, module)?)?;
    module.add_function(wrap_pyfunction!(send, module)?)?;
    module.add_function(wrap_pyfunction!(transaction_tweak, module)?)
}

pub fn read_network(name: &str) -> PyResult<Network> {
    name.parse().map_err(error)
}

fn read_address(text: &str, network: Network) -> PyResult<Address> {
    let address: Address = text.trim().parse().map_err(error)?;
    if address.is_for(network) { Ok(address) } else { Err(error("the address is for another network")) }
}

/// The outpoint as it is serialised, from an input's `txid`, as it is displayed, and its `vout`.
fn outpoint(input: &Bound<'_, PyAny>) -> PyResult<[u8; 36]> {
    let txid = *fixed::<32>("the txid", &input.getattr("txid")?.extract::<PyBackedBytes>()?)?;
    let vout = input.getattr("vout")?.extract::<u32>()?.to_le_bytes();
    Ok(std::array::from_fn(|i| if i < 32 { txid[31 - i] } else { vout[i - 32] }))
}

#[pyfunction]
fn encode_address(scan_key: &PublicKey, spend_key: &PublicKey, network: &str) -> PyResult<String> {
    Ok(Address::new(read_network(network)?, scan_key.0, spend_key.0).to_string())
}

#[pyfunction]
fn decode_address(address: &str, network: &str) -> PyResult<(PublicKey, PublicKey)> {
    let address = read_address(address, read_network(network)?)?;
    Ok((PublicKey(address.scan_key()), PublicKey(address.spend_key())))
}

#[pyfunction]
fn send(
    coins: &Bound<'_, PyAny>,
    recipients: &Bound<'_, PyAny>,
    network: &str,
) -> PyResult<Vec<XOnlyPublicKey>> {
    let (py, network) = (coins.py(), read_network(network)?);
    let coins = each("input", coins, |coin| {
        let key: Option<Py<SecretKey>> = coin.getattr("key")?.extract()?;
        let key = match (&*coin.getattr("kind")?.extract::<PyBackedStr>()?, key) {
            ("p2tr", Some(key)) => InputKey::Taproot(key),
            ("p2wpkh" | "p2sh_p2wpkh" | "p2pkh", Some(key)) => InputKey::Compressed(key),
            ("ineligible", _) => InputKey::Ineligible,
            _ => {
                return Err(error("it must be ineligible, or p2tr, p2wpkh, p2sh_p2wpkh or p2pkh with a key"));
            }
        };
        Ok((outpoint(&coin)?, key))
    })?;
    let recipients =
        each("recipient", recipients, |text| read_address(&text.extract::<PyBackedStr>()?, network))?;
    let inputs = coins.iter().map(|(outpoint, key)| match key {
        InputKey::Taproot(key) => (*outpoint, InputKey::Taproot(&key.get().key)),
        InputKey::Compressed(key) => (*outpoint, InputKey::Compressed(&key.get().key)),
        InputKey::Ineligible => (*outpoint, InputKey::Ineligible),
    });
    let outputs = py.detach(|| Sender::new(inputs)?.outputs(&recipients)).map_err(error)?;
    Ok(outputs.into_iter().map(XOnlyPublicKey).collect())
}

#[pyfunction]
fn transaction_tweak(inputs: &Bound<'_, PyAny>) -> PyResult<Option<[u8; 33]>> {
    let held = each("input", inputs, |input| {
        let bytes = |name| -> PyResult<PyBackedBytes> { Ok(input.getattr(name)?.extract()?) };
        let witness: Vec<PyBackedBytes> = input.getattr("witness")?.extract()?;
        Ok((outpoint(&input)?, bytes("script_sig")?, witness, bytes("prevout_script")?))
    })?;
    let inputs = held.iter().map(|(outpoint, script_sig, witness, prevout_script)| Input {
        outpoint: *outpoint,
        script_sig,
        witness,
        prevout_script,
    });
    match EligibleInputs::new(inputs).and_then(|inputs| inputs.tweak()) {
        Ok(tweak) => Ok(Some(tweak.to_bytes())),
        Err(Error::FutureSegwitInput(_) | Error::NoEligibleInput | Error::KeysCancel) => Ok(None),
        Err(cause) => Err(error(cause)),
    }
}
