//! The forms in which `sp address` and `sp scan` take a wallet.

use crate::run::{Outcome, SECRET, run_with};
use crate::scan::paying;
use crate::wallet::Folder;
use fastk1_bip32::{DerivationPath, Mnemonic, Xpriv};
use fastk1_bip352::{Network, Scanner};
use fastk1_index::Writer;
use serde_json::Value;

const PHRASE: &str = "legal winner thank year wave sausage worth useful legal winner thank yellow";

/// The mnemonic's wallet at `coin'/account'`.
fn wallet(account: &str, passphrase: &str) -> Scanner {
    let master =
        Xpriv::from_seed(PHRASE.parse::<Mnemonic>().unwrap().to_seed(passphrase).as_bytes()).unwrap();
    let key =
        |branch| master.derive(&format!("352h/{account}/{branch}h/0").parse::<DerivationPath>().unwrap());
    Scanner::new(key(1).unwrap().secret_key().clone(), key(0).unwrap().public_key())
}

/// A field of what `derive` prints.
fn derived(path: &str, field: &str) -> String {
    let outcome = run_with(&format!("derive --json --show-secrets --path {path}"), PHRASE);
    serde_json::from_str::<Value>(&outcome.stdout).unwrap()[field].as_str().unwrap().into()
}

/// A folder with an index of each name that pays the wallet twice.
fn paid(wallet: &Scanner, network: &str) -> Folder {
    let folder = Folder::new();
    for name in ["index", "index.csv"] {
        let mut writer =
            Writer::open(folder.path(name), fastk1_index::Network::from_name(network), None).unwrap();
        writer.add(vec![paying(wallet, 1, 1).0]).unwrap();
    }
    folder
}

fn run(folder: &Folder, arguments: &str, secret: &str) -> Outcome {
    folder.write("key", secret);
    folder.run(arguments)
}

#[track_caller]
fn assert_found(outcome: Outcome) {
    assert_eq!((outcome.code, outcome.stdout.lines().count()), (0, 2), "{outcome:?}");
}

#[test]
fn a_mnemonic_or_its_master_key_gives_the_address_of_its_network_account_and_passphrase() {
    let folder = Folder::new();
    for (options, account, network) in [
        ("", "0h/0h", Network::Mainnet),
        ("--account 3", "0h/3h", Network::Mainnet),
        ("--network signet", "1h/0h", Network::Testnet),
        ("--network regtest", "1h/0h", Network::Regtest),
    ] {
        for secret in [PHRASE, &derived("m", "xprv")] {
            let outcome = run(&folder, &format!("address {options}"), secret);
            assert_eq!(outcome.printed(), wallet(account, "").address(network).to_string());
        }
    }
    folder.write("passphrase", "TREZOR\n");
    let outcome = run(&folder, "address --passphrase-file passphrase", PHRASE);
    assert_eq!(outcome.printed(), wallet("0h/0h", "TREZOR").address(Network::Mainnet).to_string());
}

#[test]
fn a_scan_takes_the_mnemonic_and_all_that_is_printed_from_it() {
    for (network, account) in [("main", "0h/0h"), ("signet", "1h/0h")] {
        let folder = paid(&wallet(account, ""), network);
        let scan = |options: &str, secret: &str| {
            run(&folder, &format!("scan --label 5-9 --index {options}"), secret)
        };
        let address = run(&folder, &format!("address --network {network}"), PHRASE);
        let (address, wif) = (address.printed(), derived(&format!("352h/{account}/1h/0"), "wif"));
        let spend = derived(&format!("352h/{account}/0h/0"), "public_key");
        assert_found(scan("index", PHRASE));
        for field in ["scan_descriptor", "private_descriptor"] {
            let text = derived(&format!("352h/{account}"), field);
            assert_eq!(text.contains("spscan1"), field == "scan_descriptor");
            assert_found(scan("index", &text));
            assert_found(scan("index.csv", &text));
            assert_found(scan("index", text.split([']', ')']).nth(1).unwrap()));
        }
        assert_found(scan("index.csv", &format!("sp({wif},{spend})\r\n")));
        assert_found(scan(&format!("index.csv --network {network}"), PHRASE));
        assert_found(scan(&format!("index.csv --address {address}"), PHRASE));
        assert_found(scan(&format!("index --address {address}"), &wif));
        assert_found(scan(&format!("index.csv --spend-pubkey {spend}"), &wif));
    }
}

#[test]
fn keys_that_would_find_nothing_are_refused() {
    let (wallet, folder) = (wallet("0h/0h", ""), paid(&wallet("0h/0h", ""), "main"));
    let [address, test] = [Network::Mainnet, Network::Testnet].map(|network| wallet.address(network));
    let labelled = wallet.labelled_address(Network::Mainnet, 7).unwrap();
    for (options, secret, cause) in [
        (&format!("index --address {address}")[..], SECRET, "the scan key does not belong to --address"),
        (&format!("index --address {address} --account 1"), PHRASE, "does not belong"),
        (&format!("index --address {labelled}"), PHRASE, "--address has a label"),
        (&format!("index --address {test}"), PHRASE, "another network than main"),
        (&format!("index --address {SECRET}"), PHRASE, "bad --address"),
        ("index --network signet", PHRASE, "not that of the index, main"),
        ("index", &derived("352h/1h/0h", "scan_descriptor"), "--network names it"),
        ("index", &derived("84h/0h/0h", "descriptor"), "not sp()"),
        ("index.csv", PHRASE, "add --network"),
        ("index SPEND", PHRASE, "not this wallet's spend key"),
        ("index", SECRET, "needs --address or --spend-pubkey"),
        ("index SPEND --account 1", SECRET, "--account applies only"),
        ("index SPEND --passphrase-file key", SECRET, "only to a mnemonic"),
        ("index SPEND", &derived("352h/1h/0h/1h/0", "wif"), "another network"),
        ("index", &derived("m --coin testnet", "xprv"), "--network names"),
        ("index", &derived("352h/0h/0h", "xprv"), "at depth 3"),
        ("index", &derived("m", "xpub"), "a private one is needed"),
    ] {
        run(&folder, &format!("scan --index {options}"), secret).assert_fails(2, cause);
    }
}

#[test]
fn labels_come_in_ranges_and_lists() {
    let labelled = |labels| Folder::new().run(&format!("address SPEND --label {labels}"));
    assert_eq!(labelled("2-4,9").printed(), labelled("2 --label 3 --label 4 --label 9").printed());
    assert_eq!(labelled("4294967294-4294967295").printed().lines().count(), 2);
    labelled("4-2").assert_fails(2, "below its start");
    labelled("1-").assert_fails(2, "whole number");
    labelled("0-4294967295").assert_fails(2, "more than 1000000 labels");
    assert_found(run(&paid(&wallet("0h/0h", ""), "main"), "scan --index index --label 1-5000", PHRASE));
}
