//! Tells whether the tests of GPU kernels have a runtime to run on.

use crate::left_out;
use std::{env, fs, path::Path};

/// Whether an OpenCL runtime is installed. If not, the test is reported as left out, and may simply return.
///
/// This looks for the runtime's registration and does not ask the library under test, so a fault in that library's
/// loading fails a test instead of skipping it.
pub fn is_present() -> bool {
    let is_registered = |folder| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    let is_present = is_registered("/etc/OpenCL/vendors")
        || ["OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"].iter().any(|variable| env::var_os(variable).is_some())
        || Path::new("/System/Library/Frameworks/OpenCL.framework").exists();
    if !is_present {
        left_out::report("an OpenCL runtime", "FASTK1_ABSENT_LOG");
    }
    is_present
}
