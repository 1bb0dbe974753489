//! The descriptors of an account's key, which is the third hardened step below a master key.

use crate::{failure::Failure, origin::Origin, wallet::Addressing};
use fastk1_bip32::{DerivationPath, Xpriv, Xpub};
use fastk1_coins::Coin;
use fastk1_coins::descriptor::{Error, Multipath, PrivateForm, SilentPayment};

#[derive(Default)]
pub struct Descriptors {
    pub public: Option<String>,
    /// `sp()` with the scan key, which cannot spend.
    pub scan: Option<PrivateForm>,
    pub private: Option<PrivateForm>,
}

/// Those that the key has. The last two need `xpriv`. `coin` is the one that is named, and `wallet` adds the type.
pub fn descriptors(
    coin: Option<Coin>,
    wallet: &Addressing,
    origin: Option<Origin>,
    (xpriv, xpub): (Option<&Xpriv>, &Xpub),
) -> Result<Descriptors, Failure> {
    if xpub.depth() != 3 || !xpub.child_number().is_hardened() {
        return Ok(Descriptors::default());
    }
    let origin = origin.unwrap_or(Origin { fingerprint: xpub.fingerprint(), path: DerivationPath::MASTER });
    let is_silent = origin.path.coin_type().is_some() && origin.path[0].index() == 352;
    let origin = (origin.fingerprint, &origin.path);
    let made = match (wallet, coin.zip(xpriv)) {
        (_, Some((coin, xpriv))) if is_silent => SilentPayment::for_account(&coin, origin, xpriv).map(|it| {
            Descriptors { public: None, scan: Some(it.watch_only_form()), private: Some(it.private_form()) }
        }),
        (Ok((coin, kind)), _) if !is_silent => {
            Multipath::for_account(coin, *kind, origin, xpub).and_then(|public| {
                let private = xpriv.map(|xpriv| Multipath::for_private_account(coin, *kind, origin, xpriv));
                let private = private.transpose()?.map(|it| it.private_form());
                Ok(Descriptors { public: Some(public.to_string()), scan: None, private })
            })
        }
        _ => Ok(Descriptors::default()),
    };
    match made {
        // No descriptor describes such a wallet, as on Ethereum.
        Err(Error::Unsupported | Error::SilentCoin) => Ok(Descriptors::default()),
        made => made.map_err(Failure::error),
    }
}
