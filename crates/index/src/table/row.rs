//! A row from the typed cells of a table's columns, in Parquet or Arrow.

use crate::Layout;
use crate::entry::{Entry, List, Outputs, Sec1};
use crate::hex::Hex;
use fastk1_bip352::frigate;

/// The first four are required.
const COLUMNS: [&str; 6] = ["txid", "height", "tweak_key", "outputs", "vouts", "amounts"];

/// A value that is not null.
pub trait Cell {
    /// Its bytes, if it is binary.
    fn bytes(&self) -> Option<&[u8]>;
    /// Its number, if it is an integer that fits.
    fn integer<T: TryFrom<i64>>(&self) -> Option<T>;
}

/// The place of each column that is read, among those with these names. The fourth holds the outputs.
pub fn find_columns(names: &[&str]) -> Result<Vec<usize>, String> {
    let find = |wanted: &&str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    let mut indices = Vec::from_iter(COLUMNS.iter().map_while(find));
    match indices.len() {
        count @ 0..=3 => return Err(format!("it has no column {}", COLUMNS[count])),
        5 => indices.truncate(4),
        _ => {}
    }
    Ok(indices)
}

/// The columns are those of [`find_columns`]. `cell` gives the row's values in one of them, or `None` for a null,
/// an empty list, or a list with a null.
pub fn read_row<'a, Column, Value: Cell + 'a>(
    layout: Layout,
    columns: &'a [Column],
    cell: impl Fn(&'a Column) -> Option<&'a [Value]>,
) -> Result<Entry, String> {
    let list = |i: usize| cell(&columns[i]).ok_or_else(|| format!("{} is null or empty", COLUMNS[i]));
    let one = |i| list(i).map(|values| values.first().filter(|_| values.len() == 1));
    fn array<const N: usize>(value: &impl Cell) -> Option<[u8; N]> {
        value.bytes()?.try_into().ok()
    }

    let txid = Hex(one(0)?.and_then(array).ok_or("txid is not 32 bytes")?);
    let height = one(1)?.and_then(Value::integer).ok_or("height is not an integer from 0 to 2^32 − 1")?;
    let tweak = one(2)?.and_then(|value| {
        let uncompressed = || array(value).map(|point| frigate::to_sec1(&point)).or_else(|| array(value));
        array(value).map(Sec1::Compressed).or_else(|| uncompressed().map(Sec1::Uncompressed))
    });
    let outputs = list(3)?.iter();
    let outputs = match layout {
        Layout::Full => outputs.map(array).collect::<Option<_>>().map(Outputs::Keys),
        Layout::Frigate => {
            outputs.map(|it| it.integer().map(i64::to_be_bytes)).collect::<Option<_>>().map(Outputs::Prefixes)
        }
    };
    let outputs = outputs.ok_or("an output is neither 32 bytes nor a 64-bit prefix")?;
    let mut coins = List::new();
    if columns.len() == COLUMNS.len() {
        let (vouts, amounts) = (list(4)?, list(5)?);
        coins.extend(
            vouts.iter().zip(amounts).map_while(|(vout, amount)| vout.integer().zip(amount.integer())),
        );
        if [vouts.len(), amounts.len(), coins.len()] != [outputs.count(); 3] {
            return Err("vouts and amounts do not hold one number, from 0 up, for each output".into());
        }
    }
    Ok(Entry { txid, height, tweak: tweak.ok_or("tweak_key is not 33, 64 or 65 bytes")?, outputs, coins })
}
