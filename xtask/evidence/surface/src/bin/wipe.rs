//! Runs every case on every back end. Each finding is a line of `pass` or `fail`, a name and a detail, between
//! tabs. `--stack-table` also lists, on standard error, each case's deepest stack. `--ifma` runs only the back ends with IFMA.

use fastk1_base::Backend;
use fastk1_surface::wipe::verdict::{Measures, judge};
use fastk1_surface::{CRATES, wipe::Recording, wipe::controls};
use std::{env, process::ExitCode};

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
    let only_ifma = env::args().any(|argument| argument == "--ifma");
    for &backend in if only_ifma { &[Backend::Avx512Ifma, Backend::AvxIfma] } else { Backend::ALL } {
        if let Err(absent) = Backend::force(Some(backend)) {
            backends.push(format!("({absent})"));
            continue;
        }
        backends.push(backend.to_string());
        for &(name, case) in &cases {
            match judge(case) {
                Ok(all) => measured.extend(all.into_iter().map(|measures| (name, backend, measures))),
                Err(leak) => leaks.push(format!("{name} on {backend}: {leak}")),
            }
        }
    }
    if !leaks.is_empty() {
        return Err(leaks.join("; "));
    }
    let sum = |part: fn(&Measures) -> usize| measured.iter().map(|row| part(&row.2)).sum::<usize>();
    let once = || measured.iter().filter(|row| row.1 == measured[0].1);
    let summary = format!(
        "no secret in {} blocks ({} KiB) from {} calls and {} dropped values on {}; {controls} deliberate leaks found",
        sum(|measures| measures.blocks),
        sum(|measures| measures.bytes) >> 10,
        once().filter(|row| row.2.stack.is_some()).count(),
        once().filter(|row| row.2.stack.is_none()).count(),
        backends.join(", "),
    );
    Ok((summary, measured))
}

/// The cases have found every stack clean. This holds them to their sizes.
fn stack(measured: &[Measured]) -> Result<String, String> {
    let rows = measured.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    let rows = rows
        .filter_map(|case| Some((case.iter().filter_map(|row| row.2.stack).max()?, case[0].0, case[0].1)));
    for (bytes, name, backend) in rows.clone() {
        if env::args().any(|argument| argument == "--stack-table") {
            eprintln!("{name:<40} {backend:<10} {bytes:>6} bytes");
        }
        let limit =
            if ["ecdsa sign", "schnorr sign"].contains(&name) { SIGNATURE_LIMIT } else { STACK_LIMIT };
        if bytes > limit {
            return Err(format!("{name} on {backend} takes {bytes} bytes, over {limit}"));
        }
    }
    let (bytes, name, backend) = rows.max_by_key(|row| row.0).ok_or("no operation ran")?;
    Ok(format!("no call leaves a word that depends on a secret; at most {bytes} bytes ({name} on {backend})"))
}
