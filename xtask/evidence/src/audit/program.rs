//! Runs an audit program, which is a package under `xtask/`.
//!
//! It prints a line for each finding: `pass` or `fail`, a name and a detail, between tabs.

use super::check::{Finding, Outcome};
use anyhow::{Context, Result, ensure};
use std::process::{Command, Stdio};

/// Runs the program, and reads its findings.
pub fn findings(command: &mut Command) -> Result<Vec<Finding>> {
    let output = command.stderr(Stdio::inherit()).output().context("cannot start the program")?;
    parse(&String::from_utf8_lossy(&output.stdout), output.status.success())
}

pub fn parse(text: &str, succeeded: bool) -> Result<Vec<Finding>> {
    let finding = |line: &str| {
        let (name, outcome) = match Vec::from_iter(line.splitn(3, '\t'))[..] {
            ["pass", name, detail] => (name, Outcome::Pass(detail.into())),
            ["fail", name, detail] => (name, Outcome::Fail(detail.into())),
            _ => anyhow::bail!("the program printed {line:?}, which is no finding"),
        };
        Ok(Finding { name: name.into(), outcome })
    };
    let findings: Vec<_> = text.lines().map(finding).collect::<Result<_>>()?;
    let has_failure = findings.iter().any(|finding| matches!(finding.outcome, Outcome::Fail(_)));
    ensure!(succeeded || has_failure, "the program did not build, or broke down; its message is above");
    ensure!(!findings.is_empty(), "the program reported nothing");
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_noise_and_a_crash_are_no_pass() {
        assert!(parse("pass\ta\tb\n", true).is_ok());
        assert!(parse("pass\ta\tb\n", false).is_err());
        assert!(parse("", true).is_err());
        assert!(parse("ok\n", true).is_err());
        assert!(
            matches!(&parse("fail\ta\tb\n", false).unwrap()[0].outcome, Outcome::Fail(cause) if cause == "b")
        );
    }
}
