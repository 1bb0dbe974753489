//! The harness of `cargo xtask bench`: it runs fastk1 and a peer in one process, on the same inputs.
//!
//! A shared machine has slow spells that last seconds, so two separate timings cannot be compared. The sides
//! take turns in short slices instead. Each pair of turns gives one ratio, and a row reports their median.

#[cfg(target_os = "linux")]
mod affinity;
mod against;
mod cold;
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), path = "limit/elsewhere.rs")]
mod limit;
mod measure;
mod options;
mod report;
mod row;
mod sizes;
mod statistics;

pub use options::Options;
pub use row::{Row, Side, Work};
pub use sizes::Series;

use against::Earlier;
use anyhow::{Context, Result, ensure};
use limit::Meter;
use measure::Effort;
use report::{Line, Report};
use std::{
    env, fs,
    io::{self, Write},
};

/// Measures the rows that `options` selects, prints the table and writes the files that it asks for. A row that has
/// fallen below another commit's is an error, after all that.
pub fn run(options: &Options, rows: &[Row], series: &[Series]) -> Result<()> {
    #[cfg(feature = "force-backend")]
    fastk1::Backend::force(options.backend)?;
    let can_force = cfg!(feature = "force-backend");
    ensure!(can_force || options.backend.is_none(), "this build cannot force a back end");
    ensure!(!(can_force && options.outside), "only `cargo xtask bench` can build for --outside");
    ensure!(cfg!(target_family = "wasm") || !options.wasm, "only `cargo xtask bench` can build for --wasm");
    // The rows that measure threads bring their own pool.
    #[cfg(not(target_family = "wasm"))]
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    if options.serve {
        return against::serve(rows, io::stdin().lock(), io::stdout());
    }
    if options.wasm {
        // A module starts at the root, wherever its caller is.
        env::set_current_dir(env::var("PWD").context("PWD is not set")?)?;
    }
    let rows = options.select(rows)?;
    options.check_output_folders()?;
    if cfg!(debug_assertions) || cfg!(target_feature = "avx2") {
        eprintln!("warning: this is not a plain release build, so a user would see other figures");
    }
    if options.sizes {
        let rounds = if options.quick { 3 } else { 21 };
        let curves =
            series.iter().map(|series| sizes::measure(series, rounds)).collect::<Result<Vec<_>>>()?;
        return publish(
            options,
            &sizes::table(&curves),
            "",
            &report::curves::svg(&curves, &report::cpu_name()),
        );
    }
    let thorough = if options.against.is_some() { &Effort::AGAINST } else { &Effort::FULL };
    let mut report = measure_rows(&rows, options, if options.quick { &Effort::QUICK } else { thorough })?;
    add_limits(&mut report, &rows)?;
    publish(options, &report.table(), &report.json(), &report.svg())?;
    report.verdict()
}

