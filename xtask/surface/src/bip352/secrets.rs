//! Scanning with a secret scan key.

use crate::ct::secrets::{LOCKSTEP, SHORT};
use crate::group::secrets::public_point;
use crate::keys::secrets::key;
use crate::probe::{Flow, Operation, Probe};
use alloc::vec;
use fastk1_bip352::Scanner;

/// Every operation on a secret.
pub const ALL: &[Operation] = &[
    Operation { name: "scan of one row", flow: Flow::Fixed, run: |probe| scan(probe, SHORT[0]) },
    Operation { name: "scan of a few rows", flow: Flow::Long, run: |probe| scan(probe, SHORT[1]) },
    Operation { name: "scan in lockstep", flow: Flow::Long, run: |probe| scan(probe, LOCKSTEP) },
];

fn scan(probe: &mut Probe, rows: u8) {
    let scanner = Scanner::new(key(probe, 0), public_point().times_lambda().into());
    keep!(probe: scanner.first_outputs(&vec![public_point().into(); rows.into()]));
}
