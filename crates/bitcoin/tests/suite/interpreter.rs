//! The digests of `fastk1-tx` that the `bitcoin` crate cannot compute, judged by Bitcoin Core's interpreter.

use crate::consensus::{spending, verify};
use crate::wallet::secret;
use bitcoin::{ScriptBuf, consensus::serialize, script::PushBytesBuf};
use fastk1_ecdsa::SigningKey;
use fastk1_tx::{SighashType, Sighasher, Transaction};

#[test]
fn every_sighash_byte_verifies_in_scripts_with_code_separators() {
    let key = SigningKey::from(secret('A'));
    // One separator runs before OP_CHECKSIG. Another follows it, and so does a push of that opcode's byte.
    let script = [&[0xab, 33][..], &key.verifying_key().to_bytes(), &[0xac, 0xab, 1, 0xab, 0x75]].concat();
    let bare = ScriptBuf::from(script.clone());
    // The last two inputs have no output of their own.
    let (psbt, spent) =
        spending(&[bare.clone(), bare.to_p2wsh(), bare.clone(), bare.to_p2wsh()], &[bare.clone(), bare]);
    let raw = serialize(&psbt.unsigned_tx);
    let mut sighasher = Sighasher::new(Transaction::from_bytes(&raw).unwrap());
    for byte in (0..=0xff).filter(|byte| byte & 0x1f <= 4 || byte & 0x1f >= 0x1e) {
        let (mut tx, kind) = (psbt.unsigned_tx.clone(), SighashType::new(u32::from(byte)));
        let sign = |digest: Result<_, _>| [&key.sign(&digest.unwrap()).to_der()[..], &[byte]].concat();
        for index in [0, 2] {
            let signature = sign(sighasher.legacy(index, &script[1..], kind));
            tx.input[index].script_sig.push_slice(PushBytesBuf::try_from(signature).unwrap());
            let signature =
                sign(sighasher.segwit_v0(index + 1, &script[1..], spent[index + 1].value.to_sat(), kind));
            tx.input[index + 1].witness = vec![signature, script.clone()].into();
        }
        assert_eq!(verify(&tx, &spent), Ok(()), "{byte:#04x}");
        tx.lock_time = bitcoin::absolute::LockTime::from_consensus(1);
        assert!(verify(&tx, &spent).is_err());
    }
}
