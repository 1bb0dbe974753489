//! BIP-341's wallet vectors.

use fastk1_taproot::*;
use fastk1_testkit::{for_each_backend, hex, serde_json::Value, vectors};

const FILE: &str = "bip341/wallet-test-vectors.json";

fn array(value: &Value) -> Option<[u8; 32]> {
    value.as_str().map(hex::array)
}

type Leaf = (u8, LeafVersion, Vec<u8>);

/// Each leaf from left to right, with its id.
fn flatten(tree: &Value, depth: u8) -> Vec<(usize, Leaf)> {
    match tree {
        Value::Null => vec![],
        Value::Array(children) => children.iter().flat_map(|child| flatten(child, depth + 1)).collect(),
        leaf => {
            let version = LeafVersion::new(leaf["leafVersion"].as_u64().unwrap() as u8).unwrap();
            let script = hex::decode(leaf["script"].as_str().unwrap());
            vec![(leaf["id"].as_u64().unwrap() as usize, (depth, version, script))]
        }
    }
}

#[test]
fn outputs_and_control_blocks_are_the_vectors() {
    let Some(file) = vectors::json(FILE) else { return };
    let cases = file["scriptPubKey"].as_array().unwrap();
    assert_eq!(cases.len(), 7);
    for_each_backend(|_| {
        for case in cases {
            let (steps, leaves) = (&case["intermediary"], flatten(&case["given"]["scriptTree"], 0));
            let internal =
                XOnlyPublicKey::from_bytes(&array(&case["given"]["internalPubkey"]).unwrap()).unwrap();
            let tree = ScriptTree::from_depths(leaves.iter().map(|leaf| leaf.1.clone())).ok();
            let root = tree.as_ref().map(ScriptTree::merkle_root);
            assert_eq!(root, array(&steps["merkleRoot"]));
            assert_eq!(Some(tweak_hash(&internal, root.as_ref())), array(&steps["tweak"]));
            let key = output_key(&internal, root.as_ref()).unwrap().0.to_bytes();
            assert_eq!(format!("5120{}", hex::encode(key)), case["expected"]["scriptPubKey"]);
            for (index, (id, (_, version, script))) in leaves.iter().enumerate() {
                assert_eq!(Some(leaf_hash(*version, script)), array(&steps["leafHashes"][id]));
                let control = tree.as_ref().unwrap().control_block(index, &internal).unwrap();
                assert_eq!(hex::encode(&control), case["expected"]["scriptPathControlBlocks"][id]);
                assert_eq!(ControlBlock::from_bytes(&control).unwrap().verify(&key, script), Ok(()));
            }
        }
    });
}

#[test]
fn tweaked_secret_keys_are_the_vectors() {
    let Some(file) = vectors::json(FILE) else { return };
    let spends = file["keyPathSpending"][0]["inputSpending"].as_array().unwrap();
    assert_eq!(spends.len(), 7);
    for spend in spends {
        let internal = SecretKey::from_bytes(&array(&spend["given"]["internalPrivkey"]).unwrap()).unwrap();
        let pair =
            tweak_keypair(&Keypair::new(internal), array(&spend["given"]["merkleRoot"]).as_ref()).unwrap();
        assert_eq!(
            Some(*pair.secret_key().to_bytes().as_bytes()),
            array(&spend["intermediary"]["tweakedPrivkey"])
        );
    }
}
