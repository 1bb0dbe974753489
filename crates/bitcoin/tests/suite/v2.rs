//! PSBT version 2, byte for byte as BIP-370 lays it out.

use crate::wallet::{master, psbt};
use bitcoin::psbt::{Psbt, PsbtSighashType, raw::Key};
use fastk1_bitcoin::format::{self, FormatError, Version};
use fastk1_bitcoin::{SighashType, SignOptions, sign_psbt};
use fastk1_testkit::{Rng, hex};

/// Version 2 of the transaction, a fallback lock time of 7, two inputs, one output, and version 2 of the PSBT.
const GLOBAL: &str = "01020402000000 01030407000000 01040102 01050101 01fb0402000000";
/// 1,000 satoshis to OP_TRUE.
const OUTPUT: &str = "010308e803000000000000 01040151";

fn deserialize(bytes: &[u8]) -> Result<Psbt, FormatError> {
    format::deserialize(bytes).map(|(psbt, _)| psbt)
}

fn serialize(psbt: &Psbt) -> Result<Vec<u8>, FormatError> {
    format::serialize(psbt, Version::V2)
}

/// A PSBT whose inputs have these fields after their outpoints.
fn bytes(global: &str, inputs: [&str; 2], output: &str) -> Vec<u8> {
    let [a, b] = inputs.map(|rest| format!("010e20{} 010f0403000000 {rest}", "ab".repeat(32)));
    hex::decode(&format!("70736274ff {global} 00 {a} 00 {b} 00 {output} 00").replace(' ', ""))
}

#[test]
fn the_transaction_is_gathered_from_the_maps_and_spread_again() {
    let raw = bytes(GLOBAL, ["01100405000000", "011004ffffffff"], OUTPUT);
    let (psbt, outpoint) = (deserialize(&raw).unwrap(), "ab".repeat(32) + "03000000");
    let tx = format!("0200000002{outpoint}0005000000{outpoint}00ffffffff01e803000000000000015107000000");
    assert_eq!(bitcoin::consensus::encode::serialize_hex(&psbt.unsigned_tx), tx);
    assert_eq!(serialize(&psbt).unwrap(), raw);
    let shorter = bytes(GLOBAL, ["01100405000000", ""], OUTPUT);
    let read = deserialize(&shorter).unwrap();
    assert_eq!((serialize(&read).unwrap(), read.unsigned_tx), (shorter, psbt.unsigned_tx));
}

#[test]
fn a_change_to_the_transaction_overrides_a_default_that_was_written_out() {
    let zero = GLOBAL.replace("01030407", "01030400");
    let mut psbt = deserialize(&bytes(&zero, ["011004ffffffff", ""], OUTPUT)).unwrap();
    psbt.unsigned_tx.lock_time = bitcoin::absolute::LockTime::from_consensus(7);
    psbt.unsigned_tx.input[0].sequence.0 = 5;
    assert_eq!(serialize(&psbt).unwrap(), bytes(GLOBAL, ["01100405000000", ""], OUTPUT));
}

#[test]
fn the_lock_time_is_the_latest_of_a_kind_that_every_input_takes() {
    let (height_9, height_8, time) = ("01120409000000", "01120408000000", "0111040065cd1d");
    let both = &*format!("{time}{height_8}");
    let lock_time = |inputs| {
        let psbt = deserialize(&bytes(GLOBAL, inputs, OUTPUT))?;
        assert_eq!(deserialize(&serialize(&psbt)?)?, psbt);
        Ok(psbt.unsigned_tx.lock_time.to_consensus_u32())
    };
    for (inputs, expected) in
        [([height_8, ""], 8), ([height_9, both], 9), ([both, both], 8), ([both, time], 500_000_000)]
    {
        assert_eq!(lock_time(inputs).unwrap(), expected);
    }
    assert!(matches!(lock_time([height_8, time]), Err(FormatError::LockTimes)));
    assert!(matches!(lock_time(["", "0112040065cd1d"]), Err(FormatError::Field { map: 2, kind: 0x12 })));
    assert!(matches!(lock_time(["01110409000000", ""]), Err(FormatError::Field { map: 1, kind: 0x11 })));
}

#[test]
fn a_lock_time_that_a_reader_would_not_get_is_not_written() {
    let mut psbt = deserialize(&bytes(GLOBAL, ["01120408000000", ""], OUTPUT)).unwrap();
    psbt.unsigned_tx.lock_time = bitcoin::absolute::LockTime::from_consensus(9);
    assert!(matches!(serialize(&psbt), Err(FormatError::OtherLockTime(8))));
    psbt.inputs[1].unknown.insert(Key { type_value: 0x12, key: vec![] }, vec![9, 0, 0, 0]);
    assert_eq!(deserialize(&serialize(&psbt).unwrap()).unwrap(), psbt);
}

