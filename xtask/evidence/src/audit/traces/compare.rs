//! Runs each operation on several seeds, and compares the traces with each other and the results with the host's.

use crate::{audit::check::Scope, process};
use anyhow::{Context, Result, bail, ensure};
use std::{collections::BTreeSet, path::Path, process::Command};

/// The secrets, in hex. Carries and exceptional additions occur at the edges, which random seeds never reach.
const SEEDS: &[&str] = &[
    "8f3b1c6a5d27e49001b7c3f2a96d58e4472c0b9fd1e6a3357c88f04b2e19d6a7",
    "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364140", // n − 1
    "0000000000000000000000000000000000000000000000000000000000000001",
    "0000000000000000000000000000000000000000000000000000000000000000",
    "000000000000000000000000000000000000000000000000000000000000000c",
    "00000000000000000000000000000000ffffffffffffffffffffffffffffffff",
    "5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72", // λ
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
];

/// How many of the seeds a long operation gets.
const SEEDS_IF_LONG: usize = 2;

/// Any other operation gets this many, and then as many more as fit in `BUDGET` events: some seconds' work.
const FEWEST_SEEDS: usize = 3;
const BUDGET: u64 = 30_000_000;

pub type Seed = [u8; 32];

/// An operation of `xtask/evidence/surface`, as the host's runner lists it.
pub struct Operation {
    pub number: u32,
    pub name: String,
    pub is_planted: bool,
    pub flow: String,
    /// One for each seed that it is to run on. An operation that public results steer has just one.
    pub checksums: Vec<u32>,
}

/// What one call did.
pub struct Run {
    pub checksum: u32,
    /// A hash of its path and of every address that it touched.
    pub trace: u64,
    /// How many jumps and accesses went into the hash.
    pub events: u64,
}

/// An emulator with the runner loaded.
pub trait Machine {
    /// Calls an operation once for each seed.
    fn run(&mut self, operation: u32, seeds: &[Seed]) -> Result<Vec<Run>>;

    /// Where the traces of two seeds part.
    fn locate(&mut self, operation: u32, seeds: [Seed; 2]) -> Result<String>;

    /// What the code that has run relies on, beyond its path and addresses.
    fn remarks(&mut self) -> String;
}

/// The operations in scope, and the leaks that are listed as `planted`.
pub fn list(host_runner: &Path, scope: &Scope, planted: &str) -> Result<Vec<Operation>> {
    let listing = String::from_utf8(process::output(Command::new(host_runner).args(SEEDS))?)?;
    let mut operations = Vec::new();
    for (number, line) in (0..).zip(listing.lines()) {
        let [krate, flow, name, ref checksums @ ..] = Vec::from_iter(line.split('\t'))[..] else {
            bail!("the runner printed `{line}`");
        };
        let seeds = match flow {
            "Fixed" => SEEDS.len(),
            "Long" => SEEDS_IF_LONG,
            "Steered" => 1,
            _ => bail!("the runner printed `{line}`"),
        };
        let checksums = checksums[..seeds].iter().map(|sum| sum.parse()).collect::<Result<_, _>>()?;
        let is_planted = krate == planted;
        if is_planted || scope.includes(krate) && !krate.starts_with("planted") {
            operations.push(Operation {
                number,
                name: name.into(),
                is_planted,
                flow: flow.into(),
                checksums,
            });
        }
    }
    Ok(operations)
}

/// The seed of each operation's first checksum.
pub fn first_seed() -> Seed {
    seed(SEEDS[0])
}

fn seed(hex: &str) -> Seed {
    let bytes = base16ct::mixed::decode_vec(hex).expect("the seeds are hex");
    bytes.try_into().expect("they have the right length")
}

