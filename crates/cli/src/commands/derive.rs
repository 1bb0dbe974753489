//! `fastk1 derive`.

use crate::root::{Key, Root};
use crate::wallet::{self, Addressing, Wallet};
use crate::{account, coin, failure::Failure, hex, origin::Origin, record::Records};
use fastk1_bip32::{ChildNumber, DerivationPath, Error, Format, Xpriv, Xpub};
use fastk1_coins::{Address, AddressType, Coin, Wif};
use std::{iter, path::PathBuf};
use zeroize::Zeroizing;

/// Keys in memory at once.
const CHUNK: usize = 1024;

#[derive(clap::Args)]
pub struct Options {
    /// Such as m/84h/0h/0h/0/0, where m is the key that is given, or the master key of its [fingerprint/path]
    #[arg(long, value_parser = str::parse::<DerivationPath>)]
    path: DerivationPath,
    #[command(flatten)]
    wallet: Wallet,
    /// How many keys, counting up from the path's last step
    #[arg(long, value_name = "N", default_value = "1", value_parser = count, allow_negative_numbers = true)]
    count: u32,
    /// A file with the mnemonic's passphrase, in UTF-8; one final line ending is dropped
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// The version of the extended keys that are printed, if not the coin's plain one
    #[arg(long, value_name = "VERSION")]
    xpub_version: Option<Version>,
    /// Also print the private keys, and for an account its private descriptor; sp() is BIP-392, a draft
    #[arg(long)]
    show_secrets: bool,
    /// Print one JSON object for each key
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Version {
    /// For nested SegWit; upub on a test network
    #[value(alias = "upub")]
    Ypub,
    /// For native SegWit; vpub on a test network
    #[value(alias = "vpub")]
    Zpub,
}

fn count(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|count| (1..=1 << 31).contains(count))
        .ok_or("it must be from 1 to 2147483648")
}

type Derived = (Option<Xpriv>, Xpub);

pub fn run(options: &Options) -> Result<String, Failure> {
    let (root, steps) = options.wallet.root(&options.path, options.passphrase_file.as_deref())?;
    let path = root.path(&steps)?;
    let coin = &options.wallet.coin(&path);
    match steps.last() {
        None if options.count > 1 => {
            return Err(Failure::error("--count needs a path with a last step to count from"));
        }
        Some(last) if options.count - 1 > i32::MAX as u32 - last.index() => {
            return Err(Failure::error("--count would pass the last index, 2147483647"));
        }
        _ => {}
    }
    let marked = options.xpub_version.map(|version| match version {
        Version::Ypub => AddressType::P2shP2wpkh,
        Version::Zpub => AddressType::P2wpkh,
    });
    let format = marked.map_or(Ok(coin.key_format()), |kind| {
        coin::allowing(coin, kind).map(|_| coin.key_format_for(kind))
    })?;

    if marked.is_some() && root.is_cosigner() {
        return Err(Failure::error(format!(
            "--xpub-version is for a wallet of one key, but {}",
            wallet::COSIGNER
        )));
    }
    if options.show_secrets && matches!(root.key, Key::Public(_)) {
        return Err(Failure::error("--show-secrets needs a private key, but an xpub was given"));
    }
    let kind = options.wallet.kind(&root, &steps)?;
    let addressing = options.wallet.addressing(&root, &steps, kind.clone());

    let above = DerivationPath::new(&steps[..steps.len().saturating_sub(1)]).map_err(Failure::error)?;
    let parent = match &root.key {
        Key::Private(key) => key.derive(&above).map(Key::Private),
        Key::Public(key) => key.derive(&above).map(Key::Public),
    };
    let parent = parent.map_err(Failure::error)?;
    if let Err(cause) = &addressing {
        wallet::explain(cause);
    }
    let mut keys = children(&parent, steps.last().copied(), options.count);
    let (records, mut chunk) = (Records::new(options.json), Vec::with_capacity(CHUNK));
    let mut printer =
        Printer { records, options, kind, coin, format, root: &root, above: root.path(&above)? };
    loop {
        chunk.clear();
        keys.by_ref()
            .take(CHUNK)
            .try_for_each(|key| key.map(|key| chunk.push(key)))
            .map_err(Failure::error)?;
        if chunk.is_empty() {
            return printer.records.finish();
        }
        let public_keys = Vec::from_iter(chunk.iter().map(|(_, xpub)| xpub.public_key()));
        let addresses = match &addressing {
            Ok((coin, kind)) => Address::from_key_batch(coin, *kind, &public_keys).map_err(Failure::error)?,
            Err(_) => Vec::new(),
        };
        for (i, key) in chunk.iter().enumerate() {
            printer.print(key, addresses.get(i))?;
        }
    }
}

