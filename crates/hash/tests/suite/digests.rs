//! SHA-256, its tagged form, and HASH160.

use fastk1_hash::{Sha256, hash160, sha256};
use fastk1_testkit::Rng;
use sha2::Digest;

fn reference(data: &[u8]) -> [u8; 32] {
    sha2::Sha256::digest(data).into()
}

#[test]
fn every_length_up_to_five_blocks_and_a_long_one_match() {
    let mut rng = Rng::new(1);
    for data in (0..=320).chain([100_000]).map(|length| rng.vec(length)) {
        assert_eq!(sha256(&data), reference(&data), "{} bytes", data.len());
        assert_eq!(
            hash160(&data)[..],
            ripemd::Ripemd160::digest(reference(&data))[..],
            "{} bytes",
            data.len()
        );
    }
}

#[test]
fn every_split_into_three_parts_gives_the_same_hash() {
    let mut rng = Rng::new(2);
    for data in [0, 1, 55, 56, 63, 64, 65, 119, 120, 127, 128, 129, 200].map(|length| rng.vec(length)) {
        let expected = reference(&data);
        for i in 0..=data.len() {
            let start = Sha256::default().chain(&data[..i]);
            for j in i..=data.len() {
                let mut hasher = start.clone();
                hasher.update(&data[i..j]);
                assert_eq!(hasher.chain(&data[j..]).finalize(), expected, "{} at {i} and {j}", data.len());
            }
        }
    }
}

#[test]
fn a_tagged_hash_starts_with_the_tags_hash_twice() {
    let mut rng = Rng::new(3);
    for tag in [0, 7, 55, 56, 64, 65].map(|length| rng.vec(length)) {
        for data in (0..=130).map(|length| rng.vec(length)) {
            let expected = reference(&[&reference(&tag)[..], &reference(&tag), &data].concat());
            assert_eq!(Sha256::tagged(&tag).chain(&data).finalize(), expected);
        }
    }
}

#[test]
fn a_hasher_prints_no_contents() {
    assert_eq!(format!("{:?}", Sha256::new().chain(b"secret")), "Sha256 { .. }");
}
