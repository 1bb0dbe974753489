//! The comparisons. On both sides a row starts from parsed values, unless it says otherwise, and ends in the
//! library's own result type.

mod batches;
#[cfg(feature = "bip324")]
mod bip324;
mod block;
mod inputs;
#[cfg(feature = "multisig")]
mod multisig;
mod scan;
mod singles;
#[cfg(feature = "wallet")]
mod wallet;
#[cfg(feature = "zk")]
mod zk;

use anyhow::Result;
use fastk1_benches::{Row, Work};

const CONSTANT: bool = true;
const VARIABLE: bool = false;

const fn row(name: &'static str, constant_time: bool, prepare: fn() -> Result<Option<Work>>) -> Row {
    Row { name, peer: "libsecp256k1", constant_time, only_with_all: false, prepare }
}

/// A row at the small end of a batch call, where it must not lose to single calls.
const fn small(name: &'static str, constant_time: bool, prepare: fn() -> Result<Option<Work>>) -> Row {
    Row { only_with_all: true, ..row(name, constant_time, prepare) }
}

/// Every row, in the table's order.
pub const ROWS: &[&[Row]] = &[
    CORE,
    #[cfg(feature = "wallet")]
    wallet::ROWS,
    #[cfg(feature = "bip324")]
    bip324::ROWS,
    #[cfg(feature = "multisig")]
    multisig::ROWS,
    #[cfg(feature = "zk")]
    zk::ROWS,
];

const CORE: &[Row] = &[
    row("scan", CONSTANT, scan::public_benchmark),
    row("block_verify", VARIABLE, block::verify),
    row("block_scan", CONSTANT, block::scan),
    row("schnorr_batch_4096", VARIABLE, || batches::schnorr_all(4096)),
    row("schnorr_batch_64", VARIABLE, || batches::schnorr_all(64)),
    small("schnorr_batch_4", VARIABLE, || batches::schnorr_all(4)),
    small("schnorr_batch_1", VARIABLE, || batches::schnorr_all(1)),
    row("ecdsa_batch_4096", VARIABLE, || batches::ecdsa(4096)),
    row("ecdsa_batch_64", VARIABLE, || batches::ecdsa(64)),
    small("ecdsa_batch_4", VARIABLE, || batches::ecdsa(4)),
    small("ecdsa_batch_1", VARIABLE, || batches::ecdsa(1)),
    row("recover_batch_4096", VARIABLE, || batches::recover(4096)),
    small("recover_batch_4", VARIABLE, || batches::recover(4)),
    small("recover_batch_1", VARIABLE, || batches::recover(1)),
    row("pubkey_batch_4096", CONSTANT, || batches::pubkey(4096)),
    small("pubkey_batch_4", CONSTANT, || batches::pubkey(4)),
    small("pubkey_batch_1", CONSTANT, || batches::pubkey(1)),
    row("pubkey", CONSTANT, singles::pubkey),
    row("ecdsa_sign", CONSTANT, singles::ecdsa_sign),
    row("schnorr_sign", CONSTANT, singles::schnorr_sign),
    row("ecdsa_verify", VARIABLE, singles::ecdsa_verify),
    row("schnorr_verify", VARIABLE, singles::schnorr_verify),
    row("ecdsa_recover", VARIABLE, singles::ecdsa_recover),
    row("ecdh", CONSTANT, singles::ecdh),
    Row { peer: "k256", ..row("msm_4096", VARIABLE, || batches::multi_mul(4096)) },
];
