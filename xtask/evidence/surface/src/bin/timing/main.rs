//! Times operations on fixed secrets against random ones (Reparaz, Balasch and Verbauwhede, "Dude, is my code
//! constant time?", 2017). A path leaks if a secret shows in its time, and does not in libsecp256k1's.
//!
//! Each line of output is a crate, `control` or `planted`, a verdict, a name and the figures, with tabs between them.

mod processes;
mod sampling;
mod subjects;
mod welch;

use fastk1_base::Backend;
use sampling::{Plan, Secret, Times};
use std::{collections::BTreeMap, process::ExitCode};
use subjects::{PLANTED, SUBJECTS, Subject};
use welch::Comparison;

/// A real leak grows with the square root of the sample and soon passes this. Noise seldom passes 7.
const THRESHOLD: f64 = 10.0;

/// A secret shows if it passes the threshold this many times running.
const TRIES: usize = 3;

#[derive(clap::Parser)]
struct Options {
    /// Time only the paths of this crate, or the one with this name
    filters: Vec<String>,
    /// May be repeated [default: each that this CPU has]
    #[arg(long)]
    backend: Vec<Backend>,
    /// 1, 2, n-1, half, lambda, 2^128, sparse or ordinary; may be repeated
    #[arg(long, default_values = ["1", "n-1", "2^128", "ordinary"])]
    secret: Vec<Secret>,
    /// The calls for each secret, in each try [default: three seconds' worth]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1000..))]
    samples: Option<u32>,
    /// Take one process's share of a try of this path
    #[arg(long, hide = true, requires = "backend")]
    share: Option<String>,
}

fn main() -> ExitCode {
    let options = <Options as clap::Parser>::parse();
    match run(&options) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
    }
}

/// Whether every path is clean, and the planted leak was caught.
fn run(Options { filters, backend, secret, samples, share }: &Options) -> Result<bool, String> {
    let plan = Plan { secrets: secret, samples: *samples };
    if let Some(name) = share {
        return take_share(name, backend[0], &plan).map(|()| true);
    }
    let matches = |subject: &Subject, filter: &String| filter == subject.krate || filter == subject.name;
    let is_known = |filter| SUBJECTS.iter().any(|subject| matches(subject, filter));
    // A crate may have nothing to time.
    let is_crate = |filter| fastk1_surface::CRATES.iter().any(|(krate, _)| krate == filter);
    if let Some(filter) = filters.iter().find(|&filter| !is_known(filter) && !is_crate(filter)) {
        let names = Vec::from_iter(SUBJECTS.iter().map(|subject| subject.name)).join(", ");
        return Err(format!("no crate or path is named `{filter}`; the paths are {names}"));
    }
    let is_chosen =
        |subject: &&Subject| filters.is_empty() || filters.iter().any(|name| matches(subject, name));
    let subjects = Vec::from_iter(SUBJECTS.iter().filter(is_chosen));
    if subjects.is_empty() {
        return Ok(true);
    }
    let available = Backend::ALL.iter().copied().filter(|backend| backend.is_available());
    let backends = if backend.is_empty() { Vec::from_iter(available) } else { backend.clone() };

    let (mut controls, mut passed) = (BTreeMap::new(), true);
    for &backend in &backends {
        for subject in &subjects {
            if let Some(control) = subject.control.filter(|control| !controls.contains_key(control.name)) {
                controls.insert(control.name, test(control, backend, control.name, &plan, None)?.0);
            }
            let excused = subject.control.map(|control| &controls[control.name]);
            passed &= !test(subject, backend, &format!("{} on {backend}", subject.name), &plan, excused)?.1;
        }
    }
    // Its leak is that of a short value.
    let plan = Plan { secrets: &["1".parse()?], ..plan };
    Ok(test(&PLANTED, backends[0], PLANTED.name, &plan, None)?.1 && passed)
}

fn take_share(name: &str, backend: Backend, plan: &Plan) -> Result<(), String> {
    Backend::force(Some(backend)).map_err(|error| error.to_string())?;
    let controls = SUBJECTS.iter().filter_map(|subject| subject.control);
    let subject = SUBJECTS.iter().chain(controls).chain([&PLANTED]).find(|subject| subject.name == name);
    println!(
        "{}",
        processes::describe(&(subject.ok_or(format!("no path is named `{name}`"))?.measure)(plan))
    );
    Ok(())
}

/// Prints a subject's line. Returns for each secret whether it shows, and whether one does that is not excused.
fn test(
    subject: &Subject,
    backend: Backend,
    name: &str,
    plan: &Plan,
    excused: Option<&Vec<bool>>,
) -> Result<(Vec<bool>, bool), String> {
    let (mut shows, mut tries) = (vec![true; plan.secrets.len()], 0);
    let (last, typical) = loop {
        let Times { comparisons, typical } = processes::measure(subject, backend, plan)?;
        shows.iter_mut().zip(&comparisons).for_each(|(shows, comparison)| *shows &= comparison.t > THRESHOLD);
        tries += 1;
        if tries == TRIES || !shows.contains(&true) {
            break (comparisons, typical);
        }
    };
    let leaks = (0..shows.len()).any(|i| shows[i] && !excused.is_some_and(|excused| excused[i]));
    let verdict = match (leaks, shows.contains(&true)) {
        (true, _) => "leaks",
        (false, true) => "as the control",
        (false, false) => "clean",
    };
    let figure = |(secret, Comparison { t, difference, .. }): (&Secret, &Comparison)| {
        format!("{t:.1} for {} ({difference:+.1} ns)", secret.name)
    };
    let figures = Vec::from_iter(plan.secrets.iter().zip(&last).map(figure)).join(", ");
    let samples = last[0].samples;
    println!(
        "{}\t{verdict}\t{name}\t|t| = {figures}; limit {THRESHOLD}, try {tries}, {samples} calls each of {typical:.0} ns",
        subject.krate
    );
    Ok((shows, leaks))
}
