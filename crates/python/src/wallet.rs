//! `fastk1.wallet`. Coins are named by their tickers.

use crate::convert::{choose, error, random, refuse_copy, secret};
use crate::keys::{PublicKey, SecretKey, public_keys};
use fastk1_bip32::{self as bip32, DerivationPath, Format, Language};
use fastk1_coins::{Address, AddressType, Coin, Wif};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

/// The most children in one call, which take about 200 MB.
const MAX_CHILDREN: u32 = 1 << 20;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Mnemonic>()?;
    module.add_class::<Xpriv>()?;
    module.add_class::<Xpub>()?;
    module.add_function(wrap_pyfunction!(address, module)?)?;
    module.add_function(wrap_pyfunction!(address_batch, module)?)?;
    module.add_function(wrap_pyfunction!(script_pubkey, module)?)?;
    module.add_function(wrap_pyfunction!(encode_wif, module)?)?;
    module.add_function(wrap_pyfunction!(decode_wif, module)?)
}

pub fn read_path(text: &str) -> PyResult<DerivationPath> {
    text.parse().map_err(error)
}

fn read_coin(ticker: &str) -> PyResult<&'static Coin> {
    Coin::from_ticker(ticker).ok_or_else(|| {
        let tickers = Vec::from_iter(Coin::ALL.iter().chain(Coin::TEST_NETWORKS).map(Coin::ticker));
        error(format!("the coin must be one of: {}", tickers.join(", ")))
    })
}

fn read_type(name: &str) -> PyResult<AddressType> {
    choose("the address type", AddressType::OF_KEYS, name)
}

fn read_language(name: &str) -> PyResult<Language> {
    choose("the language", Language::ALL, name)
}

fn key_format(coin: &str, address_type: Option<&str>) -> PyResult<Format> {
    let (coin, kind) = (read_coin(coin)?, address_type.map(read_type).transpose()?);
    Ok(kind.map_or(coin.key_format(), |kind| coin.key_format_for(kind)))
}

/// A BIP-39 mnemonic, from its words as people type them, in any of the ten languages. It is never printed.
#[pyclass(frozen, module = "fastk1.wallet")]
struct Mnemonic(bip32::Mnemonic);

#[pymethods]
impl Mnemonic {
    #[new]
    fn new(phrase: &str) -> PyResult<Self> {
        phrase.parse().map(Self).map_err(error)
    }

    /// A new mnemonic of 12, 15, 18, 21 or 24 words, from the system's random generator.
    #[staticmethod]
    #[pyo3(signature = (words = 24, *, language = "english"))]
    fn generate(words: usize, language: &str) -> PyResult<Self> {
        bip32::Mnemonic::generate(read_language(language)?, words, &*random()?).map(Self).map_err(error)
    }

    /// The mnemonic of 16, 20, 24, 28 or 32 bytes.
    #[staticmethod]
    #[pyo3(signature = (entropy, *, language = "english"))]
    fn from_entropy(entropy: &Bound<'_, PyAny>, language: &str) -> PyResult<Self> {
        let entropy = secret("the entropy", entropy)?;
        bip32::Mnemonic::from_entropy(read_language(language)?, &entropy).map(Self).map_err(error)
    }

    /// The words, in NFKD. Python cannot wipe them.
    fn phrase<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, self.0.phrase().as_str())
    }

    /// The seed of 64 bytes. Every passphrase gives a valid wallet, and its spaces and capitals count.
    #[pyo3(signature = (passphrase = ""))]
    fn to_seed<'py>(&self, py: Python<'py>, passphrase: &str) -> Bound<'py, PyBytes> {
        PyBytes::new(py, py.detach(|| self.0.to_seed(passphrase)).as_bytes())
    }

    /// The master key of that seed, which then stays out of Python's memory.
    #[pyo3(signature = (passphrase = ""))]
    fn to_xpriv(&self, py: Python<'_>, passphrase: &str) -> PyResult<Xpriv> {
        py.detach(|| bip32::Xpriv::from_seed(self.0.to_seed(passphrase).as_bytes())).map(Xpriv).map_err(error)
    }

    fn __repr__(&self) -> &'static str {
        "Mnemonic(...)"
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_copy("Mnemonic")
    }
}

/// An extended private key, from its text in any of the coin's formats. It is never printed.
#[pyclass(frozen, eq, module = "fastk1.wallet")]
#[derive(PartialEq)]
struct Xpriv(bip32::Xpriv);

#[pymethods]
impl Xpriv {
    #[new]
    #[pyo3(signature = (text, *, coin = "BTC"))]
    fn new(text: &str, coin: &str) -> PyResult<Self> {
        Ok(Self(read_coin(coin)?.parse_xpriv(text).map_err(error)?.0))
    }

    /// The master key of a seed of 16 to 64 bytes.
    #[staticmethod]
    fn from_seed(seed: &Bound<'_, PyAny>) -> PyResult<Self> {
        bip32::Xpriv::from_seed(&secret("the seed", seed)?).map(Self).map_err(error)
    }

    /// The key at a path that starts from this one, such as "m/84'/0'/0'".
    fn derive(&self, path: &str) -> PyResult<Self> {
        self.0.derive(&read_path(path)?).map(Self).map_err(error)
    }

    /// The extended public key.
    fn xpub(&self) -> Xpub {
        Xpub(self.0.xpub())
    }