fn publish(options: &Options, table: &str, json: &str, svg: &str) -> Result<()> {
    let out: &mut dyn Write = if options.is_joined() { &mut io::stderr() } else { &mut io::stdout() };
    out.write_all(table.as_bytes()).context("cannot print the table")?;
    for (path, content) in [(&options.json, json), (&options.svg, svg)] {
        if let Some(path) = path {
            fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

fn measure_rows(rows: &[&Row], options: &Options, effort: &Effort) -> Result<Report> {
    let mut report = Report {
        cpu: report::cpu_name(),
        quick: options.quick,
        outside: options.outside,
        against: options.against.clone(),
        ..Report::default()
    };
    let start = |program| {
        if options.is_joined() { Ok(Earlier::joined()) } else { Earlier::start(program, options.backend) }
    };
    let mut earlier = options.against_program.as_deref().map(start).transpose()?;
    for (row, number) in rows.iter().zip(1..) {
        eprintln!("[{number}/{}] {} against {}", rows.len(), row.name, row.peer);
        match measure_row(row, earlier.as_mut(), effort).context(row.name)? {
            Some(line) => report.lines.push(line),
            None => report.left_out.push(row.name),
        }
    }
    ensure!(
        !report.lines.is_empty(),
        "each selected row needs the vectors (`cargo xtask vectors fetch`) or a tool named above"
    );
    Ok(report)
}

fn measure_row(row: &Row, mut earlier: Option<&mut Earlier>, effort: &Effort) -> Result<Option<Line>> {
    earlier.as_mut().map(|earlier| earlier.prepare(row)).transpose()?;
    let mut work = (row.prepare)()?;
    let per_turn = work.as_mut().map(|work| measure::warm_up(work, effort)).transpose()?;
    if let Some(program) = &mut earlier
        && !program.has(work.as_ref())?
    {
        earlier = None;
    }
    let Some((mut work, per_turn)) = work.zip(per_turn) else { return Ok(None) };

    #[cfg(target_os = "linux")]
    let _core = earlier.as_deref().filter(|_| !work.has_threads).map(Earlier::share_a_core).transpose()?;
    let mut turn = earlier.map(|earlier| |batches| earlier.turn(batches));
    let (timing, change) = measure::run(&mut work, per_turn, turn.as_mut().map(|turn| turn as _), effort)?;
    let gain = change.as_ref().map(|change| format!(", and a gain of {:.3}×", change.gain.ratio));
    eprintln!("      {:.2}× from {} pairs{}", timing.ratio, timing.pairs, gain.unwrap_or_default());
    let Row { name, peer, constant_time, .. } = *row;
    Ok(Some(Line { name, peer, constant_time, backend: work.backend, timing, limit_ns: None, change }))
}

/// A pass of its own, after every timing. Reading the program's listing leaves the allocator with spare pages, which
/// would save our batches the page faults that another commit's and a user's pay for.
fn add_limits(report: &mut Report, rows: &[&Row]) -> Result<()> {
    eprintln!("counting the multiplications");
    let Ok(mut meter) = Meter::new().map_err(|reason| report.no_limits = Some(format!("{reason:#}"))) else {
        return Ok(());
    };
    for row in rows {
        let is_its = |line: &&mut Line| (line.name, line.peer) == (row.name, row.peer);
        if let Some(line) = report.lines.iter_mut().find(is_its)
            && let Some(mut work) = (row.prepare)().context(row.name)?.filter(|work| !work.has_threads)
        {
            // Below this, the work is a hash, or is done in another process.
            line.limit_ns = Some(meter.limit(&mut work)?).filter(|&limit| limit > line.timing.ns / 1000.0);
        }
    }
    report.issue_times = meter.issue_times();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    fn measure(rows: &[&Row]) -> Result<Report> {
        measure_rows(rows, &Options::parse_from(["bench"]), &Effort::BRIEFEST)
    }

    fn row(name: &'static str, prepare: fn() -> Result<Option<Work>>) -> Row {
        Row { name, peer: "peer", constant_time: true, only_with_all: false, prepare }
    }

    #[test]
    fn a_row_without_its_data_is_named_and_is_no_result() {
        let absent = row("absent", || Ok(None));
        let present = row("present", || Ok(Some(Work::whole("adx", 1, || 1, || 1, PartialEq::eq))));
        let report = measure(&[&absent, &present]).unwrap();
        assert_eq!((report.lines.len(), report.lines[0].name), (1, "present"));
        assert_eq!(report.left_out, ["absent"]);
        assert!(measure(&[&absent]).unwrap_err().to_string().contains("needs the vectors"));
    }

    #[test]
    fn a_wrong_result_ends_the_run_and_names_the_row() {
        let wrong = row("wrong", || Ok(Some(Work::whole("adx", 1, || 1, || 2, PartialEq::eq))));
        assert!(format!("{:#}", measure(&[&wrong]).unwrap_err()).starts_with("wrong: the results differ"));
    }
}
