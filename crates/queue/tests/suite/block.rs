//! A real block.

use fastk1_queue::Queue;
use fastk1_testkit::{batches::assert_each, block, on_default_dispatch};

#[test]
fn block_866342_verifies_and_each_spoiled_sighash_is_named() {
    let Some(block) = block::load() else { return };
    let (mut queue, spoiled) = (Queue::new(), |i: usize| i % 1000 == 999);
    for (i, check) in block.signatures.iter().enumerate() {
        let mut sighash = check.sighash;
        sighash[0] ^= u8::from(spoiled(i));
        if check.is_schnorr() {
            queue.push_schnorr(
                check.key[..].try_into().unwrap(),
                &sighash,
                check.signature[..].try_into().unwrap(),
            );
        } else {
            queue.push_ecdsa_consensus(&check.key, &sighash, &check.signature);
        }
    }
    let expected = Vec::from_iter((0..7725).map(spoiled));
    on_default_dispatch(|| assert_each(queue.run().iter().map(Result::is_err), &expected));
}
