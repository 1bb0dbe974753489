//! What is signed is accepted.

use crate::wallet::{assert_spends, master, psbt, secret};
use bitcoin::{bip32::KeySource, psbt::PsbtSighashType, secp256k1::Secp256k1};
use fastk1_bip32::DerivationPath;
use fastk1_bitcoin::*;
use fastk1_ecdsa::Signature;

/// Every kind of script that A can spend alone.
const ALONE: [&str; 13] = [
    "pk(A)",
    "pkh(A)",
    "sh(wpkh(A))",
    "wpkh(A)",
    "sh(multi(1,B,A))",
    "wsh(multi(1,A,B))",
    "sh(wsh(pk(A)))",
    "wsh(pkh(A))",
    "tr(A)",
    "tr(A,pk(B))",
    "tr(H,pk(A))",
    "tr(B,{pk(C),{pk(B),pk(A)}})",
    "tr(H,pkh(A))",
];

#[test]
fn every_kind_of_input_is_signed_alike_by_a_master_an_account_and_a_plain_key() {
    let (unsigned, spent) = psbt(&ALONE, 1);
    let path: DerivationPath = "m/7'".parse().unwrap();
    let account = Account::new(
        master('A').derive(&path).unwrap(),
        (master('A').fingerprint().to_bitcoin(), path.to_bitcoin()),
    );
    let signers: [&dyn SecretKeys; 3] = [&master('A'), &account, &secret('A')];
    let signed = signers.map(|signer| {
        let mut psbt = unsigned.clone();
        assert_eq!(sign_psbt(&mut psbt, signer, &SignOptions::new()), Ok(Vec::from_iter(0..ALONE.len())));
        psbt
    });
    assert!(signed[0] == signed[1] && signed[0] == signed[2]);
    assert_spends(signed[0].clone(), &spent);
}

#[test]
fn an_uncompressed_key_is_signed_for_in_that_form() {
    let (mut psbt, spent) = psbt(&["pkh(U)", "pk(U)", "sh(multi(2,U,A))"], 1);
    assert_eq!(sign_psbt(&mut psbt, &secret('A'), &SignOptions::new()), Ok(vec![0, 1, 2]));
    assert_spends(psbt, &spent);
}

#[test]
fn every_allowed_sighash_type_is_accepted_by_consensus() {
    for value in [1, 2, 3, 0x81, 0x82, 0x83] {
        let (mut psbt, spent) = psbt(&["pkh(A)", "wpkh(A)", "tr(A)", "tr(H,pk(A))"], 4);
        psbt.inputs.iter_mut().for_each(|input| input.sighash_type = Some(PsbtSighashType::from_u32(value)));
        sign_psbt(&mut psbt, &master('A'), &SignOptions::new().allow_sighash(SighashType::new(value)))
            .unwrap();
        assert_eq!(psbt.inputs[2].tap_key_sig.unwrap().to_vec()[64], value as u8);
        assert_spends(psbt, &spent);
    }
}

#[test]
fn signers_take_turns_and_pass_over_foreign_and_final_inputs() {
    let (mut psbt, spent) =
        psbt(&["wpkh(A)", "wsh(multi(2,A,B,C))", "tr(B)", "tr(H,multi_a(2,A,B))", "wpkh(B)"], 1);
    let options = SignOptions::new();
    assert_eq!(sign_psbt(&mut psbt, &master('D'), &options), Ok(vec![]));
    assert_eq!(sign_psbt(&mut psbt, &master('B'), &options), Ok(vec![1, 2, 3, 4]));
    assert_eq!(sign_psbt(&mut psbt, &secret('A'), &options), Ok(vec![0, 1, 3]));
    miniscript::psbt::PsbtExt::finalize_inp_mut(&mut psbt, &Secp256k1::new(), 0).unwrap();
    let (finished, mut again) = (psbt.inputs[0].clone(), psbt.clone());
    assert_eq!(sign_psbt(&mut again, &secret('A'), &options), Ok(vec![1, 3]));
    assert!(again == psbt && finished.partial_sigs.is_empty());
    assert_spends(psbt, &spent);
}

#[test]
fn a_colliding_fingerprint_or_an_endless_path_is_not_ours() {
    let (mut psbt, _) = psbt(&["wpkh(B)", "wpkh(A)"], 1);
    psbt.inputs[0]
        .bip32_derivation
        .values_mut()
        .for_each(|origin| origin.0 = master('A').fingerprint().to_bitcoin());
    psbt.inputs[0].non_witness_utxo = None;
    psbt.inputs[0].witness_utxo = None;
    psbt.inputs[1]
        .bip32_derivation
        .values_mut()
        .for_each(|origin| origin.1 = vec![(1 << 31).into(); 256].into());
    assert_eq!(sign_psbt(&mut psbt, &master('A'), &SignOptions::new()), Ok(vec![]));
}

