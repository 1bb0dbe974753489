//! The comparisons. On both sides a row starts from parsed values, unless it says otherwise, and ends in the
//! library's own result type.

mod batches;
mod bindings;
mod bip324;
mod block;
mod feed;
#[cfg(feature = "peers")]
mod frost;
mod inputs;
mod limits;
mod musig2;
mod node;
#[cfg(feature = "peers")]
pub mod openssl;
#[cfg(feature = "peers")]
mod packets;
mod patched;
#[cfg(all(feature = "peers", feature = "internals"))]
mod primitives;
#[cfg(feature = "rivals")]
mod rivals;
#[cfg(feature = "peers")]
mod rustcrypto;
mod scan;
#[cfg_attr(not(feature = "chores"), path = "unserved.rs")]
mod served;
mod singles;
pub mod sizes;
#[cfg(feature = "internals")]
mod stages;
#[cfg(feature = "threads")]
mod threads;
#[cfg(feature = "peers")]
mod wallet;
#[cfg(feature = "peers")]
mod zk;

use anyhow::Result;
use fastk1_benches::{Row, Work};

const CONSTANT: bool = true;
const VARIABLE: bool = false;

const fn row(name: &'static str, constant_time: bool, prepare: fn() -> Result<Option<Work>>) -> Row {
    Row { name, peer: "libsecp256k1", constant_time, only_with_all: false, prepare }
}

/// A row that explains the others or checks a limit, and that runs only when asked for.
const fn extra(
    name: &'static str,
    peer: &'static str,
    constant_time: bool,
    prepare: fn() -> Result<Option<Work>>,
) -> Row {
    Row { name, peer, constant_time, only_with_all: true, prepare }
}

/// Every row, in the table's order.
pub const ROWS: &[&[Row]] = &[
    CORE,
    #[cfg(feature = "peers")]
    wallet::ROWS,
    bip324::ROWS,
    #[cfg(feature = "peers")]
    packets::ROWS,
    musig2::ROWS,
    #[cfg(feature = "peers")]
    frost::ROWS,
    #[cfg(feature = "peers")]
    zk::ROWS,
    bindings::ROWS,
    node::ROWS,
    patched::ROWS,
    #[cfg(feature = "peers")]
    rustcrypto::ROWS,
    #[cfg(feature = "peers")]
    openssl::ROWS,
    #[cfg(all(feature = "rivals", target_arch = "x86_64"))]
    rivals::asmcrypto::ROWS,
    #[cfg(feature = "rivals")]
    rivals::blvm::ROWS,
    #[cfg(feature = "rivals")]
    rivals::crrl::ROWS,
    #[cfg(all(feature = "peers", feature = "internals"))]
    primitives::ROWS,
    #[cfg(feature = "internals")]
    stages::ROWS,
    limits::ROWS,
    feed::ROWS,
    #[cfg(feature = "threads")]
    threads::ROWS,
];

const CORE: &[Row] = &[
    row("scan", CONSTANT, scan::public_benchmark),
    row("scan_wallet", CONSTANT, scan::wallet),
    row("block_verify", VARIABLE, block::verify),
    row("block_scan", CONSTANT, block::scan),
    row("schnorr_batch_4096", VARIABLE, || batches::schnorr_all(4096)),
    row("schnorr_batch_64", VARIABLE, || batches::schnorr_all(64)),
    row("ecdsa_batch_4096", VARIABLE, || batches::ecdsa(4096)),
    row("ecdsa_batch_64", VARIABLE, || batches::ecdsa(64)),
    row("recover_batch_4096", VARIABLE, || batches::recover(4096)),
    row("pubkey_batch_4096", CONSTANT, || batches::pubkey(4096)),
    row("ecdsa_sign_batch_4096", CONSTANT, batches::ecdsa_sign),
    row("schnorr_sign_batch_4096", CONSTANT, batches::schnorr_sign),
    row("pubkey", CONSTANT, singles::pubkey),
    row("ecdsa_sign", CONSTANT, singles::ecdsa_sign),
    row("schnorr_sign", CONSTANT, singles::schnorr_sign),
    row("ecdsa_sign_cold", CONSTANT, singles::ecdsa_sign_cold),
    row("schnorr_sign_cold", CONSTANT, singles::schnorr_sign_cold),
    row("ecdsa_verify", VARIABLE, singles::ecdsa_verify),
    row("schnorr_verify", VARIABLE, singles::schnorr_verify),
    row("ecdsa_verify_prepared", VARIABLE, singles::ecdsa_prepared),
    row("schnorr_verify_prepared", VARIABLE, singles::schnorr_prepared),
    row("ecdsa_recover", VARIABLE, singles::ecdsa_recover),
    row("ecdh", CONSTANT, singles::ecdh),
];
