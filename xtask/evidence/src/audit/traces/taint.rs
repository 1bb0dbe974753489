//! Follows the secrets' taint through emulated code. The models are in `xtask/evidence/shadow`.

use super::compare::{self, Operation};
use super::disassembly::Disassembly;
use super::native::Program;
use super::unicorn::{Cpu, Observer};
use crate::audit::check::Scope;
use anyhow::{Context, Result, ensure};
use fastk1_shadow::Fault;
use fastk1_shadow::emulated::{Follower, Model};
use std::{ffi::c_int, path::Path};

/// Asks the runner for NEON, when it is added to an operation's number.
pub const NEON: u32 = 1 << 16;

/// These crates have batches on secrets, so a run on NEON in which nothing multiplies there has missed them.
const WITH_BATCHES: [&str; 6] = ["ct", "keys", "ecdsa", "schnorr", "bip352", "zk"];

struct Watcher {
    follower: Follower,
    cpu: &'static Cpu,
    /// The addresses of the instructions of which one must run, until one has.
    awaited: Vec<u64>,
}

impl Observer for Watcher {
    fn block(&mut self, address: u64, size: u32) {
        let block = address..address + u64::from(size);
        if self
            .awaited
            .get(self.awaited.partition_point(|&it| it < address))
            .is_some_and(|it| block.contains(it))
        {
            self.awaited.clear();
        }
        self.follower.block(block);
    }

    fn access(&mut self, address: u64, size: usize) {
        self.follower.access(address, size);
    }

    fn instruction(&mut self, address: u64, register: impl Fn(c_int) -> u32) {
        self.follower.values(address, |number| register(self.cpu.register(number)).into());
    }
}

/// The counts, or every fault.
pub fn check(
    scope: &Scope,
    cpu: &'static Cpu,
    model: &Model,
    path: &Path,
    back_end: u32,
    operations: &[&Operation],
) -> Result<String> {
    let disassembly = Disassembly::of(path)?;
    let code = Vec::from_iter(disassembly.instructions());
    let awaited = code.iter().filter(|it| back_end == NEON && it.1.starts_with("umlal\t")).map(|it| it.0);
    let watcher = Watcher { follower: Follower::new(model, &code), cpu, awaited: awaited.collect() };
    let has_products = !watcher.awaited.is_empty();
    let mut program = Program::load(cpu, path, watcher)?;
    program.engine.trace()?;
    program.engine.observer().follower.watched().into_iter().try_for_each(|it| program.engine.watch(it))?;

    let (mut caught, mut faults) = (0, Vec::new());
    for Operation { number, name, is_planted, checksums, .. } in operations {
        if program.call(number + back_end, &compare::first_seed()).with_context(|| name.clone())?
            != checksums[0]
        {
            faults.push(format!("{name} does not give the host's results"));
        }
        match (&program.engine.observer().follower.finish()[..], is_planted) {
            ([(_, Fault::Leak(_)), ..], true) => caught += 1,
            ([], true) => faults.push(format!("{name} was planted and missed")),
            (found, _) => faults.extend(found.iter().map(|&(address, fault)| {
                let text = code.iter().find(|it| it.0 == address).map_or("", |it| it.1).replace('\t', " ");
                format!("{name}: {fault} at {address:#x}, `{text}` in {}", disassembly.function_at(address))
            })),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    let is_idle = back_end == NEON && !(has_products && program.engine.observer().awaited.is_empty());
    ensure!(
        !is_idle || !WITH_BATCHES.iter().any(|folder| scope.includes(folder)),
        "no NEON multiplication ran"
    );
    ensure!(caught > 0, "no planted leak ran");
    let (groups, count) = (operations.len() - caught, program.engine.observer().follower.count);
    Ok(format!(
        "{groups} groups of operations let no secret decide {}: {count} instructions; {caught} planted leaks caught{}",
        model.finds,
        if is_idle { "; none multiplies on NEON" } else { "" }
    ))
}
