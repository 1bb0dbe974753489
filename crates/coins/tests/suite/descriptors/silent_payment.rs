//! `sp()`. BIP-392 has no vectors, so its keys are held to the `bech32` crate, and its examples are filled in.

use super::{expand, parse};
use crate::path;
use bech32::{Bech32, Bech32m, ByteIterExt, Checksum, Fe32, Fe32IterExt, Hrp};
use fastk1_bip32::Xpriv;
use fastk1_coins::descriptor::{Error, SilentPayment};
use fastk1_coins::{Coin, Error as Text, SecretKey, Wif};
use fastk1_testkit::Rng;

fn read(text: &str) -> Result<SilentPayment<'static>, Error> {
    Ok(SilentPayment::parse(&Coin::BTC, &expand(text))?)
}

fn symbols(scan: &SecretKey, spend: &[u8]) -> Vec<Fe32> {
    let payload = [scan.to_bytes().as_bytes(), spend].concat();
    [Fe32::Q].into_iter().chain(payload.into_iter().bytes_to_fes()).collect()
}

fn encode<C: Checksum>(prefix: &str, symbols: &[Fe32]) -> String {
    symbols.iter().copied().with_checksum::<C>(&Hrp::parse(prefix).unwrap()).chars().collect()
}

#[test]
fn an_accounts_keys_are_written_as_the_bech32_crate_writes_them() {
    let (mut rng, path) = (Rng::new(392), path("m/352'/0'/0'"));
    for (coin, t) in [(&Coin::BTC, ""), (&Coin::SIGNET, "t"), (&Coin::REGTEST, "t")].repeat(10) {
        let master = Xpriv::from_seed(&rng.bytes::<32>()).unwrap();
        let [scan, spend] = ["m/352'/0'/0'/1'/0", "m/352'/0'/0'/0'/0"]
            .map(|steps| master.derive(&crate::path(steps)).unwrap().secret_key().clone());
        let fingerprint = master.fingerprint();
        let wallet =
            SilentPayment::for_account(coin, (fingerprint, &path), &master.derive(&path).unwrap()).unwrap();
        for (form, prefix, key, secret) in [
            (wallet.watch_only_form(), "spscan", &spend.public_key().to_bytes()[..], None),
            (wallet.private_form(), "spspend", spend.to_bytes().as_bytes(), Some(&spend)),
        ] {
            let key = encode::<Bech32m>(&format!("{t}{prefix}"), &symbols(&scan, key));
            assert!(form.as_str().starts_with(&format!("sp([{fingerprint}/352h/0h/0h]{key})#")));
            for text in [form.as_str(), &format!("sp({})", key.to_uppercase())] {
                let again = SilentPayment::parse(coin, text).unwrap();
                assert_eq!((again.scan_key(), again.spend_key()), (&scan, spend.public_key()));
                assert_eq!(again.spend_secret_key(), secret);
            }
        }
        assert_eq!(wallet.derived_spend_key().origin.to_string(), format!("[{fingerprint}/352h/0h/0h/0h/0]"));
    }
}

#[test]
fn two_keys_are_read_as_in_any_descriptor() {
    let wif = Wif::parse(&Coin::BTC, &expand("WIF")).unwrap();
    let below = expand("XPRV1").parse::<Xpriv>().unwrap().derive(&path("m/1h/0")).unwrap();
    for (scan, scan_key) in
        [("WIF", wif.secret_key()), ("[deadbeef/352h/0h/0h]XPRV1/1h/0", below.secret_key())]
    {
        for (spend, is_private) in [
            ("03HEX", false),
            ("XPUB/0", false),
            ("WIF", true),
            ("XPRV2/0h/0", true),
            ("musig(WIF,XPUB)", false),
        ] {
            let text = format!("sp({scan},{spend})");
            let wallet = read(&text).unwrap();
            let expected = &parse(&format!("tr({spend})")).unwrap().output(0).unwrap().keys[0];
            assert_eq!((wallet.scan_key(), wallet.derived_spend_key()), (scan_key, expected));
            assert_eq!(
                wallet.spend_secret_key().map(SecretKey::public_key),
                is_private.then_some(expected.key)
            );
            assert!(wallet.private_form().as_str().starts_with(&(expand(&text) + "#")));
            let form = wallet.watch_only_form();
            let (watching, second) = (read(form.as_str()).unwrap(), form.as_str().split_once(',').unwrap().1);
            assert_eq!((watching.scan_key(), watching.derived_spend_key()), (scan_key, expected));
            assert!(!second.contains("xprv") && !second.contains(&expand("WIF")));
        }
    }
}

#[test]
fn each_fault_is_named() {
    let scan = SecretKey::from_bytes(&[7; 32]).unwrap();
    let good = symbols(&scan, &scan.public_key().to_bytes());
    let key = encode::<Bech32m>("spscan", &good);
    for (error, texts) in [
        (Error::Key, "sp() sp(WIF,)"),
        (Error::NotSilentPayment, "sp(XPUB) sp(KEY,KEY) sp(WIF,KEY) sp(KEY/0) sp(WIF,WIF,WIF) sh(sp(KEY))"),
        (
            Error::NotSilentPayment,
            "sp(XPRV1/*,WIF) sp(WIF,XPUB/*) sp(WIF,XPUB/<0;1>) sp(WIF,musig(XPUB/*,WIF))",
        ),
        (Error::PublicScanKey, "sp(XPUB,XPUB) sp(03HEX,WIF) sp(musig(WIF,WIF),WIF)"),
        (Error::Uncompressed, "sp(LONG,03HEX) sp(WIF,LONG)"),
        (Error::XOnly, "sp(WIF,HEX)"),
        (Error::Checksum, "sp(KEY)#qqqqqqqq"),
    ] {
        texts
            .split(' ')
            .for_each(|text| assert_eq!(read(&text.replace("KEY", &key)).unwrap_err(), error, "{text}"));
    }
    let with = |place: usize, symbol| {
        encode::<Bech32m>("spscan", &[&good[..place], &[symbol], &good[place + 1..]].concat())
    };
    let padded = [&symbols(&scan, &[7; 32])[..103], &[Fe32::P]].concat();
    for (error, key) in [
        (Text::Checksum, encode::<Bech32>("spscan", &good)),
        (Text::Malformed, with(0, Fe32::P)),
        (Text::Malformed, encode::<Bech32m>("spspend", &padded)),
        (Text::Length, encode::<Bech32m>("spspend", &good)),
        (Text::Length, key[..40].into()),
        (Text::MixedCase, key.replacen('s', "S", 1)),
        (Text::Character(8), key.replacen('q', "b", 1)),
        (Text::WrongNetwork(Some("Bitcoin testnet")), encode::<Bech32m>("tspscan", &good)),
    ] {
        assert_eq!(read(&format!("sp({key})")).unwrap_err(), Error::SilentKey(error), "{key}");
    }
    for (prefix, spend) in [("spspend", &[0; 32][..]), ("spscan", &[5; 33])] {
        let text = format!("sp({})", encode::<Bech32m>(prefix, &symbols(&scan, spend)));
        assert!(matches!(read(&text), Err(Error::SilentKey(Text::Key(_)))));
    }
    assert_eq!(SilentPayment::new(&Coin::LTC, &scan, scan.public_key()).unwrap_err(), Error::SilentCoin);
}
