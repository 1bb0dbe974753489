//! The arguments that name a wallet. No message quotes them, since any may be a misplaced secret.

use crate::host::Column;
use fastk1_bip352::{PublicKey, Scanner, SecretKey, frigate};
use zeroize::Zeroizing;

/// A scan key in the wrong byte order is still a key, and finds nothing. So each function takes one format for all of
/// a wallet's keys, and the length of the spend key shows up a caller that has the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Frigate,
    Bip352,
}

fn array<'a, const N: usize>(what: &str, cell: Option<&'a [u8]>) -> Result<&'a [u8; N], String> {
    let bytes = cell.ok_or_else(|| format!("{what} is NULL"))?;
    let hint = if bytes.len() == 2 * N { "; decode hex with from_hex" } else { "" };
    bytes.try_into().map_err(|_| format!("{what} has {} bytes, not {N}{hint}", bytes.len()))
}

fn point(what: &str, cell: Option<&[u8]>, format: Format) -> Result<PublicKey, String> {
    let key = match format {
        Format::Frigate => PublicKey::from_bytes(&frigate::to_sec1(array(what, cell)?)),
        Format::Bip352 => PublicKey::from_bytes(array::<33>(what, cell)?),
    };
    key.map_err(|error| format!("{what}: {error}"))
}

pub fn scanner(scan_key: Option<&[u8]>, spend_key: Option<&[u8]>, format: Format) -> Result<Scanner, String> {
    let mut secret = Zeroizing::new(*array::<32>("scan_key", scan_key)?);
    let formats = match format {
        Format::Frigate => "keys are in Frigate's formats here: little-endian, and x then y",
        Format::Bip352 => "keys are in BIP-352's formats here: big-endian, and compressed",
    };
    if format == Format::Frigate {
        secret.reverse();
    }
    let spend_key = point("spend_key", spend_key, format).map_err(|cause| format!("{cause} ({formats})"))?;
    Ok(Scanner::new(SecretKey::from_bytes(&secret).map_err(|error| format!("scan_key: {error}"))?, spend_key))
}

pub fn label_keys(column: &Column<'_>, row: usize) -> Result<Vec<PublicKey>, String> {
    let (items, span) = column.list(row).ok_or("label_keys is NULL; give [] for none")?;
    span.map(|i| point("an item of label_keys", items.bytes(i), Format::Frigate)).collect()
}

pub fn labels(column: &Column<'_>, row: usize) -> Result<Vec<u32>, String> {
    let (items, span) = column.list(row).ok_or("labels is NULL; give [] for none")?;
    let labels = span.map(|i| items.integer(i)?.try_into().ok()).collect::<Option<_>>();
    labels.ok_or_else(|| "an item of labels is NULL, or is not from 0 to 4294967295".into())
}