/// The counts, or every fault.
pub fn all(machine: &mut dyn Machine, operations: &[Operation], too_slow: &[&str]) -> Result<String> {
    let seeds = Vec::from_iter(SEEDS.iter().map(|hex| seed(hex)));
    let (mut compared, mut caught, mut calls, mut events, mut faults) = (0, 0, 0, 0, Vec::new());
    let mut seed_counts = BTreeSet::new();
    let (chosen, left_out): (Vec<_>, Vec<_>) =
        operations.iter().partition(|operation| !too_slow.contains(&operation.flow.as_str()));
    for Operation { number, name, is_planted, checksums, .. } in chosen {
        let runs =
            within_budget(machine, *number, &seeds[..checksums.len()]).with_context(|| name.clone())?;
        if !runs.iter().map(|run| &run.checksum).eq(&checksums[..runs.len()]) {
            faults.push(format!("{name} does not give the host's results"));
        }
        match (runs.iter().position(|run| run.trace != runs[0].trace), is_planted) {
            (Some(_), true) => caught += 1,
            (None, true) => faults.push(format!("{name} was planted and missed")),
            (Some(other), false) => {
                let place = machine.locate(*number, [seeds[0], seeds[other]])?;
                faults.push(format!("{name} leaks for seed {other}, {place}"));
            }
            (None, false) if runs.len() == 1 => {}
            (None, false) => {
                compared += 1;
                seed_counts.insert(runs.len());
            }
        }
        calls += runs.len();
        events += runs.iter().map(|run| run.events).sum::<u64>();
    }
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    ensure!(caught > 0, "no planted leak ran");
    let (fewest, most) = seed_counts.first().zip(seed_counts.last()).context("no operation ran")?;
    let seeds = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    let left_out = match left_out.len() {
        0 => String::new(),
        count => format!("; LIMIT: {count} groups, batches among them, take too long to emulate"),
    };
    Ok(format!(
        "{compared} groups of operations have one trace for {seeds} seeds ({events} events); {calls} results \
         are the host's; {caught} planted leaks caught; {}{left_out}",
        machine.remarks(),
    ))
}

fn within_budget(machine: &mut dyn Machine, operation: u32, seeds: &[Seed]) -> Result<Vec<Run>> {
    let (first, rest) = seeds.split_at(seeds.len().min(FEWEST_SEEDS));
    let mut runs = machine.run(operation, first)?;
    // A program's first use of a hash or a cipher also detects the CPU's instructions. A leak shows again.
    if runs.get(1).is_some_and(|second| second.trace != runs[0].trace) {
        runs.splice(..1, machine.run(operation, &first[..1])?);
    }
    let more = ((BUDGET / runs[0].events.max(1)) as usize).saturating_sub(first.len()).min(rest.len());
    if more > 0 {
        runs.extend(machine.run(operation, &rest[..more])?);
    }
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Operation 0 is constant-time, and operation 1 is not. Both give 7.
    struct Mock;

    impl Machine for Mock {
        fn run(&mut self, operation: u32, seeds: &[Seed]) -> Result<Vec<Run>> {
            let run =
                |seed: &Seed| Run { checksum: 7, trace: (operation * u32::from(seed[31])).into(), events: 1 };
            Ok(seeds.iter().map(run).collect())
        }

        fn locate(&mut self, _: u32, _: [Seed; 2]) -> Result<String> {
            Ok("in f".into())
        }

        fn remarks(&mut self) -> String {
            String::new()
        }
    }

    #[test]
    fn a_leak_a_wrong_result_or_a_missed_plant_fails() {
        let operation = |number, is_planted, sum| Operation {
            number,
            name: "x".into(),
            is_planted,
            flow: "Fixed".into(),
            checksums: vec![sum; 2],
        };
        let with =
            |first| all(&mut Mock, &[first, operation(1, true, 7)], &[]).map_err(|error| error.to_string());
        assert!(with(operation(0, false, 7)).is_ok());
        assert_eq!(with(operation(1, false, 7)).unwrap_err(), "x leaks for seed 1, in f");
        assert_eq!(with(operation(0, false, 8)).unwrap_err(), "x does not give the host's results");
        assert_eq!(with(operation(0, true, 7)).unwrap_err(), "x was planted and missed");
    }
}
