//! What is refused, and the limits.

use super::{expand, parse, scripts};
use fastk1_bip32::Error::{DepthOverflow, HardenedFromPublic, NotPrivate};
use fastk1_coins::descriptor::{Descriptor, Error, MAX_KEYS, MAX_LENGTH, MAX_STEPS, Multipath};
use fastk1_coins::{AddressType, Coin};

#[test]
fn each_fault_is_named() {
    let faults = [
        (Error::Unsupported, "sh(WIF) WIF XPUB pk PK(WIF) foo(WIF) tr(HEX,HEX) tr(HEX,{})"),
        (
            Error::Miniscript,
            "wsh(and_v(v:pk(WIF),older(9))) tr(HEX,{pk(HEX),thresh(1,pk(HEX))}) wsh(c:pk_k(WIF)) wsh(1) wsh(n:1)",
        ),
        (Error::Misplaced("multi"), "tr(HEX,multi(1,HEX))"),
        (Error::Misplaced("wpkh"), "tr(HEX,wpkh(WIF)) sh(wsh(wpkh(WIF)))"),
        (Error::Misplaced("rawtr"), "sh(rawtr(HEX)) tr(HEX,rawtr(HEX))"),
        (Error::Misplaced("musig"), "musig(WIF) tr(musig(musig(WIF))) tr([deadbeef]musig(WIF))"),
        (Error::Misplaced("sp"), "sh(sp(WIF,WIF)) wsh(sp(WIF,WIF))"),
        (Error::SilentPayment, "sp(WIF,WIF)"),
        (Error::Syntax(56), "pk(WIF pk(WIF,WIF) pk(WIF}"),
        (Error::Syntax(57), "pk(WIF)) pk(WIF)?bh=1"),
        (Error::Syntax(114), "tr(WIF,{pk(WIF)})"),
        (Error::Threshold, "multi(1) multi(+1,WIF) multi(,WIF) multi(WIF,WIF) multi(4294967297,WIF)"),
        (Error::Hex, "raw() raw(abc) raw(0x51)"),
        (Error::Key, "pk() pk([deadbeef]) pk(05HEX) pk(HEX00) multi(1,WIF,) tr(musig())"),
        (Error::Uncompressed, "wpkh(LONG) wsh(multi(1,WIF,LONG)) rawtr(LONG) tr(musig(WIF,LONG))"),
        (Error::XOnly, "pkh(HEX) wsh(pk(HEX)) combo(HEX) tr(musig(WIF,HEX))"),
        (Error::Origin, "pk([deadbeef/0h/*]WIF) pk([deadbeefWIF) pk(aaaaaaaa]WIF)"),
        (
            Error::Step,
            "pk(XPUB/*/0) pk(XPUB/) pk(XPUB/<0>) pk(XPUB/<0;0>) pk(XPUB/+1) tr(musig(XPUB)0) tr(musig(XPUB)/)",
        ),
        (Error::Multipath, "pk(XPUB/<0;1>/*)"),
    ];
    for (error, texts) in faults {
        for text in texts.split(' ') {
            assert_eq!(parse(text).unwrap_err(), error, "{text}");
        }
    }
    assert_eq!(parse("multi(1, WIF)").unwrap_err(), Error::Syntax(9));
    assert_eq!(parse("").unwrap_err(), Error::Unsupported);
    assert!(Error::Miniscript.to_string().contains("miniscript crate"));
    assert_eq!(parse("pkh(WIF)").unwrap().address(1), Err(Error::NotRanged));
    assert_eq!(parse("pk(WIF)").unwrap().address(0), Err(fastk1_coins::Error::Script.into()));
    for index in [1 << 31, u32::MAX] {
        assert_eq!(
            parse("pkh(XPUB/*)").unwrap().address(index),
            Err(fastk1_bip32::Error::IndexTooLarge(index).into())
        );
    }
    let inactive = Descriptor::parse(&Coin::DOGE, &expand("wpkh(03HEX)")).unwrap_err();
    assert_eq!(inactive, fastk1_coins::Error::Inactive(AddressType::P2wpkh).into());
}

