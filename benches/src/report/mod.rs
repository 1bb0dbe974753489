//! A run's results, as a table, as JSON and as a picture.

pub mod curves;
mod json;
mod svg;
mod table;

use crate::statistics::{Change, Timing};
use anyhow::{Result, ensure};
use std::{env, fs, process::Command};

#[derive(Debug, Default)]
pub struct Report {
    pub cpu: String,
    pub quick: bool,
    pub outside: bool,
    /// The other commit, as the user named it.
    pub against: Option<String>,
    pub lines: Vec<Line>,
    /// The rows whose vectors were absent.
    pub left_out: Vec<&'static str>,
    /// Nanoseconds from one multiplication to the next, by instruction.
    pub issue_times: Vec<(&'static str, f64)>,
    /// Why no row has a limit.
    pub no_limits: Option<String>,
}

#[derive(Debug)]
pub struct Line {
    pub name: &'static str,
    pub peer: &'static str,
    pub constant_time: bool,
    pub backend: String,
    pub timing: Timing,
    /// The time that an item keeps the busier multiplier.
    pub limit_ns: Option<f64>,
    /// Absent also if the other commit lacks the row.
    pub change: Option<Change>,
}

impl Report {
    /// Fails if a row has fallen, or if none could.
    pub fn verdict(&self) -> Result<()> {
        let Some(commit) = &self.against else { return Ok(()) };
        ensure!(self.lines.iter().any(|line| line.change.is_some()), "no selected row runs on {commit}");
        let fallen = self.names(|line| line.change.as_ref().is_some_and(Change::has_fallen));
        ensure!(fallen.is_empty(), "over 3% slower than {commit}: {}", fallen.join(", "));
        Ok(())
    }

    fn names(&self, wanted: impl Fn(&Line) -> bool) -> Vec<&'static str> {
        self.lines.iter().filter(|line| wanted(line)).map(|line| line.name).collect()
    }
}

/// The CPU's model as Linux, Windows or macOS gives it, or else its architecture.
pub fn cpu_name() -> String {
    let linux = || {
        let info = fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned())
    };
    let macos = || {
        let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    let name = linux().or_else(|| env::var("PROCESSOR_IDENTIFIER").ok()).or_else(macos);
    let name = name.as_deref().unwrap_or(env::consts::ARCH).trim();
    if cfg!(target_family = "wasm") { format!("WebAssembly on {name}") } else { name.into() }
}

#[cfg(test)]
fn example_timing(ns: f64, ratio: f64) -> Timing {
    Timing { ns, peer_ns: ns * ratio, ratio, quartiles: [ratio - 0.1, ratio + 0.1], pairs: 11 }
}

/// The other commit has only the first row.
#[cfg(test)]
fn example_against(gain: f64) -> Report {
    let mut report = Report { against: Some("v1".into()), ..example() };
    let Timing { ns, ratio, .. } = report.lines[0].timing;
    report.lines[0].change =
        Some(Change { earlier: example_timing(ns * gain, ratio / gain), gain: example_timing(ns, gain) });
    report
}

#[cfg(test)]
fn example() -> Report {
    let line = |name, peer, backend: &str, constant_time, ns, ratio: f64| Line {
        name,
        peer,
        constant_time,
        backend: backend.into(),
        timing: example_timing(ns, ratio),
        limit_ns: constant_time.then_some(ns / 2.5),
        change: None,
    };
    Report {
        cpu: "A \"fast\" <CPU> & more".into(),
        lines: vec![
            line("scan", "libsecp256k1", "avx2", true, 16_000.0, 3.5),
            line("msm_4096", "k256", "adx", false, 800.0, 0.5),
        ],
        left_out: vec!["block_scan"],
        issue_times: vec![("mulx", 0.25)],
        ..Report::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_against_a_commit_fails_if_a_row_falls_or_none_is_compared() {
        assert!(example().verdict().is_ok() && example_against(0.98).verdict().is_ok());
        assert_eq!(example_against(0.96).verdict().unwrap_err().to_string(), "over 3% slower than v1: scan");
        let uncompared = Report { against: Some("v1".into()), ..example() };
        assert_eq!(uncompared.verdict().unwrap_err().to_string(), "no selected row runs on v1");
    }
}
