//! Which coin and which type of address a key's wallet uses. Where nothing says, there is no address.

use crate::root::{self, Root};
use crate::{coin, failure::Failure, secret::Source, stdio};
use fastk1_bip32::DerivationPath;
use fastk1_coins::{AddressType, Coin};
use std::path::Path;

#[derive(clap::Args)]
#[group(skip)]
pub struct Wallet {
    /// The coin or test network; by default, that of the path's coin type
    #[arg(long, value_name = "TICKER", value_parser = coin::ticker)]
    coin: Option<Coin>,
    /// p2pkh, p2sh_p2wpkh, p2wpkh, p2tr, cashaddr_p2pkh, cashaddr_token_p2pkh, tex, eip55 or tron_base58; by default,
    /// what the path implies
    #[arg(long, value_name = "TYPE", value_parser = coin::address_type)]
    pub address_type: Option<AddressType>,
}

/// A coin with a type that it allows, or else why they are not known and which option says.
pub type Addressing = Result<(Coin, AddressType), String>;

pub const COSIGNER: &str =
    "the key is one of a multisignature, whose wallet watches no address of that key alone";

impl Wallet {
    /// The coin that `--coin` or the path names.
    pub fn named_coin(&self, path: &DerivationPath) -> Option<Coin> {
        self.coin.or_else(|| Coin::from_coin_type(path.coin_type()?).copied())
    }

    /// That coin, or else the first that has the type of address: Bitcoin for all of its own.
    pub fn coin(&self, path: &DerivationPath) -> Coin {
        let has_type = |coin: &&Coin| self.address_type.is_some_and(|kind| coin.check(kind).is_ok());
        self.named_coin(path).or(Coin::ALL.iter().find(has_type).copied()).unwrap_or(Coin::BTC)
    }

    /// Reads the key that the path starts from, and gives the steps from it. A master key serves every coin, and is
    /// mostly written as Bitcoin's.
    pub fn root(
        &self,
        path: &DerivationPath,
        passphrase_file: Option<&Path>,
    ) -> Result<(Root, DerivationPath), Failure> {
        let coins = |origin: Option<&DerivationPath>| {
            let path = origin.filter(|origin| origin.coin_type().is_some()).unwrap_or(path);
            [self.coin(path), self.coin.unwrap_or(Coin::BTC)]
        };
        let root = Root::parse(&Source::default().ask(&root::QUESTION, passphrase_file)?, coins, "--coin")?;
        root.steps(path).map(|steps| (root, steps))
    }

    /// The coin and the type of the wallet that has the key at these steps, which may lie above its addresses.
    pub fn kind(&self, root: &Root, steps: &DerivationPath) -> Result<Addressing, Failure> {
        let path = root.path(steps)?;
        let (coin, is_named) = (self.coin(&path), self.named_coin(&path).is_some());
        if root.is_cosigner() {
            return Ok(Err(format!("{COSIGNER}; `fastk1 addresses` takes the wallet's descriptor")));
        }
        if let Some(coin_type) = path.coin_type().filter(|_| !is_named) {
            return Ok(Err(format!(
                "the path's coin type, {coin_type}, is of no coin known here; --coin names one"
            )));
        }
        if let Some(kind) = self.address_type {
            return Ok(Ok((coin::allowing(&coin, kind)?, kind)));
        }
        // A `ypub` or a `zpub` stands for the steps that led to it.
        let purpose = path.purpose().filter(|_| root.origin.is_some());
        let mark = root.mark.filter(|_| purpose.is_none() && path.coin_type().is_none());
        let Some(kind) = mark.or(coin.address_type(purpose).filter(|_| is_named)) else {
            return Ok(Err(unknown_type(is_named)));
        };
        if let Some(mark) = root.mark.filter(|&mark| root.depth() > 0 && mark != kind) {
            return Ok(Err(format!(
                "the key's version means {mark}, but its origin {kind}; add --address-type"
            )));
        }
        coin::check_implied(&coin, kind).map(|()| Ok((coin, kind)))
    }

    /// The wallet's [`kind`](Self::kind), unless the key lies above its addresses and none was asked for.
    pub fn addressing(&self, root: &Root, steps: &DerivationPath, kind: Addressing) -> Addressing {
        let (coin, kind) = kind?;
        // BIP-44 has addresses at depth 5, and some wallets of accounts at 4. Other wallets take two steps from a key.
        let least = if matches!(kind, AddressType::Eip55 | AddressType::TronBase58) { 4 } else { 5 };
        let has_purpose =
            root.origin.is_some() && root.path(steps).is_ok_and(|path| path.purpose().is_some());
        let is_above = usize::from(root.depth()) + steps.len() < least && (has_purpose || steps.len() < 2);
        if is_above && self.address_type.is_none() {
            return Err(format!(
                "a wallet's addresses lie further down, such as at 0/0 below an account; --address-type {kind} \
                 gives this key's own"
            ));
        }
        Ok((coin, kind))
    }
}

pub fn unknown_type(is_coin_known: bool) -> String {
    let coin = if is_coin_known { "" } else { ", with --coin unless it is Bitcoin's" };
    format!("nothing shows which type of address the wallet uses; add --address-type{coin}")
}

/// Says why a result has no address.
pub fn explain(cause: &str) {
    stdio::tell(&format!("note: no address is printed: {cause}\n"));
}
