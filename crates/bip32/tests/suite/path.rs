//! Paths as people type them.

use crate::path;
use fastk1_bip32::{ChildNumber, DerivationPath, Error, Purpose, Xpriv};

#[test]
fn every_spelling_gives_the_same_path() {
    for text in ["m/84h/0H/3’/1", "84'/0'/3'/1/", "/84‘/0′/3ʼ/01", "\u{feff} M / 84 ' / 0h\t/3'/ 1 /\r\n"]
    {
        assert_eq!(path(text).to_string(), "m/84'/0'/3'/1", "{text}");
    }
    assert_eq!(format!("{:#}", path("2147483647'/2147483647")), "m/2147483647h/2147483647");
    for text in ["m", "m/", " M "] {
        assert_eq!(path(text), DerivationPath::MASTER);
    }
}

#[test]
fn a_bad_step_is_named_and_never_guessed_at() {
    let steps =
        ["", "'", "1''", "1h'", "h1", "-1", "+1", "1 2", "0x1", "1.0", "*", "m", "１", "1\"", "2147483648"];
    for step in steps.into_iter().chain(["2147483648'", "4294967296"]) {
        assert_eq!(format!("m/0/{step}/0").parse::<DerivationPath>(), Err(Error::PathStep(2)), "{step}");
    }
    assert_eq!("m84'/0".parse::<DerivationPath>(), Err(Error::PathStep(1)));
    assert_eq!(" ".parse::<DerivationPath>(), Err(Error::EmptyPath));
}

#[test]
fn a_path_has_at_most_255_steps() {
    assert_eq!(path(&"0/".repeat(255)).len(), 255);
    assert_eq!("0/".repeat(256).parse::<DerivationPath>(), Err(Error::DepthOverflow));
}

#[test]
fn an_account_has_three_hardened_steps_and_names_its_purpose() {
    for purpose in [Purpose::Bip44, Purpose::Bip49, Purpose::Bip84, Purpose::Bip86] {
        let account = DerivationPath::account(purpose, 2, 7).unwrap();
        assert_eq!(format!("Bip{}", &account.to_string()[2..]), format!("{purpose:?}'/2'/7'"));
        assert_eq!(account.purpose(), Some(purpose));
    }
    assert_eq!([path("m").purpose(), path("84/0").purpose(), path("85'").purpose()], [None; 3]);
    assert_eq!(DerivationPath::account(Purpose::Bip44, 0, 1 << 31), Err(Error::IndexTooLarge(1 << 31)));
    assert_eq!(ChildNumber::normal(1 << 31), Err(Error::IndexTooLarge(1 << 31)));
}

#[test]
fn a_path_from_the_master_key_is_refused_below_it() {
    let master = Xpriv::from_seed(&[1; 16]).unwrap();
    let account = master.derive(&path("84h/0h/0h")).unwrap();
    for whole in ["84h/0h/0h/0/0", "44h/60h", "48h/1h/0h/2h", "352h/0h/0h/1h/0"].map(path) {
        assert_eq!(account.derive(&whole), Err(Error::WholePath(3)));
        assert_eq!(account.xpub().derive(&whole), Err(Error::WholePath(3)));
        let stepwise = whole.iter().try_fold(account.clone(), |key, &step| key.child(step));
        assert_eq!(account.derive_relative(&whole).unwrap(), stepwise.unwrap());
    }
    for relative in ["0/0", "84h", "84h/0/0", "84/0h", "0h/0h/0h"].map(path) {
        assert!(relative.coin_type().is_none() && account.derive(&relative).is_ok());
    }
    assert_eq!(path("44h/60h/0h").coin_type(), Some(60));
}
