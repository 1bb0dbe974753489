//! `fastk1 sp scan`.

use super::{check_exists, number};
use crate::{failure::Failure, hex, public_key, secret, stdio};
use fastk1_bip352::Scanner;
use fastk1_index::gpu::{Backend, Engine};
use fastk1_index::{Destination, Error, Index, Notice, Scan};
use std::io::{self, IsTerminal};
use std::{num::NonZeroUsize, path::PathBuf};

/// Where progress goes to a log, one report in this many is kept.
const LOGGED: u64 = 10;

/// The bad rows that get a line each. The last message counts them all.
const SHOWN: u64 = 100;

#[derive(clap::Args)]
pub struct Options {
    /// A folder, a Parquet file (Frigate's table too) or a CSV file
    #[arg(long, value_name = "INDEX")]
    index: PathBuf,
    /// The wallet's public spend key
    #[arg(long, value_name = "HEX", value_parser = hex::bytes)]
    spend_pubkey: Box<[u8]>,
    /// A label that the wallet has handed out; repeat for several. Change, label 0, is always tried
    #[arg(long, value_name = "M", value_parser = number::<u32>)]
    label: Vec<u32>,
    /// Leave out the blocks below this height
    #[arg(long, value_name = "H", value_parser = number::<u32>)]
    from_height: Option<u32>,
    /// Succeed even if the index lacks blocks
    #[arg(long)]
    allow_gaps: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    /// Where to scan: cpu, cuda, opencl, hip, or auto (a GPU if there is one, else the CPU)
    #[arg(long, value_name = "NAME", default_value = "cpu", value_parser = backend)]
    backend: Backend,
    /// Write the payments to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace what the --out file holds
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Resume from this file, and keep it up to date. It needs a regular file for --out
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    secret: secret::Source,
}

/// The engine's own error would quote the text.
fn backend(text: &str) -> Result<Backend, String> {
    let names = || Vec::from_iter(Backend::ALL.iter().map(|backend| backend.name())).join(", ");
    text.parse().map_err(|_| format!("it must be one of: {}", names()))
}

pub fn run(options: &Options) -> Result<(), Failure> {
    check_exists("what --index names", &options.index)?;
    if options.state.is_some() && options.out.is_none() {
        return Err(Failure::error(
            "--state needs a regular file for --out, as a pipe's reader that dies would lose lines for good",
        ));
    }
    let spend_key = public_key::full(&options.spend_pubkey)?;
    let scanner =
        Scanner::new(options.secret.read_key()?, spend_key).with_labels(options.label.iter().copied());
    let index = Index::open(&options.index).map_err(Failure::error)?;
    let engine = Engine::open(options.backend).map_err(Failure::error)?;
    for error in engine.passed_over() {
        stdio::tell(&format!("warning: a GPU is left unused: {error}\n"));
    }

    let mut scan = Scan::new(&scanner).engine(&engine).json(options.json);
    scan = scan.overwrite(options.overwrite).allow_gaps(options.allow_gaps);
    scan = options.from_height.into_iter().fold(scan, Scan::from_height);
    scan = options.threads.into_iter().fold(scan, Scan::threads);
    scan = options.state.iter().fold(scan, Scan::state);
    let mut stdout = io::stdout();
    let destination = options.out.as_deref().map_or(Destination::Stream(&mut stdout), Destination::File);

    // On a terminal the progress keeps to one line, which the next words cover.
    let (is_terminal, mut reports, mut faults) = (io::stderr().is_terminal(), 0, 0);
    let clear = if is_terminal { "\x1b[K" } else { "" };
    let outcome = scan.run(&index, destination, |notice| match notice {
        Notice::Progress(_) if is_terminal => stdio::tell(&format!("{clear}{notice}\r")),
        Notice::Progress(_) => {
            if reports % LOGGED == 0 {
                stdio::tell(&format!("{notice}\n"));
            }
            reports += 1;
        }
        Notice::Fault(_) => {
            faults += 1;
            if faults <= SHOWN {
                stdio::tell(&format!("{clear}{notice}\n"));
            }
        }
        _ => stdio::tell(&format!("{clear}{notice}\n")),
    });
    stdio::tell(clear);
    if faults > SHOWN {
        stdio::tell(&format!("bad rows or files not shown: {}\n", faults - SHOWN));
    }
    if let Err(error @ Error::Gaps(summary)) = &outcome {
        stdio::tell(&format!("{summary}\n"));
        return Err(Failure::error(format!("{error}; mend the index, or give --allow-gaps")));
    }
    stdio::tell(&format!("{}\n", outcome.map_err(Failure::error)?));
    Ok(())
}
