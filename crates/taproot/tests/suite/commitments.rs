//! The check of a script-path spend's commitment.

use crate::trees::{by_depths, internal};
use fastk1_taproot::*;
use fastk1_testkit::{Rng, batches, block, for_each_backend};

type Item = ([u8; 32], Vec<u8>, Vec<u8>);

fn verify((key, script, control): &Item) -> Result<(), Error> {
    ControlBlock::from_bytes(control)?.verify(key, script)
}

fn spend(depths: &[u8], leaf: usize, internal: &XOnlyPublicKey) -> Item {
    let tree = by_depths(depths).unwrap();
    let key = output_key(internal, Some(&tree.merkle_root())).unwrap().0.to_bytes();
    (key, leaf.to_le_bytes().to_vec(), tree.control_block(leaf, internal).unwrap())
}

#[test]
fn each_fault_gets_its_verdict_singly_and_in_batches() {
    let mut rng = Rng::new(1);
    let (items, expected): (Vec<_>, Vec<_>) = (0..1030)
        .map(|i| {
            let internal = SecretKey::from_bytes(&rng.secret()).unwrap().public_key().x_only().0;
            let (mut key, mut script, mut control) = spend(&[1, 2, 2], i % 3, &internal);
            let fault = rng.below(16);
            match fault {
                0 => rng.flip_bit(&mut key),
                1 => rng.flip_bit(&mut script),
                2 => rng.flip_bit(&mut control[33..]),
                3 => control[0] ^= 1,
                4 => control[0] ^= 2,
                5 => control.truncate(34),
                6 => control[1..33].fill(0),
                7 => control[1..33].fill(0xff),
                _ => {}
            }
            let verdict = match fault {
                0..5 => Err(Error::Mismatch),
                5 => Err(Error::ControlBlockLength(34)),
                6 | 7 => Err(XOnlyPublicKey::from_bytes(&[control[1]; 32]).unwrap_err().into()),
                _ => Ok(()),
            };
            ((key, script, control), verdict)
        })
        .unzip();
    for_each_backend(|_| {
        batches::assert_each(items[..100].iter().map(verify), &expected[..100]);
        for range in batches::ranges(items.len(), &[64]) {
            batches::assert_each(verify_batch(&items[range.clone()]), &expected[range]);
        }
    });
}

#[test]
fn a_control_block_has_33_bytes_and_up_to_128_hashes() {
    let valid = (0..5000).filter(|&length| ControlBlock::from_bytes(&vec![0; length]).is_ok());
    assert!(valid.eq((0..=128).map(|depth| 33 + 32 * depth)));
    assert_eq!(verify(&spend(&Vec::from_iter((1..=128).chain([128])), 128, &internal())), Ok(()));
}

#[test]
fn consensus_takes_the_leaf_version_that_builders_may_not_use() {
    let root = fastk1_hash::Sha256::tagged(b"TapLeaf").chain(&[0x50, 1, 0x51]).finalize();
    let (key, parity) = output_key(&internal(), Some(&root)).unwrap();
    let control = [&[0x50 | parity as u8][..], &UNSPENDABLE_KEY].concat();
    assert_eq!(verify(&(key.to_bytes(), vec![0x51], control)), Ok(()));
}

#[test]
fn every_script_path_spend_of_block_866342_is_committed() {
    let Some(block) = block::load() else { return };
    let spend = |input: &block::Input| {
        let key = input.prevout_script.strip_prefix(&[0x51, 32])?.try_into().ok()?;
        let [.., script, control] = &input.witness[..] else { return None };
        Some((key, script.clone(), control.clone()))
    };
    let items: Vec<Item> = block.transactions.iter().flat_map(|tx| &tx.inputs).filter_map(spend).collect();
    assert!(!items.is_empty());
    batches::assert_each(verify_batch(&items), &vec![Ok(()); items.len()]);
}
