//! A run's results, as a table, as JSON and as a picture.

pub mod curves;
mod json;
mod svg;
mod table;

use crate::statistics::Timing;
use std::{env, fs, process::Command};

#[derive(Debug)]
pub struct Report {
    pub cpu: String,
    pub quick: bool,
    pub lines: Vec<Line>,
    /// The rows whose vectors were absent.
    pub left_out: Vec<&'static str>,
}

#[derive(Debug)]
pub struct Line {
    pub name: &'static str,
    pub peer: &'static str,
    pub constant_time: bool,
    pub backend: String,
    pub timing: Timing,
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
    name.as_deref().unwrap_or(env::consts::ARCH).trim().into()
}

#[cfg(test)]
fn example() -> Report {
    let line = |name, peer, backend: &str, constant_time, ns, ratio: f64| {
        let timing =
            Timing { ns, peer_ns: ns * ratio, ratio, quartiles: [ratio - 0.1, ratio + 0.1], pairs: 11 };
        Line { name, peer, constant_time, backend: backend.into(), timing }
    };
    Report {
        cpu: "A \"fast\" <CPU> & more".into(),
        quick: false,
        lines: vec![
            line("scan", "libsecp256k1", "avx2", true, 16_000.0, 3.5),
            line("msm_4096", "k256", "adx", false, 800.0, 0.5),
        ],
        left_out: vec!["block_scan"],
    }
}
