//! `derive` says where each key lies, and takes a key with its origin.

use crate::derive::{ADDRESS, PHRASE, ZPUB, derive, objects};
use crate::run::run_with;

/// That of the mnemonic's master key.
const FINGERPRINT: &str = "73c5da0a";

fn key(path: &str, field: &str) -> String {
    derive(&format!("--show-secrets --path {path}"), PHRASE)[0][field].as_str().unwrap().into()
}

#[test]
fn each_key_has_its_path_and_the_master_fingerprint_where_that_is_known() {
    let last = derive("--path 84h/0h/0h/0/0 --count 2", PHRASE).remove(1);
    assert!(last["path"] == "m/84'/0'/0'/0/1" && last["master_fingerprint"] == FINGERPRINT);
    let bare = derive("--path 0/1", ZPUB).remove(0);
    assert!(bare["path"] == "m/0/1" && bare["master_fingerprint"].is_null());
}

#[test]
fn an_origin_gives_what_the_master_key_would() {
    for account in ["84h/0h/0h", "86'/1'/5'", "44h/60h/0h", "49h/2h/0h"] {
        let input = format!("[{FINGERPRINT}/{account}]{}\n", key(account, "xpub"));
        let expected = derive(&format!("--path {account}/0/0 --count 2"), PHRASE);
        assert!(expected[0]["address"].is_string());
        assert_eq!(derive("--path 0/0 --count 2", &input), expected);
        assert_eq!(derive(&format!("--path {account}/0/0 --count 2"), &input), expected);
        assert_eq!(derive("--path m", &input), derive(&format!("--path {account}"), PHRASE));
    }
    let private = format!("[{FINGERPRINT}/84h/0h/0h]{}", key("84h/0h/0h", "xprv"));
    let signed = run_with("message sign --json --message hi --path 0/0", private);
    assert_eq!(objects(&signed)[0]["address"], ADDRESS);
}

#[test]
fn an_account_has_the_descriptor_of_its_addresses() {
    use fastk1_coins::{Coin, descriptor::Descriptor};
    for (account, coin, start) in [
        ("44h/0h/0h", Coin::BTC, "pkh"),
        ("49h/2h/0h", Coin::LTC, "sh(wpkh"),
        ("84h/0h/1h", Coin::BTC, "wpkh"),
        ("86h/1h/0h", Coin::TESTNET, "tr"),
    ] {
        for (field, key_field) in [("descriptor", "xpub"), ("private_descriptor", "xprv")] {
            let text = key(account, field);
            let expected = format!("{start}([{FINGERPRINT}/{account}]{}/<0;1>/*)", key(account, key_field));
            assert!(text.starts_with(&expected) && text.contains('#'), "{text}");
            let change = &Descriptor::parse_multipath(&coin, &text).unwrap()[1];
            assert_eq!(change.address(2).unwrap().to_string(), key(&format!("{account}/1/2"), "address"));
        }
    }
    let second = derive("--path 84h/0h/0h --count 2", PHRASE).remove(1);
    assert!(second["descriptor"] == key("84h/0h/1h", "descriptor") && second["private_descriptor"].is_null());
    for path in ["m", "84h/0h/0h/0", "84h/0h/0", "44h/60h/0h", "48h/0h/0h", "352h/0h/0h", "44h/9999h/0h"] {
        let fields = derive(&format!("--path {path}"), PHRASE).remove(0);
        assert!(fields["descriptor"].is_null() && fields["scan_descriptor"].is_null(), "{path}");
    }
}

#[test]
fn a_bare_accounts_descriptor_needs_its_type_and_holds_a_key_that_derive_takes() {
    assert!(derive("--path m", key("84h/0h/0h", "xpub"))[0]["descriptor"].is_null());
    let fields = derive("--path m", ZPUB).remove(0);
    let inner =
        fields["descriptor"].as_str().unwrap().strip_prefix("wpkh(").unwrap().split_once("/<").unwrap().0;
    let first = derive("--path 0/0 --address-type p2wpkh", inner).remove(0);
    assert!(first["address"] == ADDRESS && first["master_fingerprint"].is_null());
}

#[test]
fn an_origin_that_the_key_contradicts_is_refused() {
    for (origin, path, cause) in [
        ("/84h/0h]", "0", "has 2 steps, but the key is at depth 3"),
        ("/84h/0h/1h]", "0", "own step, 0'"),
        ("/84h/0h/x]", "0", "step 3 of the path"),
        ("0/84h/0h/0h]", "0", "bad fingerprint"),
        ("/84h/0h/0h", "0", "closing bracket"),
        ("/84h/0h/0h]", "84h/0h/1h/0/0", "already at depth 3"),
    ] {
        run_with(&format!("derive --path {path}"), format!("[{FINGERPRINT}{origin}{ZPUB}"))
            .assert_fails(2, cause);
    }
    run_with("derive --path m", format!("[01020304]{}", key("m", "xpub"))).assert_fails(2, "another master");
    run_with("derive --path m", format!("[{FINGERPRINT}]{PHRASE}"))
        .assert_fails(2, "followed by an extended key");
    let outcome = run_with("derive --json --path 0/0", format!("[{FINGERPRINT}/44h/0h/0h]{ZPUB}"));
    assert!(objects(&outcome)[0]["address"].is_null() && outcome.stderr.contains("version means p2wpkh"));
}
