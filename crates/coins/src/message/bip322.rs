//! BIP-322's simple form: the witness that would spend an output to the address, in a transaction that commits to
//! the message and can never be mined.
//!
//! There is no script interpreter here. P2WPKH and P2WSH multisignatures, bare or nested, and Taproot's key path are
//! checked by the BIP's required rules: strict DER, a low s, and a signature that covers everything. The rest is
//! inconclusive.

use super::{Error, Scheme, with_length};
use crate::AddressType::*;
use crate::script::{self, NUMBERS, Script};
use crate::{Address, SecretKey};
use alloc::{format, string::String, vec::Vec};
use base64ct::{Base64, Encoding};
use fastk1_ecdsa::{self as ecdsa, SignOptions};
use fastk1_hash::{Sha256, hash160, sha256};
use fastk1_keys::Keypair;
use fastk1_schnorr as schnorr;
use fastk1_tx::{Output, SighashError, SighashType, Sighasher, Transaction, Witness};

pub const PREFIX: &str = "smp";

const SIGHASH_ALL: u8 = 1;
const RETURN: u8 = 0x6a;
const CHECKMULTISIG: u8 = 0xae;

/// A transaction of one input and one output, whose numbers are all zero.
fn transaction(txid: &[u8; 32], index: u32, script_sig: &[u8], script_pubkey: &[u8]) -> Vec<u8> {
    let input = [&txid[..], &index.to_le_bytes(), &with_length(script_sig), &[0; 4]].concat();
    [&[0, 0, 0, 0, 1][..], &input, &[1], &[0; 8], &with_length(script_pubkey), &[0; 4]].concat()
}

/// The transaction that the BIP calls `to_sign`, and the script of the output that it spends.
struct Challenge {
    to_sign: Vec<u8>,
    script: Script,
}

impl Challenge {
    fn new(address: &Address<'_>, message: &[u8]) -> Self {
        let script = address.script_pubkey().expect("a SegWit address has a script");
        let hash = Sha256::tagged(b"BIP0322-signed-message").chain(message).finalize();
        let to_spend = transaction(&[0; 32], u32::MAX, &Script::around((&[0], &[]), &hash), &script);
        Challenge { to_sign: transaction(&sha256(&sha256(&to_spend)), 0, &[], &[RETURN]), script }
    }

    fn digest(&self, of: impl FnOnce(&mut Sighasher<'_>) -> Result<[u8; 32], SighashError>) -> [u8; 32] {
        let (spent, tx) = ([Output::new(0, &self.script)], Transaction::from_bytes(&self.to_sign));
        let sighasher = Sighasher::with_spent_outputs(tx.expect("it was built above"), &spent);
        sighasher
            .and_then(|mut sighasher| of(&mut sighasher))
            .expect("it has one input, and the type is valid")
    }

    fn segwit_v0(&self, script_code: &[u8]) -> [u8; 32] {
        self.digest(|sighasher| sighasher.segwit_v0(0, script_code, 0, SighashType::ALL))
    }

    fn taproot(&self, kind: SighashType) -> [u8; 32] {
        self.digest(|sighasher| sighasher.taproot_key_path(0, None, kind))
    }
}

pub fn sign(
    address: &Address<'_>,
    key: &SecretKey,
    message: &[u8],
    entropy: &[u8; 32],
) -> Result<String, Error> {
    let (pair, challenge) = (Keypair::from(key), Challenge::new(address, message));
    if Address::from_key(address.coin(), address.kind(), &pair.public_key()) != Ok(*address) {
        return Err(Error::WrongKey);
    }
    let witness = if address.kind() == P2tr {
        let key = schnorr::SigningKey::from(
            fastk1_taproot::tweak_keypair(&pair, None).map_err(|_| Error::WrongKey)?,
        );
        [&[1][..], &with_length(&key.sign(&challenge.taproot(SighashType::DEFAULT), entropy).to_bytes())]
            .concat()
    } else {
        let digest = challenge.segwit_v0(&Script::around(script::P2PKH, address.payload()));
        let (signature, _) = ecdsa::SigningKey::from(key).sign_with(&digest, &SignOptions::new().low_r());
        let signature = [&signature.to_der()[..], &[SIGHASH_ALL]].concat();
        [&[2][..], &with_length(&signature), &with_length(&pair.public_key().to_bytes())].concat()
    };
    Ok(format!("{PREFIX}{}", Base64::encode_string(&witness)))
}

/// Whether the bytes are a transaction or a PSBT, as in the other two forms before they had prefixes.
pub fn is_full(bytes: &[u8]) -> bool {
    bytes.starts_with(b"psbt\xff") || Transaction::from_bytes(bytes).is_ok()
}

/// The SegWit address that a P2SH one nests, by the witness's last item: a key or a script.
fn nested<'c>(address: &Address<'c>, last: &[u8]) -> Option<Address<'c>> {
    let scripts = [Script::witness(0, &hash160(last)), Script::witness(0, &sha256(last))];
    let script = scripts.iter().find(|script| hash160(script) == address.payload())?;
    Address::from_script_pubkey(address.coin(), script).ok()
}

