//! The examples of BIP-380, 381, 382 and 386.

use crate::path;
use fastk1_bip32::Xpriv;
use fastk1_coins::descriptor::{Descriptor, Error};
use fastk1_coins::{Address, AddressType::*, Coin};
use fastk1_testkit::hex;

const KEYS: [(&str, &str); 7] = [
    ("WIF", "L4rK1yDtCWekvXuE6oXD9jCYfFNV2cWRpVuPLBcCU2z8TrisoyY1"),
    ("LONG", "5KYZdUEo39z3FPrtuX2QbbwGnNP5zTd7yyr2SC1j299sBCnWjss"),
    ("HEX", "a34b99f22c790c4e36b2b3c2c35a36db06226e41c692fc82b8b56ac1c540c5bd"),
    (
        "XPUB",
        "xpub69H7F5d8KSRgmmdJg2KhpAK8SR3DjMwAdkxj3ZuxV27CprR9LgpeyGmXUbC6wb7ERfvrnKZjXoUmmDznezpbZb7ap6r1D3tgFxHmwMkQTPH",
    ),
    (
        "XPRV1",
        "xprv9s21ZrQH143K3QTDL4LXw2F7HEK3wJUD2nW2nRk4stbPy6cq3jPPqjiChkVvvNKmPGJxWUtg6LnF5kejMRNNU3TGtRBeJgk33yuGBxrMPHi",
    ),
    (
        "XPRV2",
        "xprv9s21ZrQH143K31xYSDQpPDxsXRTUcvj2iNHm5NUtrGiGG5e2DtALGdso3pGz6ssrdK4PFmM8NSpSBHNqPqm55Qn3LqFtT2emdEXVYsCzC2U",
    ),
    (
        "CHILD",
        "xpub69H7F5dQzmVd3vPuLKtcXJziMEQByuDidnX3YdwgtNsecY5HRGtAAQC5mXTt4dsv9RzyjgDjAQs9VGVV6ydYCHnprc9vvaA5YtqWyL6hyds",
    ),
];

fn expand(text: &str) -> String {
    KEYS.iter().fold(text.into(), |text, (name, key)| text.replace(name, key))
}

fn parse(text: &str) -> Result<Descriptor<'static>, Error> {
    Descriptor::parse(&Coin::BTC, &expand(text))
}

#[test]
fn scripts_are_the_examples_and_the_public_text_gives_them_again() {
    for (text, index, script) in [
        ("pk(WIF)", 0, "2103HEXac"),
        ("pkh([deadbeef/1/2'/3/4h]03HEX)", 0, "76a9149a1c78a507689f6f54b847ad1cef1e614ee23f1e88ac"),
        ("pkh(LONG)", 0, "76a914b5bd079c4d57cc7fc28ecf8213a6b791625b818388ac"),
        ("sh(pk(WIF))", 0, "a9141857af51a5e516552b3086430fd8ce55f7c1a52487"),
        ("sh(pkh(03HEX))", 0, "a9141a31ad23bf49c247dd531a623c2ef57da3c400c587"),
        ("pkh(XPRV2/2147483647'/0)", 0, "76a914ebdc90806a9c4356c1c88e42216611e1cb4c1c1788ac"),
        ("wpkh(WIF)", 0, "00149a1c78a507689f6f54b847ad1cef1e614ee23f1e"),
        ("wpkh([ffffffff/13']XPUB/1/2/*)", 2, "00141fa798efd1cbf95cebf912c031b8a4a6e9fb9f27"),
        ("sh(wpkh(XPRV1/10/20/30/40/*'))", 1, "a914bed59fc0024fae941d6e20a3b44a109ae740129287"),
        ("wsh(pkh(WIF))", 0, "0020338e023079b91c58571b20e602d7805fb808c22473cbc391a41b1bd3a192e75b"),
        ("wsh(pk(03HEX))", 0, "00202e271faa2325c199d25d22e1ead982e45b64eeb4f31e73dbdf41bd4b5fec23fa"),
        ("sh(wsh(pkh(WIF)))", 0, "a914b61b92e2ca21bac1e72a3ab859a742982bea960a87"),
        ("tr(HEX)", 0, "512077aab6e066f8a7419c5ab714c12c67d25007ed55a43cadcacb4d7a970a093f11"),
        ("tr(WIF)", 0, "512077aab6e066f8a7419c5ab714c12c67d25007ed55a43cadcacb4d7a970a093f11"),
    ] {
        let descriptor = parse(text).unwrap();
        assert_eq!(hex::encode(descriptor.script_pubkey(index).unwrap()), expand(script), "{text}");
        let again = parse(&descriptor.to_string()).and_then(|again| again.script_pubkey(index));
        let needs_secret = Err(Error::Derivation(fastk1_bip32::Error::NotPrivate));
        assert_eq!(again, if text.contains("*'") { needs_secret } else { descriptor.script_pubkey(index) });
    }
    let public = parse("pkh(XPRV2/2147483647'/0)").unwrap().to_string();
    assert!(public.starts_with(&expand("pkh([bd16bee5/2147483647h]CHILD/0)#")), "{public}");
}

