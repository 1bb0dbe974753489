//! Encodings are accepted and rejected exactly as libsecp256k1 does.

use fastk1_group::{AffinePoint, FieldElement, PointError};
use fastk1_testkit::libsecp::PublicKey;
use fastk1_testkit::numbers::{from_bytes, p, to_bytes};
use fastk1_testkit::{BigUint, Rng, batches, edges, for_each_backend};

/// Good and bad encodings, shuffled.
fn encodings() -> Vec<Vec<u8>> {
    let (mut rng, mut all) = (Rng::new(1), Vec::new());
    for prefix in (0..=255).chain([2, 3, 4, 6, 7].repeat(40)) {
        let mut whole = PublicKey::create(&rng.secret()).unwrap().serialize_uncompressed().to_vec();
        whole[0] = prefix;
        all.extend([whole[..33].to_vec(), whole.clone()]);
        rng.flip_bit(&mut whole);
        all.push(whole);
    }
    let whole = PublicKey::create(&rng.secret()).unwrap().serialize_uncompressed();
    for length in 0..=98 {
        for prefix in [0, 2, 4] {
            all.push([&[prefix], &whole[1..], &[0; 33]].concat()[..length].to_vec());
        }
    }
    all.extend(edges::integers().iter().map(|x| [&[2 + rng.below(2) as u8][..], &to_bytes(x)].concat()));
    // Points with a coordinate so small that adding p still fits, with and without that addition.
    for small in (0..12u8).map(BigUint::from) {
        let y = (small.pow(3) + 7u8).modpow(&((p() + 1u8) >> 2), &p());
        let x = (small.pow(2) + p() - 7u8).modpow(&((p() + 2u8) / 9u8), &p());
        for small in [small.clone(), small + p()] {
            all.push([&[4][..], &to_bytes(&small), &to_bytes(&y)].concat());
            all.push([&[4][..], &to_bytes(&x), &to_bytes(&small)].concat());
        }
    }
    all.sort_by_cached_key(|_| rng.next_u64());
    all
}

#[test]
fn parsing_and_encoding_equal_libsecp256k1() {
    let peer =
        |bytes: &[u8]| PublicKey::parse(bytes).map(|key| (key.serialize(), key.serialize_uncompressed()));
    let cases: Vec<_> = encodings().into_iter().map(|bytes| (peer(&bytes), bytes)).collect();
    for_each_backend(|_| {
        for (expected, bytes) in &cases {
            let found =
                AffinePoint::from_sec1(bytes).map(|point| (point.to_compressed(), point.to_uncompressed()));
            assert_eq!(found.ok(), *expected, "{bytes:02x?}");
        }
    });
}

#[test]
fn a_batch_gives_each_encoding_the_single_calls_result() {
    let encodings = encodings();
    for_each_backend(|_| {
        let expected: Vec<_> = encodings.iter().map(|bytes| AffinePoint::from_sec1(bytes)).collect();
        for range in batches::ranges(encodings.len(), &[16, 256]) {
            batches::assert_each(AffinePoint::from_sec1_batch(&encodings[range.clone()]), &expected[range]);
        }
    });
}

#[test]
fn batch_decompression_fails_only_where_there_is_no_point() {
    let mut rng = Rng::new(2);
    let xs: Vec<_> =
        (0..300).map(|_| (to_bytes(&(from_bytes(&rng.runs()) % p())), rng.below(2) == 1)).collect();
    let peer = |(x, odd): &([u8; 32], bool)| PublicKey::parse(&[&[2 + u8::from(*odd)][..], x].concat());
    let expected = xs.iter().map(|item| peer(item).map(|key| key.serialize_uncompressed()));
    let expected: Vec<_> = expected.map(|point| point.ok_or(PointError::NotOnCurve)).collect();
    let items: Vec<_> = xs.iter().map(|(x, odd)| (FieldElement::from_bytes(x).unwrap(), *odd)).collect();
    for_each_backend(|_| {
        for range in batches::ranges(items.len(), &[12, 16]) {
            let found = AffinePoint::from_x_batch(&items[range.clone()]).into_iter();
            batches::assert_each(
                found.map(|point| point.map(|point| point.to_uncompressed())),
                &expected[range],
            );
        }
    });
}

#[test]
fn each_error_names_its_cause() {
    let g = AffinePoint::GENERATOR.to_uncompressed();
    for (bytes, error) in [
        (vec![], PointError::Length(0)),
        (g[..64].to_vec(), PointError::Length(64)),
        (g[..33].to_vec(), PointError::Prefix(4)),
        ([&[2], &g[1..]].concat(), PointError::Prefix(2)),
        ([&[7], &g[1..]].concat(), PointError::ParityMismatch),
        ([&g[..64], &[0]].concat(), PointError::NotOnCurve),
        ([&[2][..], &[0; 32]].concat(), PointError::NotOnCurve),
        ([&[2][..], &to_bytes(&p())].concat(), PointError::CoordinateOutOfRange),
    ] {
        assert_eq!(AffinePoint::from_sec1(&bytes), Err(error));
    }
}

#[test]
fn a_point_prints_its_encoding_and_is_wiped_to_the_generator() {
    let mut point = -AffinePoint::GENERATOR;
    assert_eq!(
        format!("{point:?}"),
        format!("AffinePoint({})", fastk1_testkit::hex::encode(point.to_compressed()))
    );
    zeroize::Zeroize::zeroize(&mut point);
    assert_eq!(point, AffinePoint::GENERATOR);
}

#[test]
fn a_fraction_lifts_as_its_value_does_unless_its_denominator_is_zero() {
    let mut rng = Rng::new(3);
    let mut draw = || FieldElement::from_bytes_reduced(&rng.secret());
    let cases: Vec<_> = (0..100).map(|i| (draw(), draw(), i % 2 == 1)).collect();
    for_each_backend(|_| {
        for &(x, d, odd_y) in &cases {
            assert_eq!(AffinePoint::from_x_fraction(x * d, d, odd_y), AffinePoint::from_x(x, odd_y));
            assert_eq!(
                AffinePoint::from_x_fraction(x, FieldElement::ZERO, odd_y),
                Err(PointError::NotOnCurve)
            );
        }
    });
}
