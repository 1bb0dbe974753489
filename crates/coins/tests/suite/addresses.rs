//! Addresses and WIF keys as text.

use crate::{list, text};
use fastk1_coins::AddressType::{self, *};
use fastk1_coins::{Address, Coin, Error, SecretKey, Wif};
use fastk1_testkit::pitfalls::{self, Expect};
use fastk1_testkit::{Rng, hex, vectors};

fn script(coin: &Coin, text: &str) -> Result<String, Error> {
    Address::parse(coin, text).map(|address| hex::encode(address.script_pubkey().unwrap()))
}

#[test]
fn segwit_addresses_are_those_of_bip173_and_bip350() {
    for bip in ["bip173", "bip350"] {
        let Some(file) = vectors::json(&format!("{bip}/vectors.json")) else { return };
        let read = |text| [&Coin::BTC, &Coin::TESTNET].into_iter().find_map(|coin| script(coin, text).ok());
        for case in list(&file["valid_addresses"]) {
            let expected = case["script_pubkey"].as_str().filter(|_| case["superseded_by_bip350"] != true);
            assert_eq!(read(text(&case["address"])).as_deref(), expected);
        }
        for case in list(&file["invalid_addresses"]) {
            assert_eq!(read(text(&case["address"])), None, "{}", case["reason"]);
        }
    }
}

#[test]
fn addresses_and_keys_are_those_of_bitcoin_core() {
    let Some(valid) = vectors::json("bitcoin-core/key_io_valid.json") else { return };
    for case in list(&valid) {
        let (written, bytes, about) = (text(&case[0]), text(&case[1]), &case[2]);
        let coin = Coin::from_ticker(text(&about["chain"])).unwrap();
        if about["isPrivkey"] == true {
            let wif = Wif::parse(coin, written).unwrap();
            assert_eq!(hex::encode(wif.secret_key().to_bytes().as_bytes()), bytes);
            assert_eq!(wif.is_compressed(), about["isCompressed"]);
            assert_eq!(wif.encode(coin).unwrap().as_str(), written);
            assert_eq!(script(coin, written), Err(Error::Length));
        } else {
            assert_eq!(script(coin, written).unwrap(), bytes);
            assert_eq!(script(coin, &written.to_uppercase()).is_ok(), about["tryCaseFlip"] == true);
            assert_eq!(Address::from_script_pubkey(coin, &hex::decode(bytes)).unwrap().to_string(), written);
            assert!(Wif::parse(coin, written).is_err());
        }
    }
    let Some(invalid) = vectors::json("bitcoin-core/key_io_invalid.json") else { return };
    for (case, coin) in list(&invalid)
        .iter()
        .flat_map(|case| [Coin::BTC, Coin::TESTNET, Coin::REGTEST].map(|coin| (case, coin)))
    {
        assert!(
            script(&coin, text(&case[0])).is_err() && Wif::parse(&coin, text(&case[0])).is_err(),
            "{case}"
        );
    }
}

#[test]
fn a_cashaddr_pays_the_script_of_its_legacy_form_in_any_spelling() {
    let Some(file) = vectors::json("cashaddr/vectors.json") else { return };
    for case in list(&file["legacy"]) {
        let (full, expected) = (text(&case["cashaddr"]), script(&Coin::BCH, text(&case["legacy"])).unwrap());
        for typed in [full, &full.to_uppercase(), &full["bitcoincash:".len()..]] {
            assert_eq!(script(&Coin::BCH, typed).unwrap(), expected);
        }
        assert_eq!(
            Address::from_script_pubkey(&Coin::BCH, &hex::decode(&expected)).unwrap().to_string(),
            full
        );
        assert_eq!(script(&Coin::BCH, &full.replace("bitcoin", "Bitcoin")), Err(Error::MixedCase));
    }
    for case in
        list(&file["payloads"]).iter().filter(|case| !text(&case["cashaddr"]).starts_with("bitcoincash"))
    {
        assert_eq!(script(&Coin::BCH, text(&case["cashaddr"])), Err(Error::WrongNetwork(None)));
    }
    let long_hash = hex::decode(&format!("aa20{}87", "07".repeat(32)));
    let address = Address::from_script_pubkey(&Coin::BCH, &long_hash).unwrap().to_string();
    assert_eq!(script(&Coin::BCH, &address), Ok(hex::encode(long_hash)));
}

