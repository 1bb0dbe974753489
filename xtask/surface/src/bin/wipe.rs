//! Runs every case on every back end. Each finding is a line of `pass` or `fail`, a name and a detail, between
//! tabs. `--stack-table` also lists, on standard error, each operation's stack and the secrets left on it.

use fastk1_base::Backend;
use fastk1_surface::wipe::verdict::{Measures, judge};
use fastk1_surface::{CRATES, wipe::Recording, wipe::controls};
use std::{collections::BTreeSet, env, process::ExitCode};

#[global_allocator]
static ALLOCATOR: Recording = Recording;

/// The most stack for any operation. It leaves the caller 32 KiB of a thread of musl's default size.
const STACK_LIMIT: usize = 96 << 10;
/// The most for one plain signature.
const SIGNATURE_LIMIT: usize = 20_000;

fn main() -> ExitCode {
    let findings = match search() {
        Ok((memory, measures)) => vec![("freed memory", Ok(memory)), ("stack", stack(&measures))],
        Err(leak) => vec![("freed memory", Err(leak))],
    };
    for (name, outcome) in &findings {
        match outcome {
            Ok(detail) => println!("pass\t{name}\t{detail}"),
            Err(detail) => println!("fail\t{name}\t{detail}"),
        }
    }
    ExitCode::from(u8::from(findings.iter().any(|finding| finding.1.is_err())))
}

type Measured = (&'static str, Backend, Measures);

fn search() -> Result<(String, Vec<Measured>), String> {
    let cases = Vec::from_iter(CRATES.iter().flat_map(|(_, surface)| surface.wipe).copied());
    if cfg!(debug_assertions) || cases.is_empty() {
        return Err("build with --release and at least one crate's feature".into());
    }
    let controls = controls::run()?;
    let (mut measured, mut leaks, mut backends) = (Vec::new(), Vec::new(), Vec::new());
    for &backend in Backend::ALL {
        if let Err(absent) = Backend::force(Some(backend)) {
            backends.push(format!("({absent})"));
            continue;
        }
        backends.push(backend.to_string());
        for &(name, case) in &cases {
            match judge(case) {
                Ok(measures) => measured.push((name, backend, measures)),
                Err(leak) => leaks.push(format!("{name} on {backend}: {leak}")),
            }
        }
    }
    if !leaks.is_empty() {
        return Err(leaks.join("; "));
    }
    let sum = |part: fn(&Measures) -> usize| measured.iter().map(|row| part(&row.2)).sum::<usize>();
    let values: BTreeSet<_> = measured.iter().filter(|row| row.2.is_value).map(|row| row.0).collect();
    let summary = format!(
        "no secret in {} blocks ({} KiB) from {} operations and {} dropped values on {}; {controls} deliberate \
         leaks found",
        sum(|measures| measures.blocks),
        sum(|measures| measures.bytes) >> 10,
        cases.len() - values.len(),
        values.len(),
        backends.join(", "),
    );
    Ok((summary, measured))
}

/// Signing must leave no secret on the stack. What the other operations leave is reported.
fn stack(measured: &[Measured]) -> Result<String, String> {
    let rows: Vec<_> = measured.iter().filter(|row| !row.2.is_value).collect();
    let mut left = BTreeSet::new();
    for (name, backend, measures) in &rows {
        let words = measures.on_stack.iter().map(|(secret, words)| format!("  {secret}: {words} words"));
        if env::args().any(|argument| argument == "--stack-table") {
            eprintln!("{name:<30} {backend:<10} {:>6} bytes{}", measures.stack, words.collect::<String>());
        }
        if ["ecdsa sign", "schnorr sign"].contains(name) && measures.stack > SIGNATURE_LIMIT {
            return Err(format!(
                "{name} on {backend} takes {} bytes, over {SIGNATURE_LIMIT}",
                measures.stack
            ));
        }
        for (secret, _) in measures.on_stack.iter().filter(|found| found.1 > 0) {
            if name.contains(" sign") {
                return Err(format!("{name} on {backend} leaves the {secret} on the stack"));
            }
            left.insert(*secret);
        }
    }
    let (name, backend, deepest) = rows.iter().max_by_key(|row| row.2.stack).ok_or("no operation ran")?;
    let depth = format!("at most {} bytes ({name} on {backend})", deepest.stack);
    if deepest.stack > STACK_LIMIT {
        return Err(format!("{depth}, over the limit of {STACK_LIMIT}"));
    }
    let left = if left.is_empty() { "nothing found".into() } else { Vec::from_iter(left).join(", ") };
    Ok(format!("{depth}; signing leaves no secret, and other operations leave: {left}"))
}
