//! Seeded cases against libsecp256k1, k256 and the portable back end. The work is in `xtask/differential`.

use super::check::{Finding, Scope};
use super::program;
use anyhow::Result;

const COVERED: &[&str] = &["field", "scalar", "group", "ct", "keys", "ecdsa", "schnorr", "bip352"];

/// Fixed, so that every run gives the same counts. The program takes any other.
const SEED: &str = "1";

/// One crate runs its share of the 100,000 cases, or of the 10 million.
pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    let command = program::command("run", "fastk1-differential", COVERED, scope);
    let arguments = ["--", "run", SEED, if scope.deep { "100" } else { "1" }];
    command.map_or(Ok(Vec::new()), |mut command| program::findings(command.args(arguments)))
}
