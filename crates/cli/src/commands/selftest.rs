//! `fastk1 selftest`.

use crate::failure::Failure;
use fastk1::selftest;

#[derive(clap::Args)]
pub struct Options {
    /// How many cases to run
    #[arg(default_value = "smoke")]
    level: Level,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    /// Each operation, briefly
    Smoke,
    /// 32 times as many
    Ci,
    /// 512 times as many
    Stress,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let level = match options.level {
        Level::Smoke => selftest::Level::Smoke,
        Level::Ci => selftest::Level::Ci,
        Level::Stress => selftest::Level::Stress,
    };
    selftest::run(level).map(|report| report.to_string()).map_err(Failure::SelfTest)
}
