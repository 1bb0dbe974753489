//! Chooses the operations and the secrets, and judges their traces.

mod arena;
mod compare;
mod decode;
mod leaks;
mod taint;
mod tracer;

use fastk1_base::Backend;
use fastk1_base::backend::limbs;
use fastk1_shadow::Shadow;
use fastk1_surface::probe::{self, Flow, Operation};
use fastk1_surface::{CRATES, planted};
use std::process::ExitCode;

/// Each operation takes these in order, while its budget lasts. Carries and exceptional additions occur at the edges.
const SECRETS: &[(&str, &str)] = &[
    ("a random secret", "8f3b1c6a5d27e49001b7c3f2a96d58e4472c0b9fd1e6a3357c88f04b2e19d6a7"),
    ("1", "0000000000000000000000000000000000000000000000000000000000000001"),
    ("n − 1", "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364140"),
    ("(n + 1)/2", "7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a1"),
    ("λ", "5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72"),
    ("2^128", "0000000000000000000000000000000100000000000000000000000000000000"),
    ("2", "0000000000000000000000000000000000000000000000000000000000000002"),
    ("(n − 1)/2", "7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0"),
    ("0", "0000000000000000000000000000000000000000000000000000000000000000"),
    ("a sparse secret", "8000000000000000000001000000000000000000000000100000000000000400"),
    ("a second random secret", "3d91c7e20b6f48a5d3127e9c54f0a8b16e2dc94377ab05f8c1e6492d80b35f1c"),
    ("12", "000000000000000000000000000000000000000000000000000000000000000c"),
    ("2^128 − 1", "00000000000000000000000000000000ffffffffffffffffffffffffffffffff"),
    ("λ²", "ac9c52b33fa3cf1f5ad9e3fd77ed9ba4a880b9fc8ec739c2e0cfc810b51283ce"),
    ("2^256 − 1", "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"),
    ("a third random secret", "c45e0a97f3b8216d7a4c9e05b2d1f86319e7a0c45b3f92d86c0e71a4f5293bd8"),
];

/// An operation gets this many secrets, and then as many more as fit in `BUDGET` stops: two seconds' work.
const FEWEST_SECRETS: usize = 3;
const BUDGET: u64 = 600_000;

/// These must reach the 52-bit multiplier. If one did not, its trace would be that of another back end.
const BATCHES_ON_IFMA: &[&str] = &[
    "short batches",
    "lockstep batch",
    "blinded batches",
    "key batches",
    "ECDSA batch signing",
    "Schnorr batch signing",
    "scan of a few rows",
    "scan in lockstep",
];

/// So must these, where [`Backend::single`] says that it is used.
const SINGLES_ON_IFMA: &[&str] =
    &["k·G", "k·P", "blinded multiplications", "key creation", "ECDH", "ECDSA signing", "Schnorr signing"];

#[derive(clap::Parser)]
pub struct Options {
    /// Follow only the operations of this crate, or those with this text in their names
    filters: Vec<String>,
    /// [default: each IFMA back end that this CPU has]
    #[arg(long)]
    backend: Option<Backend>,
    /// Give every operation every secret
    #[arg(long)]
    deep: bool,
    /// Follow the secret's taint through one run, instead of comparing runs
    #[arg(long)]
    taint: bool,
    /// Leave out the operations with this text in their names
    #[arg(long)]
    skip: Option<String>,
    /// Print each operation's counts
    #[arg(long)]
    table: bool,
}

/// What one operation did for each of its secrets.
struct Counts {
    secrets: usize,
    instructions: u64,
    ifma: u64,
}

