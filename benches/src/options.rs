//! The command line, and the rows that it selects.

use crate::Row;
use anyhow::{Result, ensure};
use fastk1::Backend;
use std::path::{Path, PathBuf};

/// Compares fastk1's speed with its peers', on one thread.
#[derive(clap::Parser, Debug)]
#[command(bin_name = "cargo xtask bench")]
pub struct Options {
    /// Run only the rows whose names contain one of these
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// A filter must be a whole name
    #[arg(long)]
    pub exact: bool,
    /// Take few measurements, for a rough figure
    #[arg(long)]
    pub quick: bool,
    /// Use no network: download neither the block that two rows need, nor any crate
    #[arg(long)]
    pub offline: bool,
    /// Also build the peers other than libsecp256k1, as --all does. Without --against and --outside, so does any
    /// filter or any option below
    #[arg(long)]
    pub peers: bool,
    /// Include the rows that otherwise run only when named in full, and the registry's other fast crates as peers
    #[arg(long)]
    pub all: bool,
    /// Instead of the rows, time batches of 1 to 4,096 items
    #[arg(long, conflicts_with_all = ["filters", "all", "json"])]
    pub sizes: bool,
    /// Force a back end in place of the default dispatch, such as portable64, adx or avx2
    #[arg(long, value_name = "NAME")]
    pub backend: Option<Backend>,
    /// Also time this commit, in turns with the working tree, and fail if a row is over 3% slower than there
    #[arg(long, value_name = "REV", conflicts_with = "sizes", requires = "against_program")]
    pub against: Option<String>,
    /// These rows, as `cargo xtask bench` has built them on that commit. With `-` they are running already, at the
    /// other ends of standard input and output, and the table goes to standard error
    #[arg(long, hide = true, requires = "against")]
    pub against_program: Option<PathBuf>,
    /// Be that program
    #[arg(long, hide = true)]
    pub serve: bool,
    /// Build as a project outside the workspace, with fastk1's default features alone
    #[arg(long, conflicts_with = "backend")]
    pub outside: bool,
    /// Build both sides as WebAssembly, and run them under Node: with simd128, unless the back end is portable32
    #[arg(long)]
    pub wasm: bool,
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Also draw the results as an SVG
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

impl Options {
    pub(crate) fn is_joined(&self) -> bool {
        self.against_program.as_deref() == Some(Path::new("-"))
    }

    pub(crate) fn select<'a>(&self, rows: &'a [Row]) -> Result<Vec<&'a Row>> {
        let eligible = |row: &Row| self.all || !row.only_with_all;
        let matches = |filter: &str, row: &Row| {
            row.name == filter || !self.exact && eligible(row) && row.name.contains(filter)
        };
        for filter in &self.filters {
            ensure!(
                rows.iter().any(|row| matches(filter, row)),
                "no row matches {filter:?}; the rows are: {}",
                Vec::from_iter(rows.iter().map(|row| row.name)).join(", ")
            );
        }
        let wanted = |row: &&Row| match &self.filters[..] {
            [] => eligible(row),
            filters => filters.iter().any(|filter| matches(filter, row)),
        };
        let selected: Vec<_> = rows.iter().filter(wanted).collect();
        ensure!(!selected.is_empty(), "there is no row to run");
        Ok(selected)
    }

    /// Finds a mistyped path now, and not after minutes of measuring.
    pub(crate) fn check_output_folders(&self) -> Result<()> {
        for path in [&self.json, &self.svg].into_iter().flatten() {
            let has_folder = Path::new(".").join(path).parent().is_some_and(Path::is_dir);
            ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
            ensure!(has_folder, "cannot write {}: its folder does not exist", path.display());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    fn options(arguments: &str) -> Options {
        Options::parse_from(["bench"].into_iter().chain(arguments.split_whitespace()))
    }

    fn select(arguments: &str) -> Result<String> {
        let rows =
            [("scan", false), ("block_scan", false), ("slow_scan", true)].map(|(name, only_with_all)| Row {
                name,
                peer: "peer",
                constant_time: true,
                only_with_all,
                prepare: || Ok(None),
            });
        Ok(Vec::from_iter(options(arguments).select(&rows)?.iter().map(|row| row.name)).join(" "))
    }

    #[test]
    fn filters_select_by_part_of_a_name_unless_exact() {
        assert_eq!(select("scan").unwrap(), "scan block_scan");
        assert_eq!(select("block").unwrap(), "block_scan");
        assert_eq!(select("scan --exact").unwrap(), "scan");
    }

    #[test]
    fn a_slow_row_needs_all_or_its_full_name() {
        assert_eq!(select("").unwrap(), "scan block_scan");
        assert_eq!(select("--all").unwrap(), "scan block_scan slow_scan");
        assert_eq!(select("slow_scan").unwrap(), "slow_scan");
    }

    #[test]
    fn a_filter_that_matches_nothing_is_an_error_beside_one_that_does() {
        assert!(select("scan sign").unwrap_err().to_string().starts_with("no row matches \"sign\""));
    }

    #[test]
    fn an_output_needs_an_existing_folder() {
        assert!(options("--json out.json --svg src/out.svg").check_output_folders().is_ok());
        assert!(options("--json nowhere/out.json").check_output_folders().is_err());
        assert!(options("--svg src").check_output_folders().is_err());
    }
}
