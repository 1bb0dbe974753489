//! `fastk1 message`.

use crate::secret::{self, Question, Source};
use crate::wallet::{self, Addressing, Wallet};
use crate::{coin, failure::Failure, form::Form, record::Records, root::Key, single_key};
use fastk1_bip32::DerivationPath;
use fastk1_coins::message::{self, Error};
use fastk1_coins::{Address, AddressType, Coin, Wif};
use std::{fs::File, io::Read, path::PathBuf};

/// The most bytes in a message's file.
const LIMIT: u64 = 16 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Sign with the key (hex, WIF or PEM) on standard input, or with --path a mnemonic, hex seed or extended key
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
        None => given_key(&options.wallet)?,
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
    let (root, steps) = options.wallet.root(path, options.passphrase_file.as_deref())?;
    let Key::Private(key) = &root.key else { return Err(Failure::error(fastk1_bip32::Error::NotPrivate)) };
    let key = key.derive(&steps).map_err(Failure::error)?;
    Ok((
        Wif::new(key.secret_key().clone()),
        options.wallet.addressing(&root, &steps, options.wallet.kind(&root, &steps)?),
    ))
}

fn given_key(wallet: &Wallet) -> Result<(Wif, Addressing), Failure> {
    let (coin, named) = (wallet.coin(&DerivationPath::MASTER), wallet.named_coin(&DerivationPath::MASTER));
    let key = read_key(&coin)?;
    if key.address_type().is_some_and(AddressType::is_of_script) {
        return Err(Failure::error(format!("there is no address to sign for: {}", wallet::COSIGNER)));
    }
    // An uncompressed key has no other address.
    let implied = coin.address_type(None).or((!key.is_compressed()).then_some(AddressType::P2pkh));
    let addressing = match wallet.address_type.or(key.address_type()).or(implied) {
        Some(kind) => Ok((coin::allowing(&coin, kind)?, kind)),
        None => Err(wallet::unknown_type(named.is_some())),
    };
    Ok((key, addressing))
}

fn read_key(coin: &Coin) -> Result<Wif, Failure> {
    // A mnemonic that is typed by mistake is read to its end, and so does not reach the shell.
    let prompt = "Type a secret key in hex, WIF or PEM, and then a blank line. What you type is not shown.\n";
    let input =
        Source::default().ask(&Question { prompt, is_whole: secret::has_blank_line, ..secret::KEY }, None)?;
    single_key::parse(&input.bytes, Some(coin)).map_err(|cause| {
        input.bad_key(&match Form::of(&input.bytes) {
            Form::Der | Form::Pem | Form::Wif => cause,
            _ => format!("{cause}\nA mnemonic, a seed or an extended key needs --path."),
        })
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
