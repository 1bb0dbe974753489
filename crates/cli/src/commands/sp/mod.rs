//! `fastk1 sp`. The work is `fastk1-index`'s; these modules only read options and pass on what it says.

mod address;
mod check;
mod index;
mod keys;
mod labels;
mod sample;
mod scan;

use crate::{failure::Failure, stdio};
use fastk1_index::Error;
use std::{fmt::Display, num::NonZeroU32, ops::RangeInclusive, path::Path, str::FromStr, time::Duration};

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a wallet's address, from its mnemonic, master key, sp() descriptor (BIP-392, a draft) or scan key
    Address(address::Options),
    /// Verify every row and file of an index
    Check(check::Options),
    /// Add blocks to a tweak index, from files or from a node; or repair it
    Index(index::Options),
    /// Make a sample index and a wallet that it pays, whose keys are public and not for money
    Sample(sample::Options),
    /// Print a wallet's payments in an index, from its mnemonic, master key, sp() descriptor (BIP-392, a draft) or
    /// scan key
    Scan(scan::Options),
}

pub fn run(options: &Options) -> Result<String, Failure> {
    match &options.command {
        Command::Address(options) => address::run(options),
        Command::Index(options) => index::run(options).map(|()| String::new()),
        Command::Check(options) => check::run(options),
        Command::Sample(options) => sample::run(options),
        Command::Scan(options) => scan::run(options).map(|()| String::new()),
    }
}

fn number<T: FromStr<Err = std::num::ParseIntError>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|error| format!("it must be a whole number in range ({error})"))
}

fn seconds(count: NonZeroU32) -> Duration {
    Duration::from_secs(count.get().into())
}

/// Messages name the files that exist. A name that is no file may be a secret in the wrong place.
fn check_exists(what: &str, path: &Path) -> Result<(), Failure> {
    path.metadata().map(drop).map_err(|error| Failure::error(format!("cannot open {what}: {error}")))
}

/// Adds the command that mends it to a fault in a folder that `sp index` wrote.
fn remedy(index: &Path, error: &Error) -> Failure {
    let is_damage = match error {
        Error::File(path, _) | Error::Row(path, ..) => {
            path.parent() == Some(index)
                && (path.ends_with("_manifest.json") || path.extension().is_some_and(|it| it == "parquet"))
        }
        other => matches!(other, Error::Incomplete(..)),
    };
    let is_ours = ["_manifest.json", "_writer.lock"].iter().any(|name| index.join(name).exists());
    let advice = "\n`fastk1 sp index --repair` mends a folder's own files and its manifest";
    Failure::error(format!("{error}{}", if is_damage && is_ours { advice } else { "" }))
}

fn lacks(gaps: &[RangeInclusive<u32>]) -> Option<String> {
    let gaps = Vec::from_iter(gaps.iter().map(|gap| format!("{} to {}", gap.start(), gap.end())));
    (!gaps.is_empty()).then(|| format!("the index lacks heights {}", gaps.join(", ")))
}

/// Counts bad rows and files, and gives the first of them a line each.
#[derive(Default)]
struct Faults(u64);

impl Faults {
    const SHOWN: u64 = 100;

    fn tell(&mut self, line: impl Display) {
        self.0 += 1;
        if self.0 <= Self::SHOWN {
            stdio::tell(&format!("{line}\n"));
        }
    }

    fn finish(self) {
        if self.0 > Self::SHOWN {
            stdio::tell(&format!("bad rows or files not shown: {}\n", self.0 - Self::SHOWN));
        }
    }
}