pub fn run(options: &Options) -> ExitCode {
    let found = Backend::ALL.iter().copied().filter(|&backend| is_ifma(backend) && backend.is_available());
    let backends = options.backend.map_or_else(|| Vec::from_iter(found), |backend| vec![backend]);
    if backends.is_empty() {
        eprintln!("error: this CPU can run no IFMA back end");
        return ExitCode::FAILURE;
    }
    let (mut status, name) = (ExitCode::SUCCESS, if options.taint { "taint" } else { "steps" });
    for backend in backends {
        match check(backend, options) {
            Ok(counts) => println!("pass\t{name}, {backend}\t{counts}"),
            Err(cause) => {
                println!("fail\t{name}, {backend}\t{cause}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn is_ifma(backend: Backend) -> bool {
    backend.to_string().contains("ifma")
}

fn must_reach_ifma(name: &str) -> bool {
    is_ifma(Backend::batch()) && BATCHES_ON_IFMA.contains(&name)
        || is_ifma(Backend::single()) && SINGLES_ON_IFMA.contains(&name)
}

fn check(backend: Backend, options: &Options) -> Result<String, String> {
    Backend::force(Some(backend)).map_err(|error| error.to_string())?;
    let (mut compared, mut faults) = (Vec::new(), Vec::new());
    let examine =
        |operation, budget| if options.taint { follow_taint(operation) } else { compare(operation, budget) };
    for operation @ Operation { name, .. } in chosen(options) {
        match examine(operation, if options.deep { u64::MAX } else { BUDGET }) {
            Ok(Counts { ifma: 0, .. }) if must_reach_ifma(name) => {
                faults.push(format!("{name} ran no `vpmadd52`"));
            }
            Ok(counts @ Counts { secrets, instructions, ifma }) => {
                if options.table {
                    eprintln!("{name:40}{secrets:3} secrets{instructions:10} instructions{ifma:9} vpmadd52");
                }
                compared.push(counts);
            }
            Err(Fault::Leak(cause) | Fault::Broken(cause)) => faults.push(format!("{name}: {cause}")),
        }
    }
    let planted = Vec::from_iter(
        planted::ALL
            .iter()
            .chain(planted::LATE)
            .chain(leaks::all())
            .chain(options.taint.then_some(&planted::DIVISION)),
    );
    for leak @ Operation { name, .. } in &planted {
        match examine(leak, u64::MAX) {
            Ok(_) => faults.push(format!("{name} was planted and missed")),
            Err(Fault::Broken(cause)) => faults.push(format!("{name}: {cause}")),
            Err(Fault::Leak(cause)) if options.table => eprintln!("planted, {name}: {cause}"),
            Err(Fault::Leak(_)) => {}
        }
    }
    if !faults.is_empty() {
        return Err(faults.join("; "));
    }
    let secrets = || compared.iter().map(|counts| counts.secrets);
    let (fewest, most) = secrets().min().zip(secrets().max()).ok_or("the filters match no operation")?;
    let total = |count: fn(&Counts) -> u64| compared.iter().map(count).sum::<u64>();
    let claim = if options.taint {
        "let no secret decide a branch, an address, a mask or a division".into()
    } else {
        format!("have one trace for {fewest} to {most} secrets")
    };
    Ok(format!(
        "{} groups of operations {claim}: {} instructions for each secret, {} \
         of them `vpmadd52`, in {} groups; {} planted leaks caught",
        compared.len(),
        total(|counts| counts.instructions),
        total(|counts| counts.ifma),
        total(|counts| (counts.ifma > 0).into()),
        planted.len(),
    ))
}

/// The operations that the filters name. A trace cannot tell a leak from a branch on a public result.
fn chosen(Options { filters, taint, skip, .. }: &Options) -> impl Iterator<Item = &'static Operation> {
    CRATES.iter().flat_map(move |(krate, surface)| {
        surface.secrets.iter().filter(move |operation| {
            let matches = |filter: &String| filter == krate || operation.name.contains(filter);
            (*taint || operation.flow != Flow::Steered)
                && !skip.as_ref().is_some_and(|text| operation.name.contains(text))
                && (filters.is_empty() || filters.iter().any(matches))
        })
    })
}

enum Fault {
    /// A secret changed the trace, or an instruction ran that could hide such a change.
    Leak(String),
    /// The tracer changed a result, or the taint's model lacks an instruction.
    Broken(String),
}

fn trace(
    operation: &Operation,
    (name, hex): &(&str, &str),
    shadow: Option<Shadow>,
) -> Result<tracer::Trace, Fault> {
    let seed = limbs::to_bytes(&limbs::from_hex(hex));
    // A free run also detects the CPU's instructions, which only a program's first call does.
    let expected = operation.checksum(&seed);
    let (checksum, trace) = tracer::follow(&|| operation.checksum(&probe::secret(seed)), shadow);
    if checksum != expected {
        return Err(Fault::Broken(format!("with {name}, its result is not that of a free run")));
    }
    match trace.refused {
        Some(address) => Err(Fault::Leak(format!("the tracer cannot follow {}", decode::describe(address)))),
        None => Ok(trace),
    }
}

fn follow_taint(operation: &Operation) -> Result<Counts, Fault> {
    let trace = trace(operation, &SECRETS[0], Some(Shadow::default()))?;
    let faults = trace.shadow.expect("it was put there").faults;
    let causes = Vec::from_iter(
        faults.iter().map(|(address, fault)| format!("{fault} at {}", decode::describe(*address))),
    );
    match faults.first() {
        None => Ok(Counts { secrets: 1, instructions: trace.instructions, ifma: trace.ifma }),
        Some((_, fastk1_shadow::Fault::Unknown)) => Err(Fault::Broken(causes.join(", "))),
        Some(_) => Err(Fault::Leak(causes.join(", "))),
    }
}

fn compare(operation: &Operation, budget: u64) -> Result<Counts, Fault> {
    let (mut first, mut secrets) = (None::<tracer::Trace>, 0);
    for secret @ (name, _) in SECRETS {
        let trace = trace(operation, secret, None)?;
        if let Some(address) = first.as_ref().and_then(|first| first.parts_from(&trace)) {
            return Err(Fault::Leak(format!("with {name}, it leaks at {}", decode::describe(address))));
        }
        secrets += 1;
        let stops = first.get_or_insert(trace).stops;
        if secrets >= FEWEST_SECRETS && stops * (secrets as u64 + 1) > budget {
            break;
        }
    }
    let first = first.expect("there are secrets");
    Ok(Counts { secrets, instructions: first.instructions, ifma: first.ifma })
}
