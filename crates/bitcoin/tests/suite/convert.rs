//! Each value means the same on both sides.

use bitcoin::secp256k1::{self, Message, Secp256k1};
use fastk1_bitcoin::{SecretKey, ToBitcoin, ToBitcoinOn, ToFastk1, Xpriv};
use fastk1_testkit::Rng;

#[test]
fn keys_and_signatures_cross_both_ways() {
    let (mut rng, context) = (Rng::new(1), Secp256k1::new());
    for _ in 0..20 {
        let (secret, digest, entropy) = (rng.secret(), rng.bytes(), rng.bytes());
        let (ours, peer) =
            (SecretKey::from_bytes(&secret).unwrap(), secp256k1::SecretKey::from_slice(&secret).unwrap());
        assert_eq!((ours.to_bitcoin(), &peer.to_fastk1()), (peer, &ours));
        let public = (ours.public_key(), peer.public_key(&context));
        assert_eq!((public.1.to_fastk1(), public.0.to_bitcoin()), public);
        let x_only = (public.0.x_only().0, public.1.x_only_public_key().0);
        assert_eq!((x_only.1.to_fastk1(), x_only.0.to_bitcoin()), x_only);

        let message = Message::from_digest(digest);
        let ecdsa =
            (fastk1_ecdsa::SigningKey::from(ours.clone()).sign(&digest), context.sign_ecdsa(&message, &peer));
        assert_eq!((ecdsa.1.to_fastk1().unwrap(), ecdsa.0.to_bitcoin()), ecdsa);
        let schnorr = (
            fastk1_schnorr::SigningKey::from(ours).sign(&digest, &entropy),
            context.sign_schnorr_with_aux_rand(&message, &peer.keypair(&context), &entropy),
        );
        assert_eq!((schnorr.1.to_fastk1().unwrap(), schnorr.0.to_bitcoin()), schnorr);
    }
}

#[test]
fn values_that_only_bitcoin_holds_are_errors() {
    let ecdsa = secp256k1::ecdsa::Signature::from_compact(&[0; 64]).unwrap();
    assert_eq!(ecdsa.to_fastk1(), Err(fastk1_ecdsa::Error::OutOfRange));
    let schnorr = secp256k1::schnorr::Signature::from_slice(&[0xff; 64]).unwrap();
    assert_eq!(schnorr.to_fastk1(), Err(fastk1_schnorr::Error::OutOfRange));
    assert!(bitcoin::bip32::DerivationPath::from(vec![0.into(); 256]).to_fastk1().is_err());
}

#[test]
fn paths_and_fingerprints_cross_both_ways() {
    let text = "m/84'/0/2147483647'/2147483647";
    let paths: (fastk1_bip32::DerivationPath, bitcoin::bip32::DerivationPath) =
        (text.parse().unwrap(), text.parse().unwrap());
    assert_eq!((paths.1.to_fastk1().unwrap(), paths.0.to_bitcoin()), paths);
    let peer = bitcoin::bip32::Xpriv::new_master(bitcoin::Network::Bitcoin, &[1; 32]).unwrap();
    let prints = (Xpriv::from_seed(&[1; 32]).unwrap().fingerprint(), peer.fingerprint(&Secp256k1::new()));
    assert_eq!((prints.1.to_fastk1(), prints.0.to_bitcoin()), prints);
}

#[test]
fn extended_keys_cross_both_ways_on_every_network() {
    use {bitcoin::Network::*, bitcoin::bip32, fastk1_bip32::Format};
    for (network, format) in [(Bitcoin, Format::XPUB), (Testnet, Format::TPUB), (Signet, Format::TPUB)] {
        for path in ["m", "m/84'/1'/0'", "m/0/2147483647"] {
            let path: fastk1_bip32::DerivationPath = path.parse().unwrap();
            let ours = Xpriv::from_seed(&[1; 32]).unwrap().derive(&path).unwrap();
            let peer = bip32::Xpriv::new_master(network, &[1; 32]).unwrap();
            let peer = peer.derive_priv(&Secp256k1::new(), &path.to_bitcoin()).unwrap();
            assert_eq!((ours.to_bitcoin_on(network), &peer.to_fastk1().unwrap()), (peer, &ours));
            let (ours, peer) = (ours.xpub(), bip32::Xpub::from_priv(&Secp256k1::new(), &peer));
            assert_eq!((ours.to_bitcoin_on(network), peer.to_fastk1().unwrap()), (peer, ours));
            assert_eq!(peer.to_string(), ours.encode(&format).to_string());
            let orphan = bip32::Xpub { depth: 0, child_number: 1.into(), ..peer };
            assert_eq!(orphan.to_fastk1(), Err(fastk1_bip32::Error::MasterWithParent));
        }
    }
}
