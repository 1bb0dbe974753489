//! What is timed: fastk1's paths, libsecp256k1's as controls, and a planted leak.

use crate::sampling::{Plan, Times};
use fastk1_base::backend::{invert_vartime, limbs};
#[cfg(feature = "ct")]
use {
    fastk1_ct::{AffinePoint, Scalar},
    fastk1_testkit::libsecp,
};

pub struct Subject {
    pub krate: &'static str,
    pub name: &'static str,
    /// libsecp256k1's nearest operation.
    pub control: Option<&'static Subject>,
    pub measure: fn(&Plan) -> Times,
}

pub const SUBJECTS: &[Subject] = &[
    #[cfg(feature = "field")]
    Subject {
        krate: "field",
        name: "field inversion",
        control: None,
        measure: |plan| plan.measure(fastk1_field::FieldElement::from_bytes_reduced, |x| x.invert()),
    },
    #[cfg(feature = "scalar")]
    Subject {
        krate: "scalar",
        name: "scalar inversion",
        control: None,
        measure: |plan| plan.measure(fastk1_scalar::Scalar::from_bytes_reduced, |k| k.invert()),
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kG",
        control: Some(&PUBLIC_KEY),
        measure: |plan| plan.measure(Scalar::from_bytes_reduced, fastk1_ct::mul_generator),
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kP",
        control: Some(&ECDH),
        measure: |plan| {
            let mut point = points();
            plan.measure(|k| (Scalar::from_bytes_reduced(k), point()), |(k, point)| fastk1_ct::mul(k, point))
        },
    },
    // BIP-324's ECDH. Its time may depend on the point, so that stays the same.
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kP, x only",
        control: Some(&ECDH),
        measure: |plan| {
            let point = points()();
            let (n, d) = (point.x() * point.y(), point.y());
            plan.measure(Scalar::from_bytes_reduced, |k| fastk1_ct::backend::x_only(k, &n, &d))
        },
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kG batch",
        control: Some(&PUBLIC_KEY),
        measure: |plan| {
            let length = length();
            plan.measure(
                |k| [Scalar::from_bytes_reduced(k); 8],
                |ks| fastk1_ct::mul_generator_batch(&ks[..length]),
            )
        },
    },
    // One secret with several points, as in a scan.
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kP batch",
        control: Some(&ECDH),
        measure: |plan| {
            let (mut point, length) = (points(), length());
            let terms = |k: &_| ITEMS.map(|_| (Scalar::from_bytes_reduced(k), point()));
            plan.measure(terms, |terms| fastk1_ct::mul_batch(&terms[..length]))
        },
    },
    // An attacker may send the same points again and again.
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kP batch, repeated",
        control: Some(&ECDH),
        measure: |plan| {
            let (point, length) = (points()(), length());
            plan.measure(
                |k| [(Scalar::from_bytes_reduced(k), point); 8],
                |terms| fastk1_ct::mul_batch(&terms[..length]),
            )
        },
    },
    #[cfg(feature = "ct")]
    Subject {
        krate: "ct",
        name: "kG in lockstep",
        control: Some(&PUBLIC_KEY),
        measure: |plan| {
            plan.measure(|k| [Scalar::from_bytes_reduced(k); 200], |ks| fastk1_ct::mul_generator_batch(ks))
        },
    },
    #[cfg(feature = "keys")]
    Subject {
        krate: "keys",
        name: "public key",
        control: Some(&PUBLIC_KEY),
        measure: |plan| plan.measure(key, |key| key.public_key()),
    },
    #[cfg(feature = "keys")]
    Subject {
        krate: "keys",
        name: "ECDH",
        control: Some(&ECDH),
        measure: |plan| {
            let mut point = points();
            plan.measure(|k| (key(k), point().into()), |(key, other)| key.ecdh_sha256(other))
        },
    },
    #[cfg(feature = "ecdsa")]
    Subject {
        krate: "ecdsa",
        name: "ECDSA signing",
        control: Some(&SIGNING),
        measure: |plan| plan.measure(|k| fastk1_ecdsa::SigningKey::from(key(k)), |key| key.sign(&[7; 32])),
    },
    #[cfg(feature = "ecdsa")]
    Subject {
        krate: "ecdsa",
        name: "ECDSA batch",
        control: Some(&SIGNING),
        measure: |plan| {
            let (options, length) = (fastk1_ecdsa::SignOptions::new(), length());
            plan.measure(
                |k| fastk1_ecdsa::SigningKey::from(key(k)),
                |key| fastk1_ecdsa::sign_batch(&ITEMS.map(|i| (key, [i; 32]))[..length], &options),
            )
        },
    },
    #[cfg(feature = "schnorr")]
    Subject {
        krate: "schnorr",
        name: "Schnorr signing",
        control: Some(&SIGNING),
        measure: |plan| {
            plan.measure(|k| fastk1_schnorr::SigningKey::from(key(k)), |key| key.sign(&[7; 32], &[0; 32]))
        },
    },
    #[cfg(feature = "schnorr")]
    Subject {
        krate: "schnorr",
        name: "Schnorr batch",
        control: Some(&SIGNING),
        measure: |plan| {
            let length = length();
            plan.measure(
                |k| fastk1_schnorr::SigningKey::from(key(k)),
                |key| fastk1_schnorr::sign_batch(&ITEMS.map(|i| (key, [i; 32], &[0; 32]))[..length]),
            )
        },
    },
];

