//! Extended keys and their texts.

use crate::{list, path, text};
use fastk1_bip32::{Base58Error, ChildNumber, Error, Format, Xpriv, Xpub};
use fastk1_testkit::{Rng, for_each_backend, hex, vectors};

#[test]
fn derivation_gives_the_vectors() {
    let Some(file) = vectors::json("bip32/vectors.json") else { return };
    for_each_backend(|_| {
        for vector in list(&file["valid"]) {
            let master = Xpriv::from_seed(&hex::decode(text(&vector["seed"]))).unwrap();
            for chain in list(&vector["chains"]) {
                let (path, xprv, xpub) =
                    (path(text(&chain["path"])), text(&chain["xprv"]), text(&chain["xpub"]));
                let key = master.derive(&path).unwrap();
                assert_eq!(key.encode(&Format::XPUB).as_str(), xprv);
                assert_eq!(key.xpub().to_string(), xpub);
                assert_eq!((xprv.parse(), xpub.parse()), (Ok(key.clone()), Ok(key.xpub())));
                if let Some((&last, above)) = path.split_last() {
                    let parent = master.derive(above).unwrap().xpub();
                    let expected = (path.len() as u8, parent.fingerprint(), last);
                    assert_eq!((key.depth(), key.parent_fingerprint(), key.child_number()), expected);
                    let refusal = Err(Error::HardenedFromPublic(last));
                    assert_eq!(parent.child(last), if last.is_hardened() { refusal } else { Ok(key.xpub()) });
                }
            }
        }
    });
}

#[test]
fn each_invalid_key_of_the_vectors_is_refused_for_its_reason() {
    let Some(file) = vectors::json("bip32/vectors.json") else { return };
    assert_eq!(list(&file["invalid"]).len(), 16);
    for case in list(&file["invalid"]) {
        let (key, reason) = (text(&case["key"]), text(&case["reason"]));
        let errors = [key.parse::<Xpriv>().unwrap_err(), key.parse::<Xpub>().unwrap_err()];
        let fits = |error: &Error| match error {
            Error::MasterWithParent => reason.starts_with("zero depth"),
            Error::WrongNetwork(_) => reason.starts_with("unknown"),
            Error::Base58(Base58Error::Checksum) => reason.ends_with("checksum"),
            Error::Key(_) => ["pubkey", "prvkey", "private key"].iter().any(|kind| reason.contains(kind)),
            _ => false,
        };
        assert!(errors.iter().any(fits), "{reason}: {errors:?}");
    }
}

#[test]
fn each_format_has_its_prefix_and_is_refused_by_the_others() {
    let key = Xpriv::from_seed(&[1; 16]).unwrap().derive(&path("1/2'")).unwrap();
    let formats = [Format::XPUB, Format::YPUB, Format::ZPUB, Format::TPUB, Format::UPUB, Format::VPUB];
    for (format, letter) in formats.into_iter().zip("xyztuv".chars()) {
        let (private, public) = (key.encode(&format), key.xpub().encode(&format).to_string());
        let private = private.as_str();
        assert_eq!([&private[..4], &public[..4]], [format!("{letter}prv"), format!("{letter}pub")]);
        assert_eq!(Xpriv::decode(&format!("\u{feff} {private}\r\n"), &formats), Ok((key.clone(), format)));
        assert_eq!(Xpub::decode(&public, &formats), Ok((key.xpub(), format)));
        assert_eq!(Xpriv::decode(&public, &formats), Err(Error::NotPrivate));
        assert_eq!(Xpub::decode(private, &formats), Err(Error::NotPublic));
        let others: Vec<_> = formats.into_iter().filter(|other| *other != format).collect();
        assert!(matches!(Xpub::decode(&public, &others), Err(Error::WrongNetwork(_))));
    }
    let other = Format::XPUB.with_checksum(|_| [0; 4]);
    assert_ne!(other, Format::XPUB);
    assert_eq!(key.encode(&other).as_str().parse::<Xpriv>(), Err(Base58Error::Checksum.into()));
    assert_eq!(Xpriv::decode(key.encode(&other).as_str(), &[Format::XPUB, other]), Ok((key, other)));
}

#[test]
fn malformed_text_names_its_fault() {
    let error = |text: &str| text.parse::<Xpub>().unwrap_err();
    assert_eq!(error("xpub0"), Base58Error::Character(5).into());
    assert_eq!(error("xé"), Base58Error::Character(2).into());
    for text in ["", &"1".repeat(100), &"z".repeat(1 << 20), "1LqBGSKuX5yYUonjxT5qGfpUsXKYYWeabA"] {
        assert_eq!(error(text), Base58Error::Length.into());
    }
}

#[test]
fn a_seed_has_16_to_64_bytes() {
    for length in [0, 15, 65] {
        assert_eq!(Xpriv::from_seed(&vec![1; length]), Err(Error::SeedLength(length)));
    }
}

#[test]
fn keys_that_differ_in_any_part_are_unequal() {
    let key = Xpriv::from_seed(&[1; 16]).unwrap().child(0.into()).unwrap();
    let master = Xpriv::from_parts(key.secret_key().clone(), key.chain_code());
    assert_ne!(master, key);
    assert_ne!(master, Xpriv::from_parts(key.secret_key().clone(), &[0; 32]));
    assert_ne!(master, Xpriv::from_parts(key.secret_key().negate(), key.chain_code()));
    assert_eq!(master.xpub(), Xpub::from_parts(key.public_key(), key.chain_code()));
}

#[test]
fn a_whole_path_equals_its_steps_and_ends_at_depth_255() {
    let mut rng = Rng::new(1);
    let master = Xpriv::from_seed(&rng.bytes::<64>()).unwrap();
    let steps: Vec<_> = (0..255).map(|_| ChildNumber::from(rng.next_u64() as u32)).collect();
    let deepest = master.derive(&steps).unwrap();
    assert_eq!(steps.iter().try_fold(master, |key, &step| key.child(step)), Ok(deepest.clone()));
    assert_eq!(deepest.child(0.into()), Err(Error::DepthOverflow));
    assert_eq!(deepest.xpub().child(0.into()), Err(Error::DepthOverflow));
    #[cfg(feature = "alloc")]
    assert_eq!(deepest.xpub().children(0..1).next(), Some(Err(Error::DepthOverflow)));
}
