//! Turns one good call into its bad neighbours.

use super::contexts;
use super::harness::{Arg, Function, Kind, Outcome};
use super::values::{edges, random};

/// What may be passed in place of an argument.
fn replacements(arg: &Arg) -> Vec<Arg> {
    let mut all = match arg {
        Arg::Int(_) | Arg::Null | Arg::Alias(_) => return Vec::new(),
        Arg::Pointers(_) | Arg::Buffer(Kind::Output | Kind::Fixed, _) => Vec::new(),
        Arg::Buffer(kind @ (Kind::Opaque | Kind::UpdatedOpaque), bytes) => {
            vec![Arg::Buffer(*kind, vec![0; bytes.len()])]
        }
        Arg::Buffer(kind, bytes) => {
            let length = bytes.len();
            let mut all = vec![vec![0; length], vec![0xff; length], random(length), random(length)];
            // The last 32 bytes, and those at the start or after a prefix.
            for start in length.checked_sub(32).into_iter().chain(length.min(65).checked_sub(64)) {
                all.extend(edges().iter().map(|edge| [&bytes[..start], edge, &bytes[start + 32..]].concat()));
            }
            all.into_iter().map(|bytes| Arg::Buffer(*kind, bytes)).collect()
        }
        Arg::List(entries) => with_one_replaced(entries).into_iter().map(Arg::List).collect(),
    };
    all.push(Arg::Null);
    all
}

fn with_one_replaced(args: &[Arg]) -> Vec<Vec<Arg>> {
    let at = |i: usize| {
        replacements(&args[i]).into_iter().map(move |arg| [&args[..i], &[arg], &args[i + 1..]].concat())
    };
    (0..args.len()).flat_map(at).collect()
}

/// Each output laid over each input.
fn with_an_alias(args: &[Arg], skip: &[(usize, usize)]) -> Vec<Vec<Arg>> {
    let pairs = (0..args.len()).flat_map(|i| (0..args.len()).map(move |j| (i, j)));
    let alias = |(output, input): (usize, usize)| match (&args[output], &args[input]) {
        (Arg::Buffer(Kind::Output, room), Arg::Buffer(kind @ (Kind::Bytes | Kind::Opaque), bytes)) => {
            let mut args = args.to_vec();
            args[input] = Arg::Buffer(*kind, [bytes, room.get(bytes.len()..).unwrap_or_default()].concat());
            args[output] = Arg::Alias(input);
            Some(args)
        }
        _ => None,
    };
    pairs.filter(|pair| !skip.contains(pair)).filter_map(alias).collect()
}

impl Function {
    /// Checks a call: with each kind of context, with each argument in turn NULL, invalid or at an edge, and with each
    /// output in an input's place.
    #[track_caller]
    pub fn sweep(&self, args: &[Arg]) -> Outcome {
        self.sweep_except(args, &[])
    }

    /// The same, less those pairs of an output and an input for which libsecp256k1's result is garbage.
    #[track_caller]
    pub fn sweep_except(&self, args: &[Arg], aliases: &[(usize, usize)]) -> Outcome {
        for args in [with_one_replaced(args), with_an_alias(args, aliases)].concat() {
            self.check(&args);
        }
        let (contexts, outcome) = (contexts::shared(), self.check(args));
        self.check_in(Some(contexts.static_copy), args);
        assert_eq!(self.check_in(Some(contexts.randomized), args), outcome);
        outcome
    }
}
