//! Silent payments (BIP-352).

use super::boundary::{Failure, Output, Result, array, each, fastk1_gpu_error, guard, one};
use super::engine::{engine_of, fastk1_gpu_engine};
use super::keys::secret_key;
use crate::{CompressedRow, Scanned};
use fastk1_bip352::{PublicKey, Scanner};
use std::ptr::{null_mut, slice_from_raw_parts_mut};
use zeroize::Zeroize;

/// One wallet's scan key, spend key and labels.
pub struct fastk1_gpu_scanner(Scanner);

/// One eligible transaction.
#[repr(C)]
pub struct fastk1_gpu_row {
    /// Every Taproot output's x-only key, back to back: 32 bytes of each, or the first 8 for a scan of prefixes.
    pub outputs: *const u8,
    /// Their number.
    pub output_count: usize,
    /// The sum of the inputs' keys, times the input hash.
    pub tweak: [u8; 33],
}

/// An output that pays the wallet.
#[repr(C)]
pub struct fastk1_gpu_payment {
    /// Its transaction's place among the rows.
    pub row: usize,
    /// Its place in the row.
    pub output_index: usize,
    /// The label that was paid, or -1 for none.
    pub label: i64,
    /// Its x-only key.
    pub output_key: [u8; 32],
    /// What to add to the secret spend key. Keep it private. A scan of prefixes leaves zeros.
    pub tweak: [u8; 32],
}

/// What a scan found. Free it with `fastk1_gpu_found_free`.
#[repr(C)]
pub struct fastk1_gpu_found {
    /// In the order of their rows.
    pub payments: *mut fastk1_gpu_payment,
    /// Their number.
    pub payment_count: usize,
    /// The places of the rows that were not scanned, because their tweak is no point.
    pub bad_rows: *mut usize,
    /// Their number.
    pub bad_row_count: usize,
}

/// Makes a wallet's scanner. A payment to a label that is left out is not found.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_scanner_new(
    scan_key: *const [u8; 32],
    spend_key: *const [u8; 33],
    labels: *const u32,
    label_count: usize,
    scanner: *mut *mut fastk1_gpu_scanner,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let scanner = Output::new("scanner", scanner, 1)?;
            let spend_key = PublicKey::from_bytes(one("spend_key", spend_key)?)
                .map_err(|cause| Failure::invalid("spend_key", cause))?;
            let unlabelled = Scanner::new(secret_key("scan_key", one("scan_key", scan_key)?)?, spend_key);
            scanner.give(fastk1_gpu_scanner(
                unlabelled.with_labels(array("labels", labels, label_count)?.iter().copied()),
            ))
        })
    }
}

/// Wipes and frees a scanner, unless it is null.
///
/// # Safety
///
/// It is null, or came from this library and is not in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_scanner_free(scanner: *mut fastk1_gpu_scanner) {
    // SAFETY: the caller's contract.
    unsafe { fastk1_boundary::free(scanner) }
}

/// # Safety
///
/// The contract of the `c_abi` module holds.
unsafe fn rows<'a, const N: usize>(
    items: *const fastk1_gpu_row,
    count: usize,
) -> Result<Vec<CompressedRow<'a, N>>> {
    // SAFETY: the caller's contract.
    unsafe {
        each(items, count, |row| {
            Ok(CompressedRow {
                tweak: row.tweak,
                outputs: array("outputs", row.outputs.cast(), row.output_count)?,
            })
        })
    }
}

fn export<T>(scanned: &Scanned<T>, convert: impl Fn(&T) -> fastk1_gpu_payment) -> fastk1_gpu_found {
    let payments = Box::into_raw(Box::from_iter(scanned.found.iter().map(convert)));
    let bad_rows = Box::into_raw(Box::from_iter(scanned.bad_tweaks.iter().map(|&(row, _)| row)));
    fastk1_gpu_found {
        payments: payments.cast(),
        payment_count: payments.len(),
        bad_rows: bad_rows.cast(),
        bad_row_count: bad_rows.len(),
    }
}

/// Finds the wallet's payments.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_scan(
    engine: *const fastk1_gpu_engine,
    scanner: *const fastk1_gpu_scanner,
    items: *const fastk1_gpu_row,
    count: usize,
    found: *mut fastk1_gpu_found,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let found = Output::new("found", found, 1)?;
            let scanned =
                engine_of(engine)?.scan_compressed(&one("scanner", scanner)?.0, &rows(items, count)?)?;
            found.fill([export(&scanned, |payment| fastk1_gpu_payment {
                row: payment.row(),
                output_index: payment.output_index(),
                label: payment.label().map_or(-1, i64::from),
                output_key: payment.output_key(),
                tweak: *payment.tweak(),
            })])
        })
    }
}

/// Finds candidates by the first 8 bytes of each output. **A sender can forge those**, so fetch the transaction and scan
/// its whole outputs before counting the money.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_scan_prefixes(
    engine: *const fastk1_gpu_engine,
    scanner: *const fastk1_gpu_scanner,
    items: *const fastk1_gpu_row,
    count: usize,
    found: *mut fastk1_gpu_found,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let found = Output::new("found", found, 1)?;
            let scanned = engine_of(engine)?
                .scan_prefixes_compressed(&one("scanner", scanner)?.0, &rows(items, count)?)?;
            found.fill([export(&scanned, |candidate| fastk1_gpu_payment {
                row: candidate.row(),
                output_index: candidate.output_index(),
                label: candidate.label().map_or(-1, i64::from),
                output_key: candidate.expected_key(),
                tweak: [0; 32],
            })])
        })
    }
}

/// Wipes and frees what a scan found, and leaves it empty. It may be null, or all zeros.
///
/// # Safety
///
/// It is null, or came from this library and is not in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_found_free(found: *mut fastk1_gpu_found) {
    // SAFETY: the caller's contract: the lists are the boxes that `export` made.
    unsafe {
        let Some(found) = found.as_mut().filter(|found| !found.payments.is_null()) else { return };
        let empty = fastk1_gpu_found {
            payments: null_mut(),
            payment_count: 0,
            bad_rows: null_mut(),
            bad_row_count: 0,
        };
        let found = std::mem::replace(found, empty);
        drop(Box::from_raw(slice_from_raw_parts_mut(found.bad_rows, found.bad_row_count)));
        for payment in &mut Box::from_raw(slice_from_raw_parts_mut(found.payments, found.payment_count)) {
            payment.tweak.zeroize();
        }
    }
}