#[test]
fn each_fault_is_named() {
    let faults: [(Error, &str); 7] = [
        // The first has a right checksum.
        (
            Error::Unsupported,
            "raw(deadbeef)#89f8spxm pk(pk(WIF)) sh(WIF) sh(sh(pkh(WIF))) wsh(wpkh(WIF)) sh(tr(HEX)) tr(HEX,pk(HEX)) pk(WIF pk(WIF))",
        ),
        (
            Error::Checksum,
            "raw(deadbeef)# raw(deadbeef)#89f8spxmx raw(deadbeef)#89f8spx raw(deedbeef)#89f8spxm raw(deedbeef)##9f8spxm",
        ),
        (Error::Character(5), "raw(Ü)#00000000"),
        (Error::Key, "wpkh(LONG) sh(wpkh(LONG)) wsh(pk(LONG)) tr(LONG) pkh(HEX) pk([deadbeef]) pk(05HEX)"),
        (
            Error::Origin,
            "pk([deadbeef/0h/*]WIF) pk([deadbeef/0h/]WIF) pk([deadbef]WIF) pk([deadbeef/0H]WIF) pk([deadbeef/-0]WIF) pk(aaaaaaaa]WIF)",
        ),
        (
            Error::Step,
            "pk(WIF/0) pk(WIF/*) pk(XPUB/2147483648) pk(XPUB/1aa) pk(XPUB/*/0) pk(XPUB/) pk(XPUB/<0>) pk(XPUB/<0;0>) pk(XPUB/<0;1>/<0;1>)",
        ),
        (Error::Multipath, "pk(XPUB/<0;1>/*)"),
    ];
    for (error, texts) in faults {
        texts.split(' ').for_each(|text| assert_eq!(parse(text).unwrap_err(), error, "{text}"));
    }
    assert!(matches!(
        parse("pk(XPUB/1h)"),
        Err(Error::Derivation(fastk1_bip32::Error::HardenedFromPublic(_)))
    ));
    assert_eq!(parse(&"(".repeat(9000)).unwrap_err(), Error::TooLong);
    assert_eq!(parse("pkh(WIF)").unwrap().address(1), Err(Error::NotRanged));
    assert_eq!(parse("pk(WIF)").unwrap().address(0), Err(fastk1_coins::Error::Script.into()));
    assert!(parse("pkh(XPUB/*)").unwrap().address(u32::MAX).is_err());
    let inactive = Descriptor::parse(&Coin::DOGE, &expand("wpkh(03HEX)")).unwrap_err();
    assert_eq!(inactive, fastk1_coins::Error::Inactive(P2wpkh).into());
}

#[test]
fn a_multipath_step_gives_a_descriptor_for_each_choice() {
    let both = Descriptor::parse_multipath(&Coin::BTC, &expand("wpkh(XPUB/7/<0;1>/*)")).unwrap();
    let expected = ["wpkh(XPUB/7/0/*)", "wpkh(XPUB/7/1/*)"].map(|text| parse(text).unwrap().to_string());
    assert_eq!(both.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

#[test]
fn an_accounts_range_is_its_keys_addresses() {
    let (master, path) = (Xpriv::from_seed(&[1; 16]).unwrap(), path("m/86'/0'/0'"));
    let account = master.derive(&path).unwrap().xpub();
    for (kind, indices) in [(P2pkh, 0..3), (P2shP2wpkh, 7..9), (P2wpkh, 0..70), (P2tr, 5..1040)] {
        let made =
            Descriptor::for_account(&Coin::BTC, kind, (master.fingerprint(), &path), &account, 1).unwrap();
        let descriptor = Descriptor::parse(&Coin::BTC, &made.to_string()).unwrap();
        let singly = |index: u32| {
            Ok(Address::from_key(
                &Coin::BTC,
                kind,
                &account.derive(&[1.into(), index.into()]).unwrap().public_key(),
            )
            .unwrap())
        };
        assert!(descriptor.is_ranged() && descriptor.address(9) == singly(9));
        assert!(descriptor.addresses(indices.clone()).eq(indices.map(singly)));
    }
}
