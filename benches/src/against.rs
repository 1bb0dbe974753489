//! Another commit as a third side. `cargo xtask bench` builds these same rows on that commit's crates. That program
//! runs with `--serve`, and times its own turns, so no time in the pipes counts.
//!
//! | Request | Answer |
//! | --- | --- |
//! | `row`, a name, a peer | The row's [`shape`] once its results agree with the peer's, or `absent` |
//! | `turn`, a first batch, an end | Nanoseconds an item |

use crate::{Row, Work, measure};
use anyhow::{Context, Result, bail, ensure};
use std::{
    io::{self, BufRead, BufReader, Lines, Write},
    ops::Range,
    path::Path,
    process::{Child, Command, Stdio},
};

const ABSENT: &str = "absent";

/// What two builds of a row must have in common.
fn shape(work: &Work) -> String {
    format!("{} batches of {}", work.batches, work.items_per_batch)
}

/// Answers requests until they end.
pub fn serve(rows: &[Row], requests: impl BufRead, mut answers: impl Write) -> Result<()> {
    let mut work = None;
    for request in requests.lines() {
        let request = request?;
        let answer = match (&Vec::from_iter(request.split('\t'))[..], &mut work) {
            (&["row", name, peer], work) => {
                let row = rows.iter().find(|row| (row.name, row.peer) == (name, peer));
                *work = row.map_or(Ok(None), |row| (row.prepare)())?;
                if let Some(work) = work {
                    measure::warm_up(work, &measure::Effort::QUICK).context(name.to_owned())?;
                }
                work.as_ref().map_or(ABSENT.into(), shape)
            }
            (["turn", first, end], Some(work)) => {
                measure::our_turn(work, first.parse()?..end.parse()?).to_string()
            }
            _ => bail!("cannot answer {request:?}"),
        };
        writeln!(answers, "{answer}")?;
    }
    Ok(())
}

/// The other commit's running program.
pub struct Earlier {
    requests: Box<dyn Write>,
    answers: Lines<Box<dyn BufRead>>,
    /// After `requests`, whose end it waits for.
    process: Option<Started>,
}

impl Earlier {
    pub fn start(program: &Path, backend: Option<impl ToString>) -> Result<Self> {
        let mut command = Command::new(program);
        command.arg("--serve").args(backend.map(|backend| format!("--backend={}", backend.to_string())));
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot start {}", program.display()))?;
        let (requests, answers) = process.stdin.take().zip(process.stdout.take()).context("no pipe")?;
        Ok(Self::new(requests, BufReader::new(answers), Some(Started(process))))
    }

    /// One that another program has started, and joined to this one's standard input and output.
    pub fn joined() -> Self {
        Self::new(io::stdout(), io::stdin().lock(), None)
    }

    fn new(
        requests: impl Write + 'static,
        answers: impl BufRead + 'static,
        process: Option<Started>,
    ) -> Self {
        let answers: Box<dyn BufRead> = Box::new(answers);
        Self { requests: Box::new(requests), answers: answers.lines(), process }
    }

    /// Does not wait, so that both programs build their inputs at once. [`has`](Self::has) must follow.
    pub fn prepare(&mut self, row: &Row) -> Result<()> {
        self.send(format!("row\t{}\t{}\n", row.name, row.peer))
    }

    /// Whether both programs have the row.
    pub fn has(&mut self, ours: Option<&Work>) -> Result<bool> {
        let theirs = self.receive()?;
        let Some(ours) = ours.filter(|_| theirs != ABSENT).map(shape) else { return Ok(false) };
        ensure!(ours == theirs, "this build has {ours}, and the other has {theirs}");
        Ok(true)
    }

    pub fn turn(&mut self, batches: Range<usize>) -> Result<f64> {
        self.send(format!("turn\t{}\t{}\n", batches.start, batches.end))?;
        Ok(self.receive()?.parse()?)
    }

    /// Keeps both programs on one core while the result lives, since a shared machine's cores differ in speed.
    #[cfg(target_os = "linux")]
    pub fn share_a_core(&self) -> Result<Option<impl Drop + use<>>> {
        self.process.as_ref().map(|process| crate::affinity::OneCore::with(process.0.id())).transpose()
    }

    fn send(&mut self, request: String) -> Result<()> {
        self.requests.write_all(request.as_bytes()).context(ENDED)
    }

    fn receive(&mut self) -> Result<String> {
        self.answers.next().context(ENDED)?.context(ENDED)
    }
}

const ENDED: &str = "the other commit's program has ended, for the reason above";

struct Started(Child);

impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(requests: &str) -> Result<String> {
        let row =
            |name, prepare| Row { name, peer: "a peer", constant_time: true, only_with_all: false, prepare };
        let rows = [
            row("right", || Ok(Some(Work::whole("adx", 7, || 1, || 1, PartialEq::eq)))),
            row("wrong", || Ok(Some(Work::whole("adx", 7, || 1, || 2, PartialEq::eq)))),
        ];
        let mut answers = Vec::new();
        serve(&rows, requests.as_bytes(), &mut answers)?;
        Ok(String::from_utf8(answers)?)
    }

    #[test]
    fn a_served_row_takes_turns_and_an_unknown_one_is_absent() {
        let text = answers("row\tright\ta peer\nturn\t0\t3\nrow\tright\tanother\n").unwrap();
        let lines = Vec::from_iter(text.lines());
        assert_eq!((lines[0], lines[2]), ("1 batches of 7", ABSENT));
        assert!(lines[1].parse::<f64>().is_ok(), "{text}");
    }

    #[test]
    fn the_other_program_must_have_the_same_shape_and_its_end_is_an_error() {
        let work = Work::whole("adx", 7, || 1, || 1, PartialEq::eq);
        let mut earlier =
            Earlier::new(io::sink(), &b"1 batches of 7\n12.5\nabsent\n1 batches of 8\n"[..], None);
        assert!(earlier.has(Some(&work)).unwrap());
        assert_eq!(earlier.turn(0..1).unwrap(), 12.5);
        assert!(!earlier.has(Some(&work)).unwrap());
        assert!(earlier.has(Some(&work)).unwrap_err().to_string().ends_with("the other has 1 batches of 8"));
        assert_eq!(earlier.turn(0..1).unwrap_err().to_string(), ENDED);
    }

    #[test]
    fn no_turn_is_served_of_a_wrong_or_an_absent_row() {
        let error = |requests| format!("{:#}", answers(requests).unwrap_err());
        assert!(error("row\twrong\ta peer\n").starts_with("wrong: the results differ"));
        assert!(error("row\tright\ta peer\nrow\tnew\ta peer\nturn\t0\t1\n").starts_with("cannot answer"));
    }
}