    /// The secret key.
    fn secret_key(&self) -> SecretKey {
        self.0.secret_key().clone().into()
    }

    /// The key's text, marked as `Xpub.encode` marks it. Python cannot wipe it.
    #[pyo3(signature = (*, coin = "BTC", address_type = None))]
    fn encode<'py>(
        &self,
        py: Python<'py>,
        coin: &str,
        address_type: Option<&str>,
    ) -> PyResult<Bound<'py, PyString>> {
        Ok(PyString::new(py, self.0.encode(&key_format(coin, address_type)?).as_str()))
    }

    fn __repr__(&self) -> &'static str {
        "Xpriv(...)"
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_copy("Xpriv")
    }
}

/// An extended public key, from its text in any of the coin's formats. It gives away every address below it.
#[pyclass(frozen, eq, hash, module = "fastk1.wallet")]
#[derive(PartialEq, Hash)]
struct Xpub(bip32::Xpub);

#[pymethods]
impl Xpub {
    #[new]
    #[pyo3(signature = (text, *, coin = "BTC"))]
    fn new(text: &str, coin: &str) -> PyResult<Self> {
        Ok(Self(read_coin(coin)?.parse_xpub(text).map_err(error)?.0))
    }

    /// The key at a path of normal steps that starts from this one.
    fn derive(&self, path: &str) -> PyResult<Self> {
        self.0.derive(&read_path(path)?).map(Self).map_err(error)
    }

    /// The public keys of the children in `range(start, stop)`, at most 2**20, without the GIL.
    fn child_keys(&self, py: Python<'_>, start: u32, stop: u32) -> PyResult<Vec<PublicKey>> {
        if stop.saturating_sub(start) > MAX_CHILDREN {
            return Err(error(format!("one call derives at most {MAX_CHILDREN} children")));
        }
        let key = |child: Result<bip32::Xpub, _>| child.map(|child| PublicKey(child.public_key()));
        py.detach(|| self.0.children(start..stop).map(key).collect::<Result<_, bip32::Error>>())
            .map_err(error)
    }

    /// The public key.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key())
    }

    /// The key's fingerprint, of 4 bytes.
    fn fingerprint(&self) -> [u8; 4] {
        self.0.fingerprint().to_bytes()
    }

    /// The key's text. The `address_type` "p2sh_p2wpkh" gives a ypub, and "p2wpkh" a zpub.
    #[pyo3(signature = (*, coin = "BTC", address_type = None))]
    fn encode(&self, coin: &str, address_type: Option<&str>) -> PyResult<String> {
        Ok(self.0.encode(&key_format(coin, address_type)?).to_string())
    }

    fn __repr__(&self) -> String {
        format!("Xpub('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}

/// A key's address. A type that the coin has not activated is refused. For "p2tr" the key is the internal key.
/// It is the address of the compressed key, even if the key was read from 65 bytes.
#[pyfunction]
#[pyo3(signature = (key, address_type, *, coin = "BTC"))]
fn address(key: &PublicKey, address_type: &str, coin: &str) -> PyResult<String> {
    Ok(Address::from_key(read_coin(coin)?, read_type(address_type)?, &key.0).map_err(error)?.to_string())
}

/// `address` for each key, without the GIL.
#[pyfunction]
#[pyo3(signature = (keys, address_type, *, coin = "BTC"))]
fn address_batch(keys: &Bound<'_, PyAny>, address_type: &str, coin: &str) -> PyResult<Vec<String>> {
    let (py, coin, kind, keys) = (keys.py(), read_coin(coin)?, read_type(address_type)?, public_keys(keys)?);
    let texts = |addresses: Vec<Address<'_>>| addresses.iter().map(Address::to_string).collect();
    py.detach(|| Address::from_key_batch(coin, kind, &keys).map(texts)).map_err(error)
}

/// Checks an address of this coin, and gives the script that pays it: None on Ethereum, Tron and Horizen.
#[pyfunction]
#[pyo3(signature = (address, *, coin = "BTC"))]
fn script_pubkey(address: &str, coin: &str) -> PyResult<Option<Vec<u8>>> {
    let coin = read_coin(coin)?;
    let address = Address::parse(coin, address);
    let address = address.map_err(|cause| error(format!("invalid {} address: {cause}", coin.name())))?;
    Ok(address.script_pubkey().map(|script| script.to_vec()))
}

/// A secret key in the wallet import format, marked as compressed. Python cannot wipe it.
#[pyfunction]
#[pyo3(signature = (key, *, coin = "BTC"))]
fn encode_wif<'py>(py: Python<'py>, key: &SecretKey, coin: &str) -> PyResult<Bound<'py, PyString>> {
    Ok(PyString::new(py, Wif::new(key.key.clone()).encode(read_coin(coin)?).map_err(error)?.as_str()))
}

/// The secret key in a WIF text, and whether its addresses use the compressed public key, as `address` does.
#[pyfunction]
#[pyo3(signature = (text, *, coin = "BTC"))]
fn decode_wif(text: &str, coin: &str) -> PyResult<(SecretKey, bool)> {
    let wif =
        Wif::parse(read_coin(coin)?, text).map_err(|cause| error(format!("invalid WIF key: {cause}")))?;
    Ok((wif.secret_key().clone().into(), wif.is_compressed()))
}
