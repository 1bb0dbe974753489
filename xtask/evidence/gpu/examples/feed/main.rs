//! Times what a scan does around its arithmetic, for the `feed` rows of `cargo xtask bench`.
//!
//!     printf 'folder 1\nfile 2\n' | feed FASTK1 ROWS [FOLDER]
//!
//! It prints `serving`, and answers each line with the payments that one scan of ROWS rows found, and its rate:
//!
//! | Line | Scans |
//! | --- | --- |
//! | `folder THREADS`, `file THREADS` | An index of that form, through a benchmark device that answers at once |
//! | `command THREADS` | The folder, on the CPU, with the program FASTK1 |
//! | `library 1` | The same rows from memory, on the CPU |
//!
//! Each form is generated when it is first asked for, unless an earlier run left it in the FOLDER.

mod chain;

use anyhow::{Context, Result, bail, ensure};
use base16ct::lower::encode_string as hex;
use chain::{Chain, ROWS_PER_BLOCK};
use fastk1_bip352::{PublicKey, Row, Scanner};
use fastk1_gpu_tools::{BenchmarkDevice, Pace};
use fastk1_index::{Destination, Index, Scan, sample};
use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, io};

/// The library's own batch.
const BATCH: usize = 1024;

struct Bench {
    program: PathBuf,
    folder: PathBuf,
    chain: Chain,
    wallet: Scanner,
    device: BenchmarkDevice,
    /// Each row's tweak and outputs.
    memory: Vec<([u8; 33], Vec<[u8; 32]>)>,
}

impl Bench {
    /// The payments found, and the seconds.
    fn answer(&mut self, request: &str) -> Result<(usize, f64)> {
        let (scanner, threads) = request.split_once(' ').context("give a scanner and its threads")?;
        let threads: NonZeroUsize = threads.parse()?;
        // A folder's commits are as large as `sp index` makes them. Each writes a single file anew, so it gets few.
        let (name, commit) =
            if scanner == "file" { ("index.parquet", 2_000_000) } else { ("index", 250_000) };
        let path = self.folder.join(name);
        if scanner == "library" && self.memory.is_empty() {
            let rows = (0..self.chain.rows).map(|row| self.chain.row(row));
            self.memory
                .extend(rows.map(|it| (it.tweak.to_bytes(), it.coins.iter().map(|it| it.key).collect())));
        } else if scanner != "library" && !path.exists() {
            self.chain.write(&path, commit / ROWS_PER_BLOCK)?;
        }
        let start = Instant::now();
        let found = match (scanner, threads.get()) {
            ("folder" | "file", _) => self.feed(&path, threads)?,
            ("command", _) => self.command(&path, threads)?,
            ("library", 1) => self.library()?,
            _ => bail!("`{request}` is no request"),
        };
        Ok((found, start.elapsed().as_secs_f64()))
    }

    fn feed(&self, path: &Path, threads: NonZeroUsize) -> Result<usize> {
        let scan = Scan::new(&self.wallet).engine(self.device.engine()).threads(threads);
        let summary = scan.run(&Index::open(path)?, Destination::Stream(&mut io::sink()), drop)?;
        ensure!(self.device.take_counts().rows == self.chain.rows, "the device was not given each row once");
        Ok(summary.found() as usize)
    }

    fn command(&self, path: &Path, threads: NonZeroUsize) -> Result<usize> {
        let mut scan = Command::new(&self.program);
        scan.args(["sp", "scan", "--label", "1-2", "--spend-pubkey", &hex(&sample::keys().1.to_bytes())]);
        scan.args(["--threads", &threads.to_string(), "--index"]).arg(path);
        let output = scan.stdin(File::open(self.folder.join("scan-key.hex"))?).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.lines().count())
    }

    fn library(&self) -> Result<usize> {
        let scan = |batch: &[([u8; 33], Vec<[u8; 32]>)]| {
            let tweaks = PublicKey::from_bytes_batch(&Vec::from_iter(batch.iter().map(|(tweak, _)| tweak)));
            let rows =
                tweaks.into_iter().zip(batch).map(|(tweak, (_, outputs))| Ok(Row { tweak: tweak?, outputs }));
            Ok(self.wallet.scan(&rows.collect::<Result<Vec<_>>>()?).len())
        };
        self.memory.chunks(BATCH).map(scan).sum()
    }
}

fn main() -> Result<()> {
    let (arguments, temporary) = (Vec::from_iter(env::args().skip(1)), tempfile::tempdir()?);
    let (program, rows, folder) = match &arguments[..] {
        [program, rows] => (program, rows, temporary.path().to_owned()),
        [program, rows, folder] => (program, rows, folder.into()),
        _ => bail!("usage: feed FASTK1 ROWS [FOLDER]"),
    };
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("scan-key.hex"), hex(&sample::hash("scan", 0)))?;
    let (chain, wallet) = (Chain::new(rows.parse()?), sample::wallet());
    let paying = chain.payments();
    let planted: usize = paying.iter().map(|it| it.paid.len()).sum();
    let device =
        BenchmarkDevice::open(Pace::INSTANT, &Vec::from_iter(paying.iter().map(|it| it.tweak.to_bytes())))?;
    let mut bench = Bench { program: program.into(), folder, chain, wallet, device, memory: Vec::new() };

    println!("serving");
    for request in io::stdin().lines() {
        let (found, seconds) = bench.answer(request?.trim())?;
        ensure!(found == planted, "the scan found {found} payments of {planted}");
        println!("{found} payments, {:.0} rows/s", bench.chain.rows as f64 / seconds);
    }
    Ok(())
}
