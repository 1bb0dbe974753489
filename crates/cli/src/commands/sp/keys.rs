//! Reads a wallet's secret scan key and public spend key, from whatever holds them.

use super::number;
use crate::form::{self, Form};
use crate::root::{Key, Root};
use crate::secret::{self, Input, Question, Source};
use crate::{failure::Failure, hex, public_key, single_key, text, wallet};
use fastk1_bip32::ChildNumber;
use fastk1_bip352::{Network, PublicKey, SecretKey};
use fastk1_coins::descriptor::{self, SilentPayment};
use fastk1_coins::{Coin, Error};
use std::path::PathBuf;
use zeroize::Zeroizing;

const QUESTION: Question = Question {
    what: "wallet's secret",
    prompt: "Secret key in hex, WIF or PEM; master key; sp() descriptor; or mnemonic and then a blank line (not shown): ",
    is_whole,
};

/// A first word such as "face" is hex too, but shorter than any key.
fn is_whole(typed: &[u8]) -> bool {
    match Form::of(typed) {
        Form::Pem => secret::is_whole_key(typed),
        form if form == Form::Words || text::trim(typed).len() < 16 => secret::has_blank_line(typed),
        _ => secret::is_whole_key(typed),
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The wallet's public spend key, which a secret scan key alone needs
    #[arg(long, value_name = "HEX", value_parser = hex::bytes)]
    spend_pubkey: Option<Box<[u8]>>,
    /// The account of a mnemonic or a master key, in m/352h/coin/account [default: 0]
    #[arg(long, value_name = "N", value_parser = account)]
    account: Option<ChildNumber>,
    /// A file with the mnemonic's passphrase, as for `derive`
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    #[command(flatten)]
    secret: Source,
}

fn account(text: &str) -> Result<ChildNumber, String> {
    ChildNumber::hardened(number(text)?).map_err(|_| "it must be below 2147483648".into())
}

fn coin(network: Network) -> Coin {
    if network == Network::Mainnet { Coin::BTC } else { Coin::TESTNET }
}

impl Options {
    pub fn spend_key(&self) -> Result<Option<PublicKey>, Failure> {
        self.spend_pubkey.as_deref().map(public_key::full).transpose()
    }

    /// The scan key, and the spend key if the secret or `--spend-pubkey` has it. With no network, a key or a descriptor
    /// may be of any.
    pub fn read(&self, network: Option<Network>) -> Result<(SecretKey, Option<PublicKey>), Failure> {
        let (given, coin) = (self.spend_key()?, network.map(coin));
        let input = self.secret.ask(&QUESTION, self.passphrase_file.as_deref())?;
        let (scan_key, spend_key) = match Form::of(&input.bytes) {
            Form::Words | Form::Extended => self.derived(&input, coin)?,
            _ if self.account.is_some() => {
                return Err(Failure::error("--account applies only to a mnemonic or a master key"));
            }
            Form::Descriptor => described(&input, coin)?,
            _ => {
                let key =
                    single_key::parse(&input.bytes, coin.as_ref()).map_err(|cause| input.bad_key(&cause))?;
                return Ok((key.secret_key().clone(), given));
            }
        };
        if given.is_some_and(|given| given != spend_key) {
            return Err(Failure::error("--spend-pubkey is not this wallet's spend key"));
        }
        Ok((scan_key, Some(spend_key)))
    }

    /// By BIP-352's paths: `1h/0` below the account for the scan key, and `0h/0` for the spend key.
    fn derived(&self, input: &Input, coin: Option<Coin>) -> Result<(SecretKey, PublicKey), Failure> {
        let coin = coin.ok_or_else(|| {
            Failure::error(
                "the keys' path depends on the network, which the index does not record; add --network",
            )
        })?;
        let root = Root::parse(input, |_| [coin, Coin::BTC], "--network")?;
        let master = match &root.key {
            _ if root.is_cosigner() => return Err(Failure::error(wallet::COSIGNER)),
            Key::Private(key) if key.depth() == 0 => key,
            Key::Private(key) => {
                return Err(Failure::error(format!(
                    "a master key is needed, but this is at depth {}",
                    key.depth()
                )));
            }
            Key::Public(_) => return Err(Failure::error(fastk1_bip32::Error::NotPrivate)),
        };
        let key = |branch| {
            let [purpose, coin_type, first, branch] =
                [352, coin.coin_type(), 0, branch].map(ChildNumber::hardened);
            master.derive(&[purpose?, coin_type?, self.account.unwrap_or(first?), branch?, 0.into()])
        };
        let (scan, spend) = (key(1).map_err(Failure::error)?, key(0).map_err(Failure::error)?);
        Ok((scan.secret_key().clone(), spend.public_key()))
    }
}

fn described(input: &Input, coin: Option<Coin>) -> Result<(SecretKey, PublicKey), Failure> {
    let mut text = text::to_string(text::trim(&input.bytes));
    if form::is_silent_key(text.as_bytes()) {
        text = Zeroizing::new(["sp(", &text, ")"].concat());
    }
    let is_foreign = |error| {
        use descriptor::Error::{Coin, Derivation, SilentKey};
        matches!(error, SilentKey(Error::WrongNetwork(_)) | Coin(Error::WrongNetwork(_)))
            || matches!(error, Derivation(fastk1_bip32::Error::WrongNetwork(_)))
    };
    let wallet = match SilentPayment::parse(coin.as_ref().unwrap_or(&Coin::BTC), &text) {
        Err(fault) if coin.is_none() && is_foreign(fault.error) => {
            SilentPayment::parse(&Coin::TESTNET, &text)
        }
        parsed => parsed,
    };
    let wallet = wallet.map_err(|fault| {
        Failure::error(format!(
            "{fault}{}",
            if is_foreign(fault.error) { "; --network names it" } else { "" }
        ))
    })?;
    Ok((wallet.scan_key().clone(), wallet.spend_key()))
}

/// `options` are those that would give the spend key.
pub fn no_spend_key(options: &str) -> Failure {
    Failure::error(format!(
        "a scan key alone needs {options}; a mnemonic, a master key or an sp() descriptor has both keys"
    ))
}
