//! `fastk1 sp scan`.

use super::{Faults, check_exists, keys, labels, number, remedy, seconds};
use crate::{failure::Failure, stdio};
use fastk1_bip32::backend::trim;
use fastk1_bip352::{Address, Scanner};
use fastk1_index::gpu::{Backend, Engine};
use fastk1_index::{Destination, Error, Index, Network, Notice, Scan, Summary};
use std::io::{self, IsTerminal};
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};
use std::{path::PathBuf, thread};

/// Where progress goes to a log, one report in this many is kept.
const LOGGED: u64 = 10;

/// How often a follower that gets no new block says so.
const REMINDER: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Options {
    /// A folder, a Parquet file (Frigate's table too) or a CSV file
    #[arg(long, value_name = "INDEX")]
    index: PathBuf,
    #[command(flatten)]
    keys: keys::Options,
    /// The wallet's address WITHOUT a label, which gives the spend key and checks the scan key
    #[arg(long, value_parser = address, conflicts_with = "spend_pubkey")]
    address: Option<Address>,
    /// mainnet, testnet, testnet4, signet or regtest [default: that of the index, or else of --address]
    #[arg(long, value_name = "NAME")]
    network: Option<Network>,
    /// A label that the wallet has handed out; several may be 1,5 or 1-5000. Change, label 0, is always tried
    #[arg(long, value_name = "M", value_parser = labels::range, value_delimiter = ',')]
    label: Vec<RangeInclusive<u32>>,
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
    /// Keep up with the index until killed
    #[arg(long)]
    follow: bool,
    /// With --follow, the wait between looks at the index
    #[arg(long, value_name = "SECONDS", value_parser = number::<NonZeroU32>, default_value = "1")]
    poll: NonZeroU32,
}

/// The engine's own error would quote the text.
fn backend(text: &str) -> Result<Backend, String> {
    let names = || Vec::from_iter(Backend::ALL.iter().map(|backend| backend.name())).join(", ");
    text.parse().map_err(|_| format!("it must be one of: {}", names()))
}

fn address(text: &str) -> Result<Address, String> {
    trim(text).parse().map_err(|error: fastk1_bip352::AddressError| error.to_string())
}

/// The wallet's scanner, unless something shows that it would find nothing.
fn scanner(options: &Options, index: &Index) -> Result<Scanner, Failure> {
    if let Some(recorded) =
        index.network().filter(|&recorded| options.network.is_some_and(|it| it != recorded))
    {
        return Err(Failure::error(format!("--network is not that of the index, {recorded}")));
    }
    let (network, labels) = (options.network.or(index.network()), labels::list(&options.label)?);
    let of_address = options.address.map(|address| address.network());
    if let Some(network) = network.filter(|&network| options.address.is_some_and(|it| !it.is_for(network))) {
        return Err(Failure::error(format!("--address is for another network than {network}")));
    }
    let (scan_key, spend_key) = options.keys.read(network.or(of_address))?;
    if let Some(address) = options.address {
        if address.scan_key() != scan_key.public_key() {
            return Err(Failure::error("the scan key does not belong to --address"));
        }
        if spend_key.is_some_and(|spend_key| spend_key != address.spend_key()) {
            return Err(Failure::error(
                "--address has a label, or is another wallet's; give the one without a label",
            ));
        }
    }
    let spend_key = spend_key.or(options.address.map(|address| address.spend_key()));
    let spend_key = spend_key.ok_or_else(|| keys::no_spend_key("--address or --spend-pubkey"))?;
    Ok(Scanner::new(scan_key, spend_key).with_labels(labels))
}

pub fn run(options: &Options) -> Result<(), Failure> {
    check_exists("what --index names", &options.index)?;
    if options.state.is_some() && options.out.is_none() {
        return Err(Failure::error(
            "--state needs a regular file for --out, as a pipe's reader that dies would lose lines for good",
        ));
    }
    let index = Index::open(&options.index).map_err(|error| remedy(&options.index, &error))?;
    let scanner = scanner(options, &index)?;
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
    let (is_terminal, mut reports, mut faults) = (io::stderr().is_terminal(), 0, Faults::default());
    let clear = if is_terminal { "\x1b[K" } else { "" };
    let notify = |notice: Notice| match notice {
        Notice::Progress(_) if is_terminal => stdio::tell(&format!("{clear}{notice}\r")),
        Notice::Progress(_) => {
            if reports % LOGGED == 0 {
                stdio::tell(&format!("{notice}\n"));
            }
            reports += 1;
        }
        Notice::Fault(_) => faults.tell(format_args!("{clear}{notice}")),
        _ => stdio::tell(&format!("{clear}{notice}\n")),
    };
    let outcome = if options.follow {
        // A snapshot that is held keeps the files that merges retire.
        drop(index);
        scan.follow(&options.index, destination, notify, waiter(seconds(options.poll)))
    } else {
        scan.run(&index, destination, notify).map(|summary| stdio::tell(&format!("{clear}{summary}\n")))
    };
    stdio::tell(clear);
    faults.finish();
    if let Err(error @ Error::Gaps(summary)) = &outcome {
        stdio::tell(&format!("{summary}\n"));
        return Err(Failure::error(format!("{error}; mend the index, or give --allow-gaps")));
    }
    outcome.map_err(|error| remedy(&options.index, &error))
}

/// Sleeps between a follower's looks. Silence would not tell a quiet chain from an indexer that has died.
fn waiter(poll: Duration) -> impl FnMut(&Summary) -> ControlFlow<()> {
    let (mut known, mut since, mut due) = (None, Instant::now(), REMINDER);
    move |summary| {
        if summary.tip() != known {
            (known, since, due) = (summary.tip(), Instant::now(), REMINDER);
        } else if since.elapsed() >= due {
            let tip = known.map_or("the index is empty".into(), |tip| tip.to_string());
            stdio::tell(&format!("no new block for {} minutes; {tip}\n", since.elapsed().as_secs() / 60));
            due = since.elapsed() + REMINDER;
        }
        thread::sleep(poll);
        ControlFlow::Continue(())
    }
}
