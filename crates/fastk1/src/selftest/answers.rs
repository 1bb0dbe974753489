//! The known answers. `oracle.rs` computes each of them with libsecp256k1, and prints any that differs.
//!
//! The smoke sizes reach each method of a batch: 88 keys are derived in lockstep (IFMA needs the next level), 32
//! signatures are checked as one sum, and an odd size leaves an item outside the vector lanes.

#[cfg(feature = "alloc")]
use super::batch;
use super::{Test, single};

pub const TESTS: &[Test] = &[
    Test {
        operation: "key derivation",
        is_batch: false,
        smoke_cases: 4,
        compute: single::public_key,
        answers: [0xe8546e0837d07a25, 0x7c54ea06d0ddaf22, 0x148480c4e78d1196],
    },
    Test {
        operation: "key parsing",
        is_batch: false,
        smoke_cases: 4,
        compute: single::parse,
        answers: [0x76c29d03f61a0606, 0xb93b8baa8288c700, 0xc0888bd3237f1607],
    },
    Test {
        operation: "ECDH",
        is_batch: false,
        smoke_cases: 2,
        compute: single::ecdh,
        answers: [0xe4d75306819f33f3, 0x877f096600dfdf95, 0xfd4039394cae569c],
    },
    Test {
        operation: "ECDSA",
        is_batch: false,
        smoke_cases: 3,
        compute: single::ecdsa,
        answers: [0x44e0fd8bf005fc25, 0x2849e8a4b37f0340, 0x67396ccbd2ba1bb8],
    },
    Test {
        operation: "Schnorr",
        is_batch: false,
        smoke_cases: 3,
        compute: single::schnorr,
        answers: [0xdb4345981c28c3df, 0x19a0599a59a98f36, 0xe9c1fa84addbf313],
    },
    #[cfg(feature = "alloc")]
    Test {
        operation: "batch key derivation",
        is_batch: true,
        smoke_cases: 89,
        compute: batch::public_key,
        answers: [0xe7a8dc06efb87c02, 0x93a945ecfeeebdd4, 0x1b86010376fc09da],
    },
    #[cfg(feature = "alloc")]
    Test {
        operation: "batch key parsing",
        is_batch: true,
        smoke_cases: 17,
        compute: batch::parse,
        answers: [0xabc4377922ca8b97, 0x16901d2deacb3f8d, 0xe46e1cc5b054856e],
    },
    #[cfg(feature = "alloc")]
    Test {
        operation: "batch ECDSA",
        is_batch: true,
        smoke_cases: 9,
        compute: batch::ecdsa,
        answers: [0x2809b4f55fcd789a, 0xfa22512c9c845506, 0xe5948a36d92817ca],
    },
    #[cfg(feature = "alloc")]
    Test {
        operation: "batch Schnorr",
        is_batch: true,
        smoke_cases: 9,
        compute: batch::schnorr,
        answers: [0x67e8e3175baf5fe6, 0x7a0adb97f76a3824, 0x9dfcc283ddc7ba66],
    },
    #[cfg(feature = "alloc")]
    Test {
        operation: "Schnorr's one verdict for a batch",
        is_batch: true,
        smoke_cases: 32,
        compute: batch::schnorr_all,
        answers: [0x47dc540c94ceb704, 0x47dc540c94ceb704, 0x47dc540c94ceb704],
    },
    #[cfg(all(feature = "alloc", feature = "bip352"))]
    Test {
        operation: "the silent-payment scan",
        is_batch: true,
        smoke_cases: 5,
        compute: batch::scan,
        answers: [0x111dc41f5facb226, 0xe6beaa3ec8eadead, 0x55b7b5b2a4d91fbc],
    },
];
