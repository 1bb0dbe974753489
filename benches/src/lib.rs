//! The harness of `cargo xtask bench`: it runs fastk1 and a peer in one process, on the same inputs.
//!
//! A shared machine has slow spells that last seconds, so two separate timings cannot be compared. The sides
//! take turns in short slices instead. Each pair of turns gives one ratio, and a row reports their median.

mod measure;
mod options;
mod report;
mod row;
mod sizes;
mod statistics;

pub use options::Options;
pub use row::{Row, Side, Work};
pub use sizes::Series;

use anyhow::{Context, Result, ensure};
use measure::Effort;
use report::{Line, Report};
use std::{
    fs,
    io::{self, Write},
};

/// Measures the rows that `options` selects, prints the table and writes the files that it asks for.
pub fn run(options: &Options, rows: &[Row], series: &[Series]) -> Result<()> {
    let rows = options.select(rows)?;
    options.check_output_folders()?;
    fastk1::Backend::force(options.backend)?;
    // The rows that measure threads bring their own pool.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    if cfg!(debug_assertions) || cfg!(target_feature = "avx2") {
        eprintln!("warning: this is not a plain release build, so a user would see other figures");
    }
    let (table, json, svg) = if options.sizes {
        let rounds = if options.quick { 3 } else { 21 };
        let curves =
            series.iter().map(|series| sizes::measure(series, rounds)).collect::<Result<Vec<_>>>()?;
        (sizes::table(&curves), String::new(), report::curves::svg(&curves, &report::cpu_name()))
    } else {
        let report =
            measure_rows(&rows, options, if options.quick { &Effort::QUICK } else { &Effort::FULL })?;
        (report.table(), report.json(), report.svg())
    };

    io::stdout().write_all(table.as_bytes()).context("cannot print the table")?;
    for (path, content) in [(&options.json, json), (&options.svg, svg)] {
        if let Some(path) = path {
            fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

fn measure_rows(rows: &[&Row], options: &Options, effort: &Effort) -> Result<Report> {
    let mut report =
        Report { cpu: report::cpu_name(), quick: options.quick, lines: vec![], left_out: vec![] };
    for (row, number) in rows.iter().zip(1..) {
        eprintln!("[{number}/{}] {} against {}", rows.len(), row.name, row.peer);
        let Some(mut work) = (row.prepare)().context(row.name)? else {
            report.left_out.push(row.name);
            continue;
        };
        let timing = measure::run(&mut work, effort).context(row.name)?;
        eprintln!("      {:.2}× from {} pairs", timing.ratio, timing.pairs);
        let Row { name, peer, constant_time, .. } = **row;
        report.lines.push(Line { name, peer, constant_time, backend: work.backend, timing });
    }
    ensure!(
        !report.lines.is_empty(),
        "each selected row needs the vectors (`cargo xtask vectors fetch`) or a tool named above"
    );
    Ok(report)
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
