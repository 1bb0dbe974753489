//! `message sign` and `message verify`.

use crate::derive::{ADDRESS, PHRASE, objects};
use crate::run::{SECRET, command, finish, run, run_with};

#[test]
fn each_scheme_signs_for_the_derived_address_and_verifies() {
    for (coin, path, scheme, start) in [
        ("BTC", "44h/0h", "", ["H", "I"]),
        ("BTC", "49h/0h", "", ["I", "J"]),
        ("BTC", "84h/0h", "--scheme bip137", ["J", "K"]),
        ("BTC", "84h/0h", "", ["smp"; 2]),
        ("BTC", "86h/0h", "", ["smp"; 2]),
        ("GRS", "84h/17h", "", ["J", "K"]),
        ("ETH", "44h/60h", "", ["0x"; 2]),
        ("TRX", "44h/195h", "", ["0x"; 2]),
    ] {
        let key = format!("--json --coin {coin} --path {path}/0h/0/0");
        let signed = &objects(&run_with(&format!("message sign {key} {scheme} --message -hi"), SECRET))[0];
        assert_eq!(signed["address"], objects(&run_with(&format!("derive {key}"), SECRET))[0]["address"]);
        let [address, signature] = ["address", "signature"].map(|name| signed[name].as_str().unwrap());
        assert!(start.iter().any(|start| signature.starts_with(start)), "{signature}");
        let verify = |message| {
            run(&format!(
                "message verify --coin {coin} --address {address} --signature {signature} --message {message}"
            ))
        };
        assert!(verify("-hi").verdict() && !verify("-ho").verdict());
    }
}

#[test]
fn a_mnemonic_and_its_wif_sign_alike() {
    let derived = run_with("message sign --path 84h/0h/0h/0/0 --message hi", PHRASE);
    let wif = "KyZpNDKnfs94vbrwhJneDi77V6jF64PWPF8x5cdJb8ifgg2DUc9d\r\n";
    assert_eq!(run_with("message sign --address-type p2wpkh --message hi", wif).printed(), derived.printed());

    let file = tempfile::NamedTempFile::new().unwrap();
    let verify = |contents| {
        std::fs::write(&file, contents).unwrap();
        let options =
            format!("message verify --address {ADDRESS} --signature {} --message-file", derived.printed());
        finish(command(&options).arg(file.path()))
    };
    assert!(verify("hi").verdict());
    verify("hi\n").assert_fails(1, "without the line ending");
}

#[test]
fn a_single_key_signs_but_names_an_address_only_where_its_type_is_known() {
    let sign = |options, input: &str| run_with(&format!("message sign --json --message hi {options}"), input);
    let (one, legacy) = (format!("{:064}", 1), "1BgGZ9tcN4rm9KBzDn7KprQz87SZ26SAMH");
    let (bare, named) = (sign("", &one), objects(&sign("--address-type p2pkh", &one)).remove(0));
    assert!(objects(&bare)[0]["address"].is_null() && bare.stderr.contains("--address-type"));
    assert_eq!(
        (&named["signature"], named["address"].as_str()),
        (&objects(&bare)[0]["signature"], Some(legacy))
    );
    for address in [legacy, "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4"] {
        let signature = named["signature"].as_str().unwrap();
        assert!(
            run(&format!("message verify --message hi --address {address} --signature {signature}"))
                .verdict()
        );
    }
    let uncompressed = sign("", "5HpHagT65TZzG1PH3CSu63k8DbpvD8s5ip4nEB3kEsreAnchuDf");
    assert_eq!(objects(&uncompressed)[0]["address"], "1EHNa6Q4Jz2uvNExL497mE43ikXhwF6kZm");
}

#[test]
fn each_fault_is_named() {
    run_with("message sign --message hi", PHRASE).assert_fails(2, "needs --path");
    run_with("message sign --message hi --scheme eip191", SECRET)
        .assert_fails(2, "EIP-191 does not cover p2pkh");
    run_with("message sign", SECRET).assert_fails(2, "missing");
    run_with("message sign --message a --message-file b", SECRET).assert_fails(2, "cannot be used with");
    run_with(&format!("message sign --message-file {SECRET}"), SECRET)
        .assert_fails(2, "cannot read the file");
    let verify =
        |signature| run(&format!("message verify --message hi --address {ADDRESS} --signature {signature}"));
    verify("!").assert_fails(1, "not in any form");
    verify("fulAA==").assert_fails(2, "script interpreter");
}
