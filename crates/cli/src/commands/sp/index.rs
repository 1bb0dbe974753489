//! `fastk1 sp index`.

use super::{check_exists, lacks, number, remedy, seconds};
use crate::{failure::Failure, stdio};
use fastk1_index::{Change, Error, Layout, Network, Node, Writer, read_block_files};
use std::{num::NonZeroU32, path::PathBuf, thread};

#[derive(clap::Args)]
pub struct Options {
    /// Blocks: `getblock HASH 3` JSON, or raw in binary or hex
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present_any = ["rest", "repair"], conflicts_with = "FromNode")]
    block: Vec<PathBuf>,
    /// The /rest/spenttxouts reply for each raw block, in the same order
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "block", conflicts_with = "FromNode")]
    spent: Vec<PathBuf>,
    /// A folder that grows by appending, or one file whose name ends in .parquet or .csv
    #[arg(long, value_name = "INDEX")]
    out: PathBuf,
    /// Write Frigate's table, which keeps only 8 bytes of each output
    #[arg(long)]
    frigate: bool,
    /// mainnet, testnet, testnet4, signet or regtest [default: the node's, the index's, or mainnet]
    #[arg(long, value_name = "NAME")]
    network: Option<Network>,
    /// First verify a folder, rebuild its manifest and set damaged files aside; then add the blocks that it lacks
    #[arg(long)]
    repair: bool,
    #[command(flatten)]
    node: FromNode,
}

#[derive(clap::Args)]
#[group(requires = "rest")]
#[command(next_help_heading = "From a node")]
struct FromNode {
    /// The node's REST interface: http://HOST:PORT
    #[arg(long, value_name = "URL")]
    rest: Option<String>,
    /// The first height [default: after the index's last, or Taproot's activation]
    #[arg(long, value_name = "H", value_parser = number::<u32>)]
    from_height: Option<u32>,
    /// The last height [default: the node's tip, and status 2 if the node is still syncing]
    #[arg(long, value_name = "H", value_parser = number::<u32>, conflicts_with = "follow")]
    to_height: Option<u32>,
    /// Keep up with the node until killed
    #[arg(long)]
    follow: bool,
    /// With --follow, the wait between looks at the node
    #[arg(long, value_name = "SECONDS", value_parser = number::<NonZeroU32>, default_value = "5")]
    poll: NonZeroU32,
    /// The limit for one request
    #[arg(long, value_name = "SECONDS", value_parser = number::<NonZeroU32>, default_value = "30")]
    timeout: NonZeroU32,
    /// How often a request that fails is sent again
    #[arg(long, value_name = "N", value_parser = number::<u32>, default_value = "5")]
    retries: u32,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let node = &options.node;
    for (option, paths) in [("--block", &options.block), ("--spent", &options.spent)] {
        (1..).zip(paths).try_for_each(|(i, path)| check_exists(&format!("file {i} of {option}"), path))?;
    }
    if node.from_height.zip(node.to_height).is_some_and(|(from, to)| from > to) {
        return Err(Failure::error("--from-height is above --to-height"));
    }
    if node.follow && !Writer::is_folder(&options.out) {
        return Err(Failure::error(
            "--follow needs a folder for --out, as a single file is written anew each time",
        ));
    }
    if options.repair && node.rest.is_none() && options.block.is_empty() {
        check_exists("what --out names", &options.out)?;
    }
    let mut commits = 0;
    let report = |change: Change| {
        if change != Change::default() {
            commits += 1;
            stdio::tell(&format!("{change}\n"));
        }
    };
    let writer = match &node.rest {
        Some(address) => from_node(options, address, report),
        None => from_files(options, report),
    };
    let explain = |error| if options.repair { Failure::error(error) } else { remedy(&options.out, &error) };
    let mut gaps = writer.map_err(explain)?.gaps();
    if commits == 0 {
        stdio::tell(&format!("{}\n", Change::default()));
    }
    gaps.retain(|gap| {
        node.from_height <= Some(*gap.end()) && node.to_height.is_none_or(|to| *gap.start() <= to)
    });
    match lacks(&gaps).filter(|_| options.repair) {
        Some(lacks) => {
            Err(Failure::error(format!("{lacks}; repair it again with a --rest or --block that has them")))
        }
        None => Ok(()),
    }
}

/// Also merges the files of a folder that gets no new block.
fn open(options: &Options, network: Option<Network>, report: impl FnOnce(Change)) -> Result<Writer, Error> {
    let (network, layout) = (options.network.or(network), options.frigate.then_some(Layout::Frigate));
    let mut writer = match options.repair {
        true => Writer::repair(&options.out, network, layout, |step| stdio::tell(&format!("{step}\n")))?,
        false => Writer::open(&options.out, network, layout)?,
    };
    report(writer.add(Vec::new())?);
    Ok(writer)
}

fn from_files(options: &Options, mut report: impl FnMut(Change)) -> Result<Writer, Error> {
    let mut groups = read_block_files(&options.block, &options.spent);
    // Bad input should leave no empty index behind.
    let first = groups.next().transpose()?;
    let mut writer = open(options, None, &mut report)?;
    first.map(Ok).into_iter().chain(groups).try_for_each(|group| writer.add(group?).map(&mut report))?;
    Ok(writer)
}

fn from_node(options: &Options, address: &str, mut report: impl FnMut(Change)) -> Result<Writer, Error> {
    let &FromNode { from_height, to_height, follow, poll, timeout, retries, .. } = &options.node;
    let node = Node::new(address)?.with_timeout(seconds(timeout)).with_retries(retries);
    let mut writer = None;
    let mut update = || {
        let writer = match &mut writer {
            Some(writer) => writer,
            None => writer.insert(open(options, Some(network_of(&node, options.network)?), &mut report)?),
        };
        let first_gap = writer.gaps().first().map(|gap| *gap.start()).filter(|_| options.repair);
        node.update(writer, from_height.or(first_gap), to_height, &mut report)
    };
    loop {
        match update() {
            outcome if !follow => break outcome?,
            // A node that starts or restarts is away for longer than the retries last.
            Err(error) if error.is_transient() => stdio::tell(&format!("warning: {error}\n")),
            outcome => outcome?,
        }
        thread::sleep(seconds(poll));
    }
    Ok(writer.expect("an update has opened it"))
}

fn network_of(node: &Node, asked: Option<Network>) -> Result<Network, Error> {
    let (network, _) = node.chain()?;
    match asked.filter(|&asked| asked != network) {
        Some(asked) => Err(Error::Node(format!("the node is on {network}, not {asked}"))),
        None => Ok(network),
    }
}
