//! Shares a try among fresh processes. Each has its own addresses, and on Zen 5 a leak can show in one and not the next.

use crate::sampling::{Plan, Times};
use crate::subjects::Subject;
use crate::welch::Comparison;
use fastk1_base::Backend;
use std::process::{Command, Stdio};

pub const COUNT: u32 = 8;

/// Runs this program with `--share`, [`COUNT`] times.
pub fn measure(subject: &Subject, backend: Backend, plan: &Plan) -> Result<Times, String> {
    let mut command = Command::new(std::env::current_exe().map_err(|error| error.to_string())?);
    command.args([format!("--share={}", subject.name), format!("--backend={backend}")]);
    command.args(plan.secrets.iter().map(|secret| format!("--secret={}", secret.name)));
    command.args(plan.samples.map(|samples| format!("--samples={samples}"))).stderr(Stdio::inherit());
    let share = |_| {
        let output = command.output().map_err(|error| format!("cannot start a process: {error}"))?;
        let times = parse(&String::from_utf8_lossy(&output.stdout)).filter(|_| output.status.success());
        times.ok_or(format!("a process for `{}` gave no figures ({})", subject.name, output.status))
    };
    Ok(join(&(0..COUNT).map(share).collect::<Result<Vec<_>, _>>()?))
}

/// What a process prints.
pub fn describe(Times { typical, comparisons }: &Times) -> String {
    let lines = comparisons.iter().map(|it| format!("\n{} {} {}", it.t, it.difference, it.samples));
    format!("{typical}{}", String::from_iter(lines))
}

fn parse(text: &str) -> Option<Times> {
    let (typical, lines) = text.split_once('\n')?;
    let comparison = |line: &str| {
        let [t, difference, samples] = Vec::from_iter(line.split(' '))[..] else { return None };
        Some(Comparison {
            t: t.parse().ok()?,
            difference: difference.parse().ok()?,
            samples: samples.parse().ok()?,
        })
    };
    Some(Times {
        typical: typical.parse().ok()?,
        comparisons: lines.lines().map(comparison).collect::<Option<_>>()?,
    })
}

/// The root of the sum of the squares of t. A difference that every process has gets the t of one long sample; one that
/// a single process has, or that changes sign, is not averaged away.
fn join(shares: &[Times]) -> Times {
    let comparison = |secret: usize| {
        let all = || shares.iter().map(|share| &share.comparisons[secret]);
        Comparison {
            t: all().map(|it| it.t * it.t).sum::<f64>().sqrt(),
            difference: all().map(|it| it.difference).sum::<f64>() / shares.len() as f64,
            samples: all().map(|it| it.samples).sum(),
        }
    };
    Times {
        typical: shares.iter().map(|share| share.typical).sum::<f64>() / shares.len() as f64,
        comparisons: (0..shares[0].comparisons.len()).map(comparison).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{THRESHOLD, welch::compare};
    use fastk1_testkit::Rng;

    /// t over processes with these differences, in noise from −50 to 50, and t with all their times in one sample.
    fn both(differences: [f64; COUNT as usize]) -> [f64; 2] {
        let mut rng = Rng::new(1);
        let mut noise =
            |mean: f64| Vec::from_iter((0..4000).map(|_| mean + rng.below(10_001) as f64 / 100.0 - 50.0));
        let (fixed, random) = (differences.map(&mut noise), differences.map(|_| noise(0.0)));
        let share = |i: usize| Times { typical: 1.0, comparisons: vec![compare(&fixed[i], &random[i])] };
        let shares = Vec::from_iter((0..fixed.len()).map(|i| parse(&describe(&share(i))).unwrap()));
        [join(&shares).comparisons[0].t, compare(&fixed.concat(), &random.concat()).t]
    }

    #[test]
    fn a_steady_difference_shows_as_in_one_sample_and_noise_does_not() {
        let [joined, pooled] = both([4.0; _]);
        assert!(pooled > THRESHOLD && joined >= pooled, "{joined} {pooled}");
        assert!(both([0.0; _])[0] < 6.0);
    }

    #[test]
    fn a_difference_in_one_process_or_of_either_sign_shows() {
        for differences in
            [[0.0, 0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 0.0], [4.0, -4.0, 4.0, -4.0, 4.0, -4.0, 4.0, -4.0]]
        {
            let [joined, pooled] = both(differences);
            assert!(joined > THRESHOLD && pooled < THRESHOLD, "{joined} {pooled}");
        }
    }
}