#[test]
fn ecdsa_has_a_low_r_and_entropy_changes_only_schnorr() {
    let (unsigned, _) = psbt(&["wpkh(A)", "tr(A)"], 1);
    let [plain, fresh] = [SignOptions::new(), SignOptions::new().entropy(&[1; 32])].map(|options| {
        let mut psbt = unsigned.clone();
        sign_psbt(&mut psbt, &master('A'), &options).unwrap();
        psbt.inputs
    });
    assert!(plain[0] == fresh[0] && plain[1].tap_key_sig != fresh[1].tap_key_sig);
    let (message, _) =
        unsigned.sighash_ecdsa(0, &mut bitcoin::sighash::SighashCache::new(&unsigned.unsigned_tx)).unwrap();
    let expected = Secp256k1::new().sign_ecdsa_low_r(&message, &secret('A').to_bitcoin());
    assert!(plain[0].partial_sigs.values().map(|signed| signed.signature).eq([expected]));
}

/// A device that libsecp256k1 runs, and that misbehaves at one input.
struct Device {
    input: usize,
    fault: Fault,
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    HighS,
    OtherDigest,
    NoTweak,
    Unplugged,
}

impl Device {
    fn has(&self, fault: Fault, request: &Request<'_>) -> bool {
        (self.input, self.fault) == (request.input(), fault)
    }

    fn message(&self, request: &Request<'_>) -> Result<bitcoin::secp256k1::Message, &'static str> {
        assert_eq!((request.public_key(), request.origin().unwrap().1.len()), (secret('A').public_key(), 3));
        let digest = if self.has(Fault::OtherDigest, request) { [7; 32] } else { *request.digest() };
        if self.has(Fault::Unplugged, request) {
            Err("unplugged")
        } else {
            Ok(bitcoin::secp256k1::Message::from_digest(digest))
        }
    }
}

impl Signer for Device {
    type Error = &'static str;

    fn key_at(&self, origin: Option<&KeySource>) -> Result<Option<PublicKey>, Self::Error> {
        Ok(origin.map(|_| secret('A').public_key()))
    }

    fn sign_ecdsa(&self, request: &Request<'_>) -> Result<Signature, Self::Error> {
        let mut bytes = Secp256k1::new()
            .sign_ecdsa(&self.message(request)?, &secret('A').to_bitcoin())
            .serialize_compact();
        if self.has(Fault::HighS, request) {
            let s = SecretKey::from_bytes(bytes.last_chunk().unwrap()).unwrap();
            bytes[32..].copy_from_slice(s.negate().to_bytes().as_bytes());
        }
        Ok(Signature::from_bytes(&bytes).unwrap())
    }

    fn sign_schnorr(&self, request: &Request<'_>) -> Result<fastk1_schnorr::Signature, Self::Error> {
        let context = Secp256k1::new();
        let mut pair = secret('A').to_bitcoin().keypair(&context);
        if let Some(tweak) = request.tweak().filter(|_| !self.has(Fault::NoTweak, request)) {
            pair = pair
                .add_xonly_tweak(&context, &bitcoin::secp256k1::Scalar::from_be_bytes(*tweak).unwrap())
                .unwrap();
        }
        Ok(context.sign_schnorr_no_aux_rand(&self.message(request)?, &pair).to_fastk1().unwrap())
    }
}

#[test]
fn an_external_signers_answers_are_verified_and_a_bad_one_leaves_the_psbt_unchanged() {
    let (unsigned, spent) = psbt(&["wpkh(A)", "tr(A)", "tr(H,pk(A))"], 1);
    let mut psbt = unsigned.clone();
    let mut sign = |input, fault| sign_psbt(&mut psbt, &Device { input, fault }, &SignOptions::new());
    for input in 0..3 {
        assert_eq!(sign(input, Fault::OtherDigest), Err(Error::InvalidSignature(input).into()));
        assert_eq!(sign(input, Fault::Unplugged), Err(SignError::Signer { input, error: "unplugged" }));
    }
    assert_eq!(sign(1, Fault::NoTweak), Err(Error::InvalidSignature(1).into()));
    assert_eq!(psbt, unsigned);
    assert_eq!(
        sign_psbt(&mut psbt, &Device { input: 0, fault: Fault::HighS }, &SignOptions::new()),
        Ok(vec![0, 1, 2])
    );
    assert_spends(psbt, &spent);
}