pub fn verify(address: &Address<'_>, message: &[u8], witness: &[u8]) -> Result<(), Error> {
    let stack: Vec<_> = Witness::from_bytes(witness).map_err(|_| Error::Malformed)?.collect();
    // The BIP wants the full form for P2SH, but wallets send this one. No SegWit signature covers the `scriptSig`.
    let spent = if address.kind() == P2sh && address.coin().has_bip322 {
        stack.last().and_then(|last| nested(address, last)).ok_or(Error::Mismatch)?
    } else {
        Scheme::Bip322.check(address).map(|()| *address)?
    };
    let (challenge, program) = (Challenge::new(address, message), spent.payload());
    let is_valid = match (spent.kind(), &stack[..]) {
        (P2wpkh, [signature, key]) if hash160(key) == program => {
            is_ecdsa(key, &challenge.segwit_v0(&Script::around(script::P2PKH, program)), signature)
        }
        (P2tr, [signature]) => is_schnorr(program, &challenge, signature).is_some(),
        (P2tr, [_, _, ..]) => return Err(Error::Inconclusive),
        (P2wsh, [arguments @ .., script]) if sha256(script) == program => {
            let (needed, keys) = multisignature(script).ok_or(Error::Inconclusive)?;
            let (digest, mut keys) = (challenge.segwit_v0(script), keys.iter());
            // An empty item comes first, and then the signatures in the order of their keys.
            matches!(arguments, [[], signatures @ ..] if signatures.len() == needed
                && signatures.iter().all(|signature| keys.any(|key| is_ecdsa(&key[1..], &digest, signature))))
        }
        _ => false,
    };
    if is_valid { Ok(()) } else { Err(Error::Mismatch) }
}

fn is_ecdsa(key: &[u8], digest: &[u8; 32], signature: &[u8]) -> bool {
    let [der @ .., SIGHASH_ALL] = signature else { return false };
    let parsed = ecdsa::VerifyingKey::from_bytes(key).ok().zip(ecdsa::Signature::from_der(der).ok());
    key.len() == 33 && parsed.is_some_and(|(key, signature)| key.verify(digest, &signature).is_ok())
}

fn is_schnorr(key: &[u8], challenge: &Challenge, signature: &[u8]) -> Option<()> {
    let (signature, kind) = match signature.split_first_chunk()? {
        (signature, []) => (signature, SighashType::DEFAULT),
        (signature, [SIGHASH_ALL]) => (signature, SighashType::ALL),
        _ => return None,
    };
    let key = schnorr::VerifyingKey::from_bytes(key.try_into().ok()?).ok()?;
    key.verify(&challenge.taproot(kind), &schnorr::Signature::from_bytes(signature).ok()?).ok()
}

/// The m and the pushes of `m key… n OP_CHECKMULTISIG`, with up to 16 compressed keys.
fn multisignature(script: &[u8]) -> Option<(usize, &[[u8; 34]])> {
    let [m @ 0x51..=0x60, pushes @ .., n @ 0x51..=0x60, CHECKMULTISIG] = script else { return None };
    let (keys, []) = pushes.as_chunks::<34>() else { return None };
    let is_standard = m <= n
        && keys.len() == usize::from(n - NUMBERS)
        && keys.iter().all(|key| matches!(key, [33, 2 | 3, ..]));
    is_standard.then_some((usize::from(m - NUMBERS), keys))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Coin;
    use fastk1_testkit::{hex, vectors};

    #[test]
    fn the_transaction_to_sign_is_that_of_the_vectors() {
        let Some(file) = vectors::json("bip322/basic-test-vectors.json") else { return };
        for case in file["tx_hashes"].as_array().unwrap() {
            let text = |name| case[name].as_str().unwrap();
            let challenge = Challenge::new(
                &Address::parse(&Coin::BTC, text("address")).unwrap(),
                text("message").as_bytes(),
            );
            let txid = Transaction::from_bytes(&challenge.to_sign).unwrap().txid();
            assert_eq!(hex::encode(txid.to_display_bytes()), text("to_sign_tx_hash"));
        }
    }

    #[test]
    fn a_multisignature_needs_enough_distinct_signers_in_order_and_an_empty_first_item() {
        let keys = [1, 2, 3].map(|byte| ecdsa::SigningKey::from_bytes(&[byte; 32]).unwrap());
        let pushes = keys.each_ref().map(|key| with_length(&key.verifying_key().to_bytes())).concat();
        let script = [&[NUMBERS + 2][..], &pushes, &[NUMBERS + 3, CHECKMULTISIG]].concat();
        let check = |script: &[u8], first: &[u8], signers: &[usize], kind: u8| {
            let [native, nested] = [P2wsh, P2shP2wsh].map(|form| {
                let address = Address::from_script(&Coin::BTC, form, script).unwrap();
                let digest = Challenge::new(&address, b"").segwit_v0(script);
                let mut witness = [&[signers.len() as u8 + 2][..], &with_length(first)].concat();
                for &i in signers {
                    witness.extend(with_length(&[&keys[i].sign(&digest).to_der()[..], &[kind]].concat()));
                }
                verify(&address, b"", &[witness, with_length(script)].concat())
            });
            assert_eq!(native, nested);
            native
        };
        assert_eq!(check(&script, &[], &[0, 2], SIGHASH_ALL), Ok(()));
        for signers in [&[][..], &[0], &[0, 0], &[2, 0], &[0, 1, 2]] {
            assert_eq!(check(&script, &[], signers, SIGHASH_ALL), Err(Error::Mismatch), "{signers:?}");
        }
        assert_eq!(check(&script, &[1], &[0, 2], SIGHASH_ALL), Err(Error::Mismatch));
        assert_eq!(check(&script, &[], &[0, 2], 2), Err(Error::Mismatch));
        assert_eq!(check(&[NUMBERS + 1], &[], &[], SIGHASH_ALL), Err(Error::Inconclusive));
    }
}
