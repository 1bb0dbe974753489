//! `cargo xtask codegen`: computes the checked-in tables of multiples of G, so that nobody has to trust them.

pub mod curve;
pub mod layouts;

use crate::workspace;
use anyhow::{Context, Result, ensure};
use curve::Point;
use std::{fs, path::Path};

#[derive(Clone, Copy)]
struct Table {
    path: &'static str,
    compute: fn() -> Vec<u8>,
}

const TABLES: [Table; 6] = [
    Table { path: "crates/group/tables/odd-5.bin", compute: || layouts::odd(&Point::generator(), 5) },
    Table { path: "crates/group/tables/odd-13.bin", compute: || layouts::odd(&Point::generator(), 13) },
    Table {
        path: "crates/ct/tables/windows-3.bin",
        compute: || layouts::windows(&Point::generator(), 256, 3),
    },
    Table {
        path: "crates/ct/tables/windows-6.bin",
        compute: || layouts::windows(&Point::generator(), 256, 6),
    },
    Table { path: "crates/ct/tables/windows-8.bin", compute: || layouts::long_windows(&Point::generator()) },
    Table { path: "crates/ct/tables/dealt-4.bin", compute: || layouts::dealt(&Point::generator(), 8, 4) },
];

#[derive(clap::Args)]
pub struct Options {
    /// Write nothing, and fail if a file differs from what would be written
    #[arg(long)]
    check: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if options.check {
        println!("codegen: all {} tables are right", check_under("")?);
    } else {
        write(workspace::root(), &TABLES)?;
        println!("codegen: wrote {} tables", TABLES.len());
    }
    Ok(())
}

/// Checks the tables whose paths start with `folder`, and counts them.
pub fn check_under(folder: &str) -> Result<usize> {
    let tables = Vec::from_iter(TABLES.into_iter().filter(|table| table.path.starts_with(folder)));
    check(workspace::root(), &tables).map(|()| tables.len())
}

fn write(root: &Path, tables: &[Table]) -> Result<()> {
    tables.iter().try_for_each(|Table { path, compute }| {
        fs::write(root.join(path), compute()).with_context(|| format!("cannot write {path}"))
    })
}

fn check(root: &Path, tables: &[Table]) -> Result<()> {
    let fault = |Table { path, compute }: &Table| match fs::read(root.join(path)) {
        Ok(bytes) => (bytes != compute()).then(|| format!("{path} differs from the computed table")),
        Err(error) => Some(format!("cannot read {path}: {error}")),
    };
    let faults: Vec<_> = tables.iter().filter_map(fault).collect();
    ensure!(faults.is_empty(), "{}\n`cargo xtask codegen` writes the tables again", faults.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_names_a_table_that_is_changed_cut_or_absent() {
        let folder = tempfile::tempdir().unwrap();
        let tables = ["good.bin", "bad.bin"]
            .map(|path| Table { path, compute: || layouts::odd(&Point::generator(), 2) });
        write(folder.path(), &tables).unwrap();
        check(folder.path(), &tables).unwrap();

        let assert_fault = |words: &str| {
            let message = check(folder.path(), &tables).unwrap_err().to_string();
            assert!(message.contains(words) && !message.contains("good.bin"), "{message}");
        };
        let (bad, mut bytes) = (folder.path().join("bad.bin"), layouts::odd(&Point::generator(), 2));
        fs::write(&bad, &bytes[..64]).unwrap();
        assert_fault("bad.bin differs");
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(&bad, bytes).unwrap();
        assert_fault("bad.bin differs");
        fs::remove_file(&bad).unwrap();
        assert_fault("cannot read bad.bin");
    }
}
