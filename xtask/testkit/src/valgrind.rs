//! Tells whether a test can run a program under Valgrind.

use crate::left_out;
use std::process::Command;

/// Whether Valgrind is installed. If not, the test is reported as left out, and may simply return.
pub fn is_present() -> bool {
    let is_present = Command::new("valgrind").arg("--version").output().is_ok();
    if !is_present {
        left_out::report("Valgrind", "FASTK1_ABSENT_LOG");
    }
    is_present
}
