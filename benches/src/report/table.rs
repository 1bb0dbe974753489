//! The table on the terminal.

use super::{Line, Report};
use std::{array, iter};

/// Each column's heading, and whether it is aligned to the right.
const COLUMNS: [(&str, bool); 8] = [
    ("work", false),
    ("back end", false),
    ("time", true),
    ("peer", false),
    ("peer's time", true),
    ("ratio", true),
    ("spread", true),
    ("constant-time", false),
];

impl Report {
    pub fn table(&self) -> String {
        let headings = COLUMNS.map(|(heading, _)| heading.to_owned());
        let rows: Vec<_> = iter::once(headings).chain(self.lines.iter().map(cells)).collect();
        let widths: [usize; COLUMNS.len()] =
            array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));

        let mut text = format!("\n{}, one thread\n\n", self.cpu);
        for row in rows {
            let padded = row.iter().zip(widths).zip(COLUMNS).map(|((cell, width), (_, right))| {
                if right { format!("{cell:>width$}") } else { format!("{cell:<width$}") }
            });
            text += Vec::from_iter(padded).join("  ").trim_end();
            text += "\n";
        }
        text += "\nTimes are per item. The ratio is the peer's time over ours: the median of paired turns, with\n\
                 the range of their middle half as the spread.\n";
        if self.quick {
            text += "These figures are rough: --quick takes few turns.\n";
        }
        if !self.left_out.is_empty() {
            text += &format!(
                "Left out for lack of the vectors (`cargo xtask vectors fetch`) or of a tool named above: {}.\n",
                self.left_out.join(", ")
            );
        }
        text
    }
}

fn cells(line: &Line) -> [String; COLUMNS.len()] {
    let [low, high] = line.timing.quartiles;
    [
        line.name.into(),
        line.backend.clone(),
        duration(line.timing.ns),
        line.peer.into(),
        duration(line.timing.peer_ns),
        format!("{:.2}×", line.timing.ratio),
        format!("{low:.2}–{high:.2}"),
        if line.constant_time { "yes" } else { "no" }.into(),
    ]
}

fn duration(ns: f64) -> String {
    match ns {
        ..1e3 => format!("{ns:.0} ns"),
        ..1e6 => format!("{:.2} µs", ns / 1e3),
        _ => format!("{:.2} ms", ns / 1e6),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_line_up_and_absent_rows_are_named() {
        let table = crate::report::example().table();
        let expected = "\
work      back end      time  peer          peer's time  ratio     spread  constant-time
scan      avx2      16.00 µs  libsecp256k1     56.00 µs  3.50×  3.40–3.60  yes
msm_4096  adx         800 ns  k256               400 ns  0.50×  0.40–0.60  no
";
        assert!(table.contains(expected) && table.ends_with("above: block_scan.\n"), "{table}");
    }
}