#[test]
fn each_pitfall_gives_its_script_or_its_cause() {
    for case in pitfalls::load("address_script") {
        let found = match script(&Coin::BTC, case.text("address")) {
            Ok(script) => Expect::Value(script.into()),
            Err(Error::MixedCase) => Expect::Error("mixed-case".into()),
            Err(Error::Character(_)) => Expect::Error("invalid-character".into()),
            Err(error) => panic!("{case}: {error}"),
        };
        assert_eq!(found, case.expect, "{case}");
    }
}

#[test]
fn every_address_reads_back_and_no_changed_character_gives_another() {
    let mut rng = Rng::new(1);
    for (coin, &kind) in
        Coin::ALL.iter().flat_map(|coin| AddressType::OF_KEYS.iter().map(move |kind| (coin, kind)))
    {
        let key = SecretKey::from_bytes(&rng.secret()).unwrap().public_key();
        let Ok(address) = Address::from_key(coin, kind, &key) else { continue };
        assert_eq!(Address::parse(coin, &format!("\u{feff} {address}\r\n")), Ok(address));
        let mut typo = address.to_string().into_bytes();
        let place = typo.len() - 1 - rng.below(20);
        typo[place] = if typo[place] == b'7' { b'8' } else { b'7' };
        assert_eq!(Address::parse(coin, str::from_utf8(&typo).unwrap()), Err(Error::Checksum), "{address}");
        #[cfg(feature = "alloc")]
        assert_eq!(Address::from_key_batch(coin, kind, &[key; 5]), Ok(vec![address; 5]));
    }
}

#[test]
fn another_network_is_named() {
    let secret = SecretKey::from_bytes(&[1; 32]).unwrap();
    let others = [(Coin::TESTNET, P2pkh), (Coin::TESTNET, P2tr), (Coin::LTC, P2wpkh), (Coin::GRS, P2pkh)];
    for (other, kind) in
        others.into_iter().chain([(Coin::ETH, Eip55), (Coin::BCH, CashAddrP2pkh), (Coin::TRX, TronBase58)])
    {
        let text = Address::from_key(&other, kind, &secret.public_key()).unwrap().to_string();
        for coin in [Coin::BTC, Coin::DOGE] {
            assert_eq!(Address::parse(&coin, &text), Err(Error::WrongNetwork(Some(other.name()))));
        }
    }
    let wif = Wif::new(secret).encode(&Coin::LTC).unwrap();
    assert_eq!(Wif::parse(&Coin::BTC, wif.as_str()), Err(Error::WrongNetwork(Some("Litecoin"))));
}

#[test]
fn what_could_not_be_spent_safely_has_no_address() {
    let key = SecretKey::from_bytes(&[1; 32]).unwrap().public_key();
    let taproot = Address::from_key(&Coin::NMC.with_taproot(), P2tr, &key).unwrap().to_string();
    assert_eq!(Address::parse(&Coin::NMC, &taproot), Err(Error::Inactive(P2tr)));
    assert_eq!(Address::from_uncompressed_key(&Coin::BTC, P2wpkh, &key), Err(Error::Unsuitable(P2wpkh)));
    assert_eq!(Address::from_key(&Coin::BTC, P2wsh, &key), Err(Error::Unsuitable(P2wsh)));
    assert_eq!(Address::from_script(&Coin::BTC, P2sh, &[0; 521]), Err(Error::Script));
    assert_eq!(Address::from_script(&Coin::BTC, P2wsh, &[0; 10_001]), Err(Error::Script));
    assert_eq!(Address::from_script_pubkey(&Coin::BTC, &[0x6a]), Err(Error::Script));
    assert_eq!(Address::parse(&Coin::BTC, &"q".repeat(1 << 20)), Err(Error::Length));
}