#[test]
fn each_fault_is_named() {
    let error = |global: &str, input, output| {
        format!("{:?}", deserialize(&bytes(global, ["", input], output)).unwrap_err())
    };
    assert_eq!(error(&GLOBAL.replace("fb0402", "fb0401"), "", OUTPUT), "Field { map: 0, kind: 251 }");
    assert_eq!(error(&format!("010000{GLOBAL}"), "", OUTPUT), "Field { map: 0, kind: 0 }");
    assert_eq!(error(&GLOBAL.replace("01050101", "010509ffffffffffffffffff"), "", OUTPUT), "MapCount");
    assert_eq!(error(&GLOBAL.replace("01050101", "01050100"), "", OUTPUT), "MapCount");
    assert_eq!(error(GLOBAL, "010f0403000000", OUTPUT), "Map(2)");
    assert_eq!(error(GLOBAL, "0110feffffffff", OUTPUT), "Map(2)");
    assert_eq!(error(GLOBAL, "01100105", OUTPUT), "Field { map: 2, kind: 16 }");
    assert_eq!(error(GLOBAL, "0210000405000000", OUTPUT), "Field { map: 2, kind: 16 }");
    assert_eq!(error(GLOBAL, "", &OUTPUT[..22]), "Field { map: 3, kind: 4 }");
    assert!(error(GLOBAL, "01010100", OUTPUT).starts_with("Psbt("));
    assert!(matches!(deserialize(b"psbu\xff"), Err(FormatError::Magic)));
}

#[test]
fn a_signed_psbt_keeps_every_field_and_is_closed_to_additions() {
    let (mut psbt, _) = psbt(&["sh(wpkh(A))", "tr(A,pk(A))"], 2);
    let flags = Key { type_value: 6, key: vec![] };
    psbt.unknown.insert(flags.clone(), vec![3]);
    assert_eq!(deserialize(&serialize(&psbt).unwrap()).unwrap(), psbt);
    sign_psbt(&mut psbt, &master('A'), &SignOptions::new()).unwrap();
    let read = deserialize(&serialize(&psbt).unwrap()).unwrap();
    psbt.unknown.insert(flags, vec![0]);
    assert_eq!(read, psbt);
}

#[test]
fn each_sighash_type_leaves_open_what_it_does_not_cover() {
    let flags = Key { type_value: 6, key: vec![] };
    for template in ["pkh(A)", "wpkh(A)", "sh(wsh(pk(A)))", "tr(A)", "tr(H,{pk(A),pk(B)})"] {
        for (value, left) in [(1, 0), (2, 2), (3, 4), (0x81, 1), (0x82, 3), (0x83, 5)] {
            let (mut psbt, _) = psbt(&[template], 1);
            psbt.inputs[0].sighash_type = Some(PsbtSighashType::from_u32(value));
            psbt.unknown.insert(flags.clone(), vec![0x83]);
            sign_psbt(&mut psbt, &master('A'), &SignOptions::new().allow_sighash(SighashType::new(value)))
                .unwrap();
            assert_eq!(psbt.unknown[&flags], [0x80 | left]);
            // Another library's signer leaves the flags alone, and so does its finaliser.
            psbt.unknown.insert(flags.clone(), vec![3]);
            let finished = miniscript::psbt::PsbtExt::finalize(psbt.clone(), &bitcoin::key::Secp256k1::new());
            for psbt in [psbt, finished.unwrap()] {
                assert_eq!(
                    deserialize(&serialize(&psbt).unwrap()).unwrap().unknown[&flags],
                    [left],
                    "{template}"
                );
            }
        }
    }
}

#[test]
fn damaged_bytes_are_refused_or_survive_a_round_trip() {
    let (mut rng, whole, mut accepted) =
        (Rng::new(1), serialize(&psbt(&["wpkh(A)", "tr(H,pk(A))"], 1).0).unwrap(), 0);
    assert!((0..whole.len()).all(|length| deserialize(&whole[..length]).is_err()));
    for _ in 0..2000 {
        let mut raw = whole.clone();
        raw[rng.below(whole.len())] = *rng.pick(&[0, 1, 2, 6, 0x10, 0x11, 0xfc, 0xfd, 0xfe, 0xff]);
        if let Ok(mut psbt) = deserialize(&raw) {
            assert_eq!(deserialize(&serialize(&psbt).unwrap()).unwrap(), psbt);
            accepted += usize::from(sign_psbt(&mut psbt, &master('A'), &SignOptions::new()).is_ok());
        }
    }
    assert!((1..2000).contains(&accepted));
}