/// So many children from `first` on, or with no `first` the parent itself.
fn children(
    parent: &Key,
    first: Option<ChildNumber>,
    count: u32,
) -> Box<dyn Iterator<Item = Result<Derived, Error>> + '_> {
    let indices = first.map_or(0..0, |first| first.index()..first.index() + count);
    let private = |pair: Result<(Xpriv, Xpub), Error>| pair.map(|(key, xpub)| (Some(key), xpub));
    match (parent, first) {
        (Key::Private(key), None) => Box::new(iter::once(Ok((Some(key.clone()), key.xpub())))),
        (Key::Public(key), None) => Box::new(iter::once(Ok((None, *key)))),
        (Key::Private(key), Some(first)) if first.is_hardened() => {
            Box::new(key.hardened_children(indices).map(private))
        }
        (Key::Public(_), Some(first)) if first.is_hardened() => {
            Box::new(iter::once(Err(Error::HardenedFromPublic(first))))
        }
        (Key::Private(key), _) => Box::new(key.children(indices).map(private)),
        (Key::Public(key), _) => Box::new(key.children(indices).map(|xpub| Ok((None, xpub?)))),
    }
}

/// What all the keys' records share.
struct Printer<'a> {
    records: Records,
    options: &'a Options,
    kind: Addressing,
    coin: &'a Coin,
    format: Format,
    root: &'a Root,
    /// The path without the step that counts up.
    above: DerivationPath,
}

impl Printer<'_> {
    fn print(&mut self, (xpriv, xpub): &Derived, address: Option<&Address<'_>>) -> Result<(), Failure> {
        let mut path = self.above.clone();
        if xpub.depth() > self.root.depth() {
            path.push(xpub.child_number()).map_err(Failure::error)?;
        }
        let xpriv = xpriv.as_ref().filter(|_| self.options.show_secrets);
        let origin =
            self.root.origin.as_ref().map(|it| Origin { fingerprint: it.fingerprint, path: path.clone() });
        let coin = self.options.wallet.named_coin(&path).filter(|_| !self.root.is_cosigner());
        let descriptors = account::descriptors(coin, &self.kind, origin, (xpriv, xpub))?;
        let public = [
            ("path", Some(path.to_string())),
            ("master_fingerprint", self.root.origin.as_ref().map(|origin| origin.fingerprint.to_string())),
            ("xpub", Some(xpub.encode(&self.format).to_string())),
            ("public_key", Some(hex::encode(&xpub.public_key().to_bytes()))),
            ("address", address.map(Address::to_string)),
            ("descriptor", descriptors.public),
        ];
        let mut fields = Vec::from_iter(public.iter().map(|(name, value)| (*name, value.as_deref())));
        let Some(xpriv) = xpriv else { return self.records.push(&fields) };

        let (xprv, wif) =
            (xpriv.encode(&self.format), Wif::new(xpriv.secret_key().clone()).encode(self.coin).ok());
        let in_hex =
            wif.is_none().then(|| Zeroizing::new(hex::encode(xpriv.secret_key().to_bytes().as_bytes())));
        fields.extend([("xprv", Some(xprv.as_str())), ("wif", wif.as_ref().map(|wif| wif.as_str()))]);
        fields.extend(in_hex.as_ref().map(|text| ("private_key", Some(&text[..]))));
        for (name, text) in
            [("scan_descriptor", &descriptors.scan), ("private_descriptor", &descriptors.private)]
        {
            fields.extend(text.as_ref().map(|text| (name, Some(text.as_str()))));
        }
        self.records.push(&fields)
    }
}
