//! `derive` and `message sign` name only addresses that the key's wallet watches.

use crate::derive::{ADDRESS, PHRASE, ZPUB, derive, objects};
use crate::run::run_with;

/// A field of the mnemonic's key at a path.
fn key(path: &str, field: &str) -> String {
    derive(&format!("--show-secrets --path {path}"), PHRASE)[0][field].as_str().unwrap().into()
}

/// Both commands must agree.
#[track_caller]
fn assert_address(options: &str, input: &str, address: &str) {
    for command in ["derive", "message sign --message hi"] {
        let outcome = run_with(&format!("{command} --json --path {options}"), input);
        assert_eq!((objects(&outcome)[0]["address"].as_str(), &*outcome.stderr), (Some(address), ""));
    }
}

/// `derive` prints the keys, `message sign` refuses, and both name the option that gives an address.
#[track_caller]
fn assert_none(options: &str, input: &str, option: &str) {
    let outcome = run_with(&format!("derive --json --path {options}"), input);
    let fields = &objects(&outcome)[0];
    assert!(fields["address"].is_null() && fields["xpub"].is_string() && fields["public_key"].is_string());
    assert!(outcome.stderr.contains(option), "{outcome:?}");
    assert!(!run_with(&format!("derive --path {options}"), input).stdout.contains("address"));
    if !input[1..].starts_with("pub") {
        run_with(&format!("message sign --message hi --path {options}"), input).assert_fails(2, option);
    }
}

#[test]
fn the_paths_coin_type_chooses_the_coin() {
    for input in [PHRASE, &key("m", "xprv")] {
        assert_address("84h/0h/0h/0/0", input, ADDRESS);
        assert_address("44h/60h/0h/0/0", input, "0x9858EfFD232B4033E47d90003D41EC34EcaEda94");
        assert_address("84h/1h/0h/0/0", input, "tb1q6rz28mcfaxtmd6v789l9rrlrusdprr9pqcpvkl");
        assert_address("44h/3h/0h/0/0", input, "DBus3bamQjgJULBJtYXpEzDWQRwF5iwxgC");
    }
    assert!(key("84h/1h/0h", "xpub").starts_with("tpub"));
    assert!(key("84h/1h/0h/0/0 --coin REGTEST", "address").starts_with("bcrt1q"));
    assert!(key("44h/60h/0h/0/0 --coin BTC", "address").starts_with('1'));
}

#[test]
fn an_unknown_coin_type_gives_no_address() {
    assert_none("44h/9999h/0h/0/0", PHRASE, "--coin");
    assert_none("44h/9999h/0h/0/0 --address-type p2pkh", PHRASE, "--coin");
    assert!(key("44h/9999h/0h/0/0 --coin ETH", "address").starts_with("0x"));
}

#[test]
fn an_accounts_plain_key_gives_no_address_until_its_type_is_named() {
    for (account, kind) in [("84h/0h/0h", "p2wpkh"), ("86h/0h/0h", "p2tr"), ("44h/60h/0h", "eip55")] {
        for field in ["xpub", "xprv"] {
            assert_none("0/0", &key(account, field), "--address-type");
            assert_none("0/0 --coin BTC", &key(account, field), "--address-type");
        }
        let address = key(&format!("{account}/0/0"), "address");
        assert_address(&format!("0/0 --address-type {kind}"), &key(account, "xprv"), &address);
    }
    assert_address("0/0 --coin ETH", &key("44h/60h/0h", "xprv"), &key("44h/60h/0h/0/0", "address"));
}

#[test]
fn a_path_that_implies_no_type_gives_no_address() {
    for path in ["m", "0/0", "0h/0h/5h", "48h/0h/0h/2h/0/0", "352h/0h/0h/1h/0"] {
        assert_none(path, PHRASE, "--address-type");
    }
    assert_none("48h/0h/0h/2h/0/0", &key("m --xpub-version zpub", "xprv"), "--address-type");
}

#[test]
fn a_key_above_the_addresses_gives_none() {
    for (path, input) in [("84h/0h/0h", PHRASE), ("84h/0h/0h/0", PHRASE), ("m", ZPUB), ("0", ZPUB)] {
        assert_none(path, input, "--address-type p2wpkh");
    }
    assert_none("44h/60h/0h", PHRASE, "--address-type eip55");
    assert!(key("44h/60h/0h/0", "address").starts_with("0x"));
    assert_address("0", &key("84h/0h/0h/0 --xpub-version zpub", "xprv"), ADDRESS);
}

#[test]
fn a_whole_path_is_refused_with_an_accounts_key() {
    for input in [&key("84h/0h/0h", "xprv"), ZPUB] {
        for command in ["derive", "derive --address-type p2wpkh", "message sign --message hi"] {
            for path in ["84h/0h/0h/0/0", "84h/0h"] {
                run_with(&format!("{command} --path {path}"), input).assert_fails(2, "already at depth 3");
            }
        }
    }
}
