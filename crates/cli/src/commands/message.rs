//! `fastk1 message`.

use crate::root::{self, Key};
use crate::wallet::{self, Addressing, Wallet};
use crate::{coin, failure::Failure, hex, record::Records, secret};
use fastk1_bip32::DerivationPath;
use fastk1_coins::message::{self, Error};
use fastk1_coins::{Address, AddressType, Coin, SecretKey, Wif};
use std::{fs::File, io::Read, path::PathBuf};
use zeroize::Zeroizing;

/// The most bytes in a message's file.
const LIMIT: u64 = 16 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Sign with the WIF or hex key on standard input, or with --path a mnemonic, hex seed or extended key
    Sign(Box<Sign>),
    /// Check a BIP-137, BIP-322 or EIP-191 signature
    Verify(Box<Verify>),
}

#[derive(clap::Args)]
#[group(id = "content", required = true, multiple = false)]
struct Message {
    /// The message
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
    /// A file with the message; every byte counts, a final line ending too
    #[arg(long, value_name = "FILE")]
    message_file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Sign {
    #[command(flatten)]
    message: Message,
    /// The signing key's path, as for `derive`
    #[arg(long, value_parser = str::parse::<DerivationPath>)]
    path: Option<DerivationPath>,
    #[command(flatten)]
    wallet: Wallet,
    /// By default, bip322 where the address allows it
    #[arg(long)]
    scheme: Option<Scheme>,
    /// A file with the mnemonic's passphrase, as for `derive`
    #[arg(long, value_name = "FILE", requires = "path")]
    passphrase_file: Option<PathBuf>,
    /// Print a JSON object with the address and the signature
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    message: Message,
    /// The signer's address
    #[arg(long)]
    address: String,
    /// The signature, as wallets write it
    #[arg(long)]
    signature: String,
    /// The coin or test network
    #[arg(long, value_name = "TICKER", default_value = "BTC", value_parser = coin::ticker)]
    coin: Coin,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scheme {
    Bip137,
    Bip322,
    Eip191,
}

pub fn run(command: &Command) -> Result<String, Failure> {
    match command {
        Command::Sign(options) => sign(options),
        Command::Verify(options) => verify(options),
    }
}

impl Message {
    fn read(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = self.message.clone().unwrap_or_default().into_bytes();
        if let Some(path) = &self.message_file {
            File::open(path).and_then(|file| file.take(LIMIT + 1).read_to_end(&mut bytes)).map_err(
                |error| Failure::error(format!("cannot read the file that --message-file names: {error}")),
            )?;
        }
        if bytes.len() as u64 > LIMIT {
            Err(Failure::error("the message has more than 16 MiB"))
        } else {
            Ok(bytes)
        }
    }
}

fn sign(options: &Sign) -> Result<String, Failure> {
    let message = options.message.read()?;
    let (key, addressing) = match &options.path {
        Some(path) => derived_key(options, path)?,
        None => single_key(&options.wallet)?,
    };
    let (coin, kind) = match &addressing {
        Ok(known) => *known,
        // This is Bitcoin Core's signature by a bare key. It names no address, and serves each of the key's ECDSA ones.
        Err(_) if options.path.is_none() => {
            (options.wallet.coin(&DerivationPath::MASTER), AddressType::P2pkh)
        }
        Err(cause) => return Err(Failure::error(format!("there is no address to sign for: {cause}"))),
    };
    let make = if key.is_compressed() { Address::from_key } else { Address::from_uncompressed_key };
    let address = make(&coin, kind, &key.secret_key().public_key()).map_err(Failure::error)?;
    let scheme = options.scheme.map_or(message::Scheme::preferred(&address), |scheme| match scheme {
        Scheme::Bip137 => message::Scheme::Bip137,
        Scheme::Bip322 => message::Scheme::Bip322,
        Scheme::Eip191 => message::Scheme::Eip191,
    });
    let signature = message::sign(scheme, &address, key.secret_key(), &message, &*secret::random()?)
        .map_err(Failure::error)?;
    if !options.json {
        return Ok(signature);
    }
    let addressing = addressing.inspect_err(|cause| wallet::explain(cause));
    let (address, mut records) = (addressing.is_ok().then(|| address.to_string()), Records::new(true));
    records.push(&[("address", address.as_deref()), ("signature", Some(&signature))])?;
    records.finish()
}

fn derived_key(options: &Sign, path: &DerivationPath) -> Result<(Wif, Addressing), Failure> {
    let root = options.wallet.root(path, options.passphrase_file.as_deref())?;
    let Key::Private(key) = &root.key else { return Err(Failure::error(fastk1_bip32::Error::NotPrivate)) };
    let key = key.derive(path).map_err(Failure::error)?;
    Ok((Wif::new(key.secret_key().clone()), options.wallet.addressing(&root, path)?))
}

fn single_key(wallet: &Wallet) -> Result<(Wif, Addressing), Failure> {
    let (coin, named) = (wallet.coin(&DerivationPath::MASTER), wallet.named_coin(&DerivationPath::MASTER));
    let key = read_key(&coin)?;
    // An uncompressed key has no other address.
    let implied = coin.address_type(None).or((!key.is_compressed()).then_some(AddressType::P2pkh));
    let addressing = match wallet.address_type.or(implied) {
        Some(kind) => Ok((coin::allowing(&coin, kind)?, kind)),
        None => Err(wallet::unknown_type(named.is_some())),
    };
    Ok((key, addressing))
}

fn read_key(coin: &Coin) -> Result<Wif, Failure> {
    let (input, mut bytes) = (root::input("a secret key in WIF or hex")?, Zeroizing::new([0; 32]));
    let key = match hex::decode_into(&input, &mut *bytes) {
        Ok(()) => SecretKey::from_bytes(&bytes).map(Wif::new).map_err(|error| error.to_string()),
        Err(hex::HexError::NotHex) => {
            Wif::parse(coin, str::from_utf8(&input).unwrap_or_default()).map_err(|error| error.to_string())
        }
        Err(error) => Err(error.to_string()),
    };
    key.map_err(|cause| {
        Failure::error(format!(
            "bad secret key in WIF or hex: {cause}\nA mnemonic, a seed or an extended key needs --path."
        ))
    })
}

fn verify(options: &Verify) -> Result<String, Failure> {
    let (coin, message) = (&options.coin, options.message.read()?);
    let address = Address::parse(coin, &options.address).map_err(|error| coin::bad_address(coin, error))?;
    let check = |message: &[u8]| message::verify(&address, message, &options.signature);
    match check(&message) {
        Ok(_) => Ok("valid".into()),
        Err(error @ Error::Mismatch) if check(message.trim_ascii_end()).is_ok() => {
            Err(Failure::invalid_signature(format!(
                "{error}; it matches the message without the line ending or spaces at its end"
            )))
        }
        Err(error @ (Error::Mismatch | Error::Malformed)) => Err(Failure::invalid_signature(error)),
        Err(error) => Err(Failure::error(error)),
    }
}
