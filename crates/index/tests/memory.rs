//! An indexer's memory, on the chains that take the most. It has a process of its own, whose peak Linux tells.

#![cfg(target_os = "linux")]

use fastk1_hash::hash160;
use fastk1_index::bip352::SecretKey;
use fastk1_index::{Writer, read_block_files};
use fastk1_tx::{Transaction, merkle_root};
use std::fs;

/// The bytes of a coinbase or of a transaction with one input, which has this many Taproot outputs.
fn transaction(outpoint: [u8; 36], script_sig: &[u8], outputs: u16) -> Vec<u8> {
    let count =
        if outputs < 0xfd { vec![outputs as u8] } else { [&[0xfd], &outputs.to_le_bytes()[..]].concat() };
    let outputs = [&[0; 8][..], &[34, 0x51, 32], &[7; 32]].concat().repeat(outputs.into());
    [
        &[2, 0, 0, 0, 1],
        &outpoint[..],
        &[script_sig.len() as u8],
        script_sig,
        &[0; 4],
        &count,
        &outputs,
        &[0; 4],
    ]
    .concat()
}

#[test]
fn blocks_full_of_outputs_are_indexed_in_under_256_mb() {
    let (folder, key) = (tempfile::tempdir().unwrap(), SecretKey::from_bytes(&[1; 32]).unwrap().public_key());
    let spend = transaction([1; 36], &[&[33], &key.to_bytes()[..]].concat(), 23_000);
    let script = [&[25, 0x76, 0xa9, 20][..], &hash160(&key.to_bytes()), &[0x88, 0xac]].concat();
    let spent = folder.path().join("spent");
    fs::write(&spent, [&[2, 0, 1][..], &[0; 8], &script].concat()).unwrap();

    let (mut previous, mut blocks) = ([0; 32], Vec::new());
    for height in 1..=100 {
        let coinbase =
            transaction(core::array::from_fn(|i| if i < 32 { 0 } else { 0xff }), &[2, height, 1], 1);
        let root =
            merkle_root([&coinbase, &spend].map(|raw| Transaction::from_bytes(raw).unwrap().txid())).unwrap();
        let header = [&[4, 0, 0, 0][..], &previous, &root.to_bytes(), &[0; 12]].concat();
        previous = fastk1_tx::Header::from_bytes(header.first_chunk().unwrap()).hash().to_bytes();
        let path = folder.path().join(height.to_string());
        fs::write(&path, [&header[..], &[2], &coinbase, &spend].concat()).unwrap();
        blocks.push(path);
    }

    let (mut writer, spent) =
        (Writer::open(folder.path().join("index"), None, None).unwrap(), vec![spent; 100]);
    let rows = read_block_files(&blocks, &spent).map(|group| writer.add(group.unwrap()).unwrap().rows());
    assert_eq!(rows.sum::<usize>(), 100);
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kib: u64 = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    assert!(1024 * kib < 256_000_000, "{kib} KiB");
}
