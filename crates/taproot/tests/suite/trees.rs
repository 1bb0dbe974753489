//! Script trees.

use bitcoin::{ScriptBuf, TapLeafHash, hashes::Hash, secp256k1, taproot};
use fastk1_taproot::*;
use fastk1_testkit::Rng;

const V: LeafVersion = LeafVersion::TAPSCRIPT;

pub fn internal() -> XOnlyPublicKey {
    XOnlyPublicKey::from_bytes(&UNSPENDABLE_KEY).unwrap()
}

fn script(index: usize) -> ScriptBuf {
    index.to_le_bytes().to_vec().into()
}

pub fn by_depths(depths: &[u8]) -> Result<ScriptTree, Error> {
    ScriptTree::from_depths(depths.iter().enumerate().map(|(i, &depth)| (depth, V, script(i))))
}

fn depths_of(tree: &ScriptTree) -> Vec<usize> {
    (0..)
        .map_while(|i| tree.control_block(i, &internal()).ok())
        .map(|control| (control.len() - 33) / 32)
        .collect()
}

fn peer_by_depths(depths: &[u8]) -> Option<taproot::TaprootBuilder> {
    let add = |builder: taproot::TaprootBuilder, (i, &depth)| builder.add_leaf(depth, script(i)).ok();
    depths.iter().enumerate().try_fold(Default::default(), add).filter(|builder| builder.is_finalizable())
}

#[track_caller]
fn assert_same(ours: &ScriptTree, peer: taproot::TaprootBuilder) {
    let key = secp256k1::XOnlyPublicKey::from_slice(&UNSPENDABLE_KEY).unwrap();
    let peer = peer.finalize(&secp256k1::Secp256k1::new(), key).unwrap();
    assert_eq!(ours.merkle_root(), peer.merkle_root().unwrap().to_byte_array());
    let count = peer.script_map().len();
    for i in 0..count {
        let expected = peer.control_block(&(script(i), taproot::LeafVersion::TapScript)).unwrap();
        assert_eq!(ours.control_block(i, &internal()), Ok(expected.serialize()));
    }
    assert_eq!(ours.control_block(count, &internal()), Err(Error::NoSuchLeaf(count)));
}

#[test]
fn every_short_list_of_depths_is_a_tree_exactly_when_the_peer_says_so() {
    let mut trees = 0;
    for (length, code) in (0..=5).flat_map(|length| (0..5u32.pow(length)).map(move |code| (length, code))) {
        let depths = Vec::from_iter((0..length).map(|place| (code / 5u32.pow(place) % 5) as u8));
        match (by_depths(&depths), peer_by_depths(&depths)) {
            (Ok(ours), Some(peer)) => assert_same(&ours, peer),
            (Err(_), None) => continue,
            _ => panic!("{depths:?}"),
        }
        trees += 1;
    }
    // The Catalan numbers.
    assert_eq!(trees, 1 + 1 + 2 + 5 + 14);
}

#[test]
fn a_bad_list_of_depths_names_its_leaf() {
    let chain = |depth: u8| Vec::from_iter((1..=depth).chain([depth]));
    assert_same(&by_depths(&chain(128)).unwrap(), peer_by_depths(&chain(128)).unwrap());
    assert_eq!(by_depths(&chain(129)).unwrap_err(), Error::TooDeep(128));
    assert_eq!(by_depths(&[2, 1, 2]).unwrap_err(), Error::MisplacedLeaf(1));
    assert_eq!(by_depths(&[1, 1, 1]).unwrap_err(), Error::MisplacedLeaf(2));
    assert_eq!(by_depths(&[1, 2]).unwrap_err(), Error::IncompleteTree);
    assert_eq!(ScriptTree::from_weights::<&[u8]>([]).unwrap_err(), Error::IncompleteTree);
}

#[test]
fn weighted_trees_equal_the_peers_where_no_weights_tie() {
    let mut rng = Rng::new(1);
    for count in 1..20 {
        let leaves =
            Vec::from_iter((0..count).map(|i| (rng.next_u64() as u32 >> (5 + rng.below(8)), script(i))));
        let ours = ScriptTree::from_weights(leaves.iter().map(|(weight, script)| (*weight, V, script)));
        assert_same(&ours.unwrap(), taproot::TaprootBuilder::with_huffman_tree(leaves).unwrap());
    }
}

#[test]
fn equal_weights_give_a_balanced_tree_even_at_the_extremes() {
    for weight in [0, 1, u32::MAX] {
        let tree = ScriptTree::from_weights((0..256).map(|i| (weight, V, script(i)))).unwrap();
        assert_eq!(depths_of(&tree), [8; 256]);
    }
}

#[test]
fn leaf_hashes_equal_the_peers_for_each_form_of_length() {
    for length in [0, 1, 0xfc, 0xfd, 0xff, 0x100, 0xffff, 0x1_0000] {
        let script = ScriptBuf::from(vec![0x51; length]);
        let expected = TapLeafHash::from_script(&script, taproot::LeafVersion::TapScript);
        assert_eq!(leaf_hash(V, script.as_bytes()), expected.to_byte_array(), "{length}");
    }
}

#[test]
fn leaf_versions_are_the_peers() {
    for byte in 0..=255 {
        let expected =
            taproot::LeafVersion::from_consensus(byte).map(|_| byte).or(Err(Error::LeafVersion(byte)));
        assert_eq!(LeafVersion::new(byte).map(LeafVersion::to_u8), expected);
    }
}