#[test]
fn a_hardened_step_below_an_xpub_is_read_but_gives_no_script() {
    let hardened = HardenedFromPublic((1 << 31 | 1).into());
    for (text, error) in
        [("pk(XPUB/1h)", hardened), ("tr(musig(XPUB/1h,XPUB)/*)", hardened), ("pk(XPUB/*h)", NotPrivate)]
    {
        assert_eq!(parse(text).unwrap().script_pubkey(0), Err(error.into()), "{text}");
    }
}

#[test]
fn the_key_at_fault_is_named_and_not_repeated() {
    let text = expand("tr(musig(WIF,WIF),multi_a(1,XPUB,XPRV1))").replace("MPHi)", "MPHj)");
    let error = Multipath::parse(&Coin::BTC, &text).unwrap_err();
    assert_eq!(error.key, Some(4));
    assert_eq!(
        error.to_string(),
        "key 4: invalid extended key: its checksum does not match: a character is wrong or missing"
    );
}

#[test]
fn each_limit_is_reached_and_not_passed_on_a_small_stack() {
    fn check(limit: usize, error: Error, text: impl Fn(usize) -> String) {
        let read = |count| Multipath::parse(&Coin::BTC, &expand(&text(count))).map_err(Error::from);
        let wallet = read(limit).unwrap();
        assert_eq!(scripts(&wallet.branches()[0], 1).len(), 1);
        assert!(wallet.private_form().as_str().starts_with(&expand(text(limit).trim())));
        assert_eq!(read(limit + 1).unwrap_err(), error);
    }
    let all = || {
        let keys = |key: &str, count| format!(",{key}").repeat(count);
        let choices = |count: usize| Vec::from_iter((0..count).map(|i| i.to_string())).join(";");
        check(3, Error::TooManySigners(3), |n| format!("multi(1{})", keys("03HEX", n)));
        check(15, Error::RedeemScriptTooLong, |n| format!("sh(multi(1{}))", keys("03HEX", n)));
        check(7, Error::RedeemScriptTooLong, |n| format!("sh(multi(1{}))", keys("LONG", n)));
        check(20, Error::TooManySigners(20), |n| format!("wsh(multi(1{}))", keys("03HEX", n)));
        check(999, Error::TooManySigners(999), |n| format!("tr(HEX,multi_a(1{}))", keys("HEX", n)));
        check(128, Error::TooDeep, |n| format!("tr(HEX,{}pk(HEX){})", "{".repeat(n), keys("pk(HEX)}", n)));
        check(16, Error::TooManyPaths, |n| format!("pk(XPUB/<{}>)", choices(n)));
        check(255, DepthOverflow.into(), |n| format!("pk(XPRV1{})", "/0".repeat(n)));
        check(MAX_LENGTH - 7, Error::TooLong, |n| format!("raw(51){}", " ".repeat(n)));
        let first = format!("XPUB/<{}>/*", choices(16));
        check(MAX_KEYS / 16, Error::TooManyKeys, |n| format!("tr(musig({first}{}))", keys("03HEX", n - 1)));
        let deep = keys(&format!("XPUB{}", "/0".repeat(200)), 10);
        check(MAX_STEPS / 16, Error::TooManySteps, |n| {
            format!("wsh(multi(1,{first}{deep},XPUB{}))", "/0".repeat(n - 2001))
        });
        assert_eq!(parse(&"sh(".repeat(80_000)).unwrap_err(), Error::Misplaced("sh"));
        assert_eq!(parse(&format!("tr({}", "musig(".repeat(40_000))).unwrap_err(), Error::Misplaced("musig"));
        assert_eq!(parse("tr(musig(XPRV1/*h,XPUB/*))").unwrap().addresses(0..300).flatten().count(), 300);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(all).unwrap().join().unwrap();
}
