//! The functions of SQL. The scans take `(tweak_key, outputs, scan_key, spend_key, labels [, backend])`.

use crate::host::Type::{BigInt, Blob, Boolean, List, Struct, Varchar};
use crate::host::{Column, Function, Value};
use crate::rows::Rows;
use crate::wallet::{self, Format};
use fastk1_bip352::{Payment, frigate};
use fastk1_ct::internal::with_wiped_stack;
use fastk1_group::internal::on_this_thread;

pub static ALL: [Function; 2] = [
    Function {
        name: c"fastk1_scan",
        parameters: &[Blob, List(&BigInt), Blob, Blob, List(&Blob), Varchar],
        result: Boolean,
        call: |arguments, rows| for_each_wallet(arguments, rows, scan),
    },
    Function {
        name: c"fastk1_payments",
        parameters: &[Blob, List(&Blob), Blob, Blob, List(&BigInt), Varchar],
        result: List(&Struct(&[
            (c"output", Blob),
            (c"label", BigInt),
            (c"tweak", Blob),
            (c"subscript", BigInt),
        ])),
        call: |arguments, rows| for_each_wallet(arguments, rows, payments),
    },
];

/// Gives a value for each of these rows, which have one wallet.
type Scan = fn(&[Column<'_>], &[usize]) -> Result<Vec<Value>, String>;

/// A query nearly always has one wallet, but after a join each row may have its own. No key outlives the call.
fn for_each_wallet(arguments: &[Column<'_>], count: usize, scan: Scan) -> Result<Vec<Value>, String> {
    let (mut rows, mut values) = (Vec::from_iter(0..count), vec![Value::Boolean(false); count]);
    rows.sort_by_key(|&row| arguments[3].bytes(row));
    for rows in rows.chunk_by(|&a, &b| arguments[2..].iter().all(|argument| argument.is_same(a, b))) {
        // DuckDB's threads are the query's share of the cores.
        let found = on_this_thread(|| with_wiped_stack(|| scan(arguments, rows)))?;
        rows.iter().zip(found).for_each(|(&row, value)| values[row] = value);
    }
    Ok(values)
}

fn scan(arguments: &[Column<'_>], rows: &[usize]) -> Result<Vec<Value>, String> {
    let [tweaks, outputs, scan_key, spend_key, labels, ..] = arguments else { unreachable!() };
    let scanner = wallet::scanner(scan_key.bytes(rows[0]), spend_key.bytes(rows[0]), Format::Frigate)?;
    let label_keys = wallet::label_keys(labels, rows[0])?;
    let rows = Rows::read([tweaks, outputs], rows, |items, i| items.integer(i).map(i64::to_be_bytes))?;
    let verdicts = frigate::matches(&scanner, &label_keys, &rows.to_vec());
    Ok(verdicts.into_iter().map(Value::Boolean).collect())
}

fn payments(arguments: &[Column<'_>], rows: &[usize]) -> Result<Vec<Value>, String> {
    let [tweaks, outputs, scan_key, spend_key, labels, ..] = arguments else { unreachable!() };
    let scanner = wallet::scanner(scan_key.bytes(rows[0]), spend_key.bytes(rows[0]), Format::Bip352)?;
    let scanner = scanner.with_labels(wallet::labels(labels, rows[0])?);
    let mut lists = vec![Vec::new(); rows.len()];
    let rows = Rows::read([tweaks, outputs], rows, |items, i| items.bytes(i)?.try_into().ok())?;
    for payment in scanner.scan(&rows.to_vec()) {
        lists[payment.row()].push(fields(&payment));
    }
    Ok(lists.into_iter().map(Value::Many).collect())
}

fn fields(payment: &Payment) -> Value {
    Value::Many(vec![
        Value::bytes(&payment.output_key()),
        Value::BigInt(payment.label().map(i64::from)),
        Value::bytes(payment.tweak()),
        Value::BigInt(Some(payment.output_index() as i64 + 1)),
    ])
}