/// Variable-time inversion, which differs from the real one only in how it steps.
pub const PLANTED: Subject = Subject {
    krate: "planted",
    name: "a variable-time inversion",
    control: None,
    measure: |plan| plan.measure(limbs::from_bytes, invert_vartime::<fastk1_surface::base::secrets::Prime>),
};

#[cfg(feature = "ct")]
const PUBLIC_KEY: Subject = Subject {
    krate: "control",
    name: "libsecp256k1's public key",
    control: None,
    measure: |plan| plan.measure(|k| *k, libsecp::PublicKey::create),
};

#[cfg(feature = "ct")]
const ECDH: Subject = Subject {
    krate: "control",
    name: "libsecp256k1's ECDH",
    control: None,
    measure: |plan| {
        let mut point = points();
        let mut other = || libsecp::PublicKey::parse(&point().to_uncompressed()).expect("it is on the curve");
        plan.measure(|k| (*k, other()), |(k, other)| other.ecdh(k))
    },
};

#[cfg(any(feature = "ecdsa", feature = "schnorr"))]
const SIGNING: Subject = Subject {
    krate: "control",
    name: "libsecp256k1's ECDSA signing",
    control: None,
    measure: |plan| plan.measure(|k| *k, |k| libsecp::Signature::sign(k, &[7; 32], None)),
};

/// The numbers of a batch's items.
#[cfg(feature = "ct")]
const ITEMS: [u8; 8] = [1, 2, 3, 4, 5, 6, 7, 8];

/// A batch that fills the lanes, and is too long to be left to single calls.
#[cfg(feature = "ct")]
fn length() -> usize {
    fastk1_base::Backend::batch().lanes().max(4)
}

/// Draws public points. A difference may show for only some, so each call gets its own, whatever its secret.
#[cfg(feature = "ct")]
fn points() -> impl FnMut() -> AffinePoint {
    let mut rng = fastk1_testkit::Rng::new(2);
    let mut point = || fastk1_ct::mul_generator(&Scalar::from_bytes_reduced(&rng.secret())).to_affine();
    let pool = Vec::from_iter((0..1024).map(|_| point().expect("the scalar is not zero")));
    move || *rng.pick(&pool)
}

#[cfg(feature = "keys")]
fn key(bytes: &[u8; 32]) -> fastk1_keys::SecretKey {
    fastk1_keys::SecretKey::from_bytes(bytes).expect("every secret is a key")
}
