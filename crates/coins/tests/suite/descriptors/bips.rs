//! The vectors in the texts of BIP-380 to 387, 389 and 390.

use super::{body, scripts};
use fastk1_coins::Coin;
use fastk1_coins::descriptor::{Descriptor, Error, Error::*, Multipath};
use fastk1_testkit::vectors;

/// A bullet's last `<tt>`, and those of the bullets below it.
type Vector = (String, Vec<String>);

/// Each list under the heading "Test Vectors".
fn lists(bip: u32) -> Option<Vec<Vec<Vector>>> {
    let text = vectors::text(&format!("bips/bip-0{bip}.mediawiki"))?;
    let section = text.split_once("==Test Vectors==").unwrap().1.split_once("\n==").unwrap().0;
    let list = |paragraph: &str| {
        let mut vectors = Vec::<Vector>::new();
        for line in paragraph.lines() {
            let Some((_, quoted)) = line.rsplit_once("<tt>") else { continue };
            let quoted = quoted.split_once("</tt>").unwrap().0.to_owned();
            if line.starts_with("**") {
                vectors.last_mut().unwrap().1.push(quoted);
            } else {
                vectors.push((quoted, Vec::new()));
            }
        }
        vectors
    };
    Some(section.split("\n\n").filter(|paragraph| paragraph.starts_with('*')).map(list).collect())
}

fn parse(text: &str) -> Result<Multipath<'static>, Error> {
    Ok(Multipath::parse(&Coin::BTC, text)?)
}

/// Reads a descriptor, whose private form must be its text and whose public form must have no private key.
fn read(text: &str) -> Multipath<'static> {
    let wallet = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(body(wallet.private_form().as_str()), text.replace('\'', "h"));
    let public = parse(&wallet.to_string()).unwrap();
    assert!(!public.branches()[0].has_private_keys() && public.to_string() == wallet.to_string(), "{text}");
    wallet
}

fn errors(vectors: &[Vector]) -> Vec<Error> {
    vectors.iter().map(|(text, _)| parse(text).expect_err(text)).collect()
}

/// Checks a BIP's `count` valid descriptors against their scripts, and its invalid ones against their reasons.
fn check(bip: u32, count: usize, reasons: &[Error]) {
    let Some(lists) = lists(bip) else { return };
    let [valid, invalid] = &lists[..] else { panic!("BIP-{bip} has {} lists", lists.len()) };
    assert_eq!(valid.len(), count);
    for (text, expected) in valid {
        let wallet = read(text);
        let found = scripts(&wallet.branches()[0], if bip == 384 { 2 } else { 3 });
        // BIP-386 gives no script for its `pkh()` in a tree; the `miniscript` crate checks that form.
        assert!(found == *expected || expected.is_empty() && bip == 386 && text.contains("pkh("), "{text}");
        if !text.contains("*'") && !text.contains("*h") {
            let public = Descriptor::parse(&Coin::BTC, &wallet.to_string()).unwrap();
            assert_eq!(scripts(&public, 2), scripts(&wallet.branches()[0], 2));
        }
    }
    assert_eq!(errors(invalid), reasons);
}

#[test]
fn bip380_checksums_and_keys() {
    let Some(lists) = lists(380) else { return };
    let [checksums, valid, invalid] = &lists[..] else { panic!("BIP-380 has {} lists", lists.len()) };
    for (text, _) in &checksums[..2] {
        assert_eq!(parse(text).unwrap().to_string(), checksums[0].0);
    }
    assert_eq!(errors(&checksums[2..]), [&[Checksum; 5][..], &[Character(5)]].concat());
    let in_pk =
        |keys: &[Vector]| Vec::from_iter(keys.iter().map(|(key, _)| (format!("pk({key})"), Vec::new())));
    assert_eq!(in_pk(valid).iter().map(|(text, _)| read(text)).collect::<Vec<_>>().len(), 21);
    assert_eq!(errors(&in_pk(invalid)), [&[Origin; 7][..], &[Step; 5], &[Origin; 3], &[Key]].concat());
}

#[test]
fn bip381_pk_pkh_and_sh() {
    check(381, 17, &[NotKey, NotKey, Unsupported, Misplaced("sh")]);
}

#[test]
fn bip382_wpkh_and_wsh() {
    let nested = [Misplaced("wpkh"), Misplaced("wsh"), Misplaced("wsh"), NotKey, Unsupported];
    check(382, 12, &[&[Uncompressed; 6][..], &nested].concat());
}

#[test]
fn bip383_multi_and_sortedmulti() {
    check(383, 9, &[RedeemScriptTooLong, Threshold, Threshold, Threshold]);
}

#[test]
fn bip384_combo() {
    check(384, 4, &[Misplaced("combo"), Misplaced("combo"), NotKey]);
}

#[test]
fn bip385_raw_and_addr() {
    let short = Coin(fastk1_coins::Error::Length);
    check(385, 4, &[Hex, short, Misplaced("raw"), Misplaced("raw"), Misplaced("addr"), Misplaced("addr")]);
}

#[test]
fn bip386_tr() {
    check(386, 6, &[Uncompressed, Uncompressed, Misplaced("tr"), Misplaced("tr")]);
}

#[test]
fn bip387_multi_a_and_sortedmulti_a() {
    check(
        387,
        6,
        &[&[Misplaced("multi_a"); 3][..], &[Threshold, Threshold, Uncompressed, Threshold]].concat(),
    );
}

#[test]
fn bip389_multipath() {
    let Some(lists) = lists(389) else { return };
    assert_eq!((lists.len(), lists[0].len()), (2, 6));
    for (text, expected) in &lists[0] {
        let (wallet, mut found) = (read(text), Vec::new());
        for (branch, alone) in wallet.branches().iter().zip(expected) {
            assert_eq!(scripts(branch, 2), scripts(&read(alone).branches()[0], 2));
            found.push(body(branch.private_form().as_str()).to_owned());
        }
        assert_eq!((&found, wallet.branches().len()), (expected, expected.len()));
    }
    assert_eq!(errors(&lists[1]), [Step, Origin, UnequalPaths, UnequalPaths, Step, Step, Step, Step]);
}

#[test]
fn bip390_musig() {
    let steps = [MusigNotExtended, MusigRanged, MusigMultipath, MusigHardened, MusigHardened, MusigRanged];
    check(390, 6, &[&[Misplaced("musig"); 8][..], &steps].concat());
}
