//! Times a row's two sides in turns.

use crate::{
    Work,
    statistics::{Pair, Timing},
};
use anyhow::{Result, ensure};
use std::time::{Duration, Instant};

/// How long to spend on a row.
pub struct Effort {
    warm_up: Duration,
    /// The aim for one pair of turns: far below a slow spell, and far above the cost of refilling the caches
    /// after the other side's turn. One batch may take longer.
    pair: Duration,
    total: Duration,
    fewest_pairs: usize,
}

impl Effort {
    pub const FULL: Self = Self::from_millis(200, 40, 3500, 11);
    pub const QUICK: Self = Self::from_millis(20, 20, 400, 3);
    #[cfg(test)]
    pub const BRIEFEST: Self = Self::from_millis(0, 0, 0, 11);

    const fn from_millis(warm_up: u64, pair: u64, total: u64, fewest_pairs: usize) -> Self {
        let ms = Duration::from_millis;
        Self { warm_up: ms(warm_up), pair: ms(pair), total: ms(total), fewest_pairs }
    }
}

pub fn run(work: &mut Work, effort: &Effort) -> Result<Timing> {
    let origin = Instant::now();
    run_by_clock(work, effort, || origin.elapsed())
}

fn run_by_clock(work: &mut Work, effort: &Effort, now: impl Fn() -> Duration) -> Result<Timing> {
    let Work { sides, batches, items_per_batch, .. } = work;

    // The warm-up compares every result at least once, and shows how long a batch takes.
    let (start, mut done) = (now(), 0);
    while done < *batches || now() - start < effort.warm_up {
        let first = done % *batches * *items_per_batch;
        ensure!(
            sides.agree(done % *batches),
            "the results differ in items {:?}",
            first..first + *items_per_batch
        );
        done += 1;
    }
    let batch_nanos = ((now() - start).as_nanos() / done as u128).max(1);
    let per_turn = (effort.pair.as_nanos() / batch_nanos).max(1) as usize;

    let (start, mut pairs) = (now(), Vec::new());
    while pairs.len() < effort.fewest_pairs || now() - start < effort.total {
        let first = pairs.len() * per_turn;
        let mut turn = |ours: bool| {
            let start = now();
            for batch in (first..first + per_turn).map(|batch| batch % *batches) {
                if ours { sides.ours(batch) } else { sides.peer(batch) }
            }
            (now() - start).as_nanos().max(1) as f64 / (per_turn * *items_per_batch) as f64
        };
        // Taking the lead in alternation cancels a drift in the machine's speed.
        pairs.push(if pairs.len() % 2 == 0 {
            Pair { ns: turn(true), peer_ns: turn(false) }
        } else {
            Pair { peer_ns: turn(false), ns: turn(true) }
        });
    }
    Ok(Timing::of(&pairs))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Side;
    use std::{cell::Cell, rc::Rc};

    /// Measures sides that cost 10 and 30 µs an item on a simulated clock, times `slowness` at that moment.
    fn simulate(batch: usize, slowness: fn(Duration) -> f64) -> (Timing, Duration) {
        let clock = Rc::new(Cell::new(Duration::ZERO));
        let side = |micros| {
            let clock = clock.clone();
            let cost = move |now| Duration::from_micros(micros).mul_f64(slowness(now));
            Side::each(vec![(); 32_000], move |()| clock.set(clock.get() + cost(clock.get())))
        };
        let mut work = Work::batches("test", batch, side(10), side(30), PartialEq::eq);
        (run_by_clock(&mut work, &Effort::FULL, || clock.get()).unwrap(), clock.get())
    }

    #[test]
    fn times_are_per_item_and_turns_are_short() {
        let (timing, elapsed) = simulate(32, |_| 1.0);
        assert_eq!((timing.ns, timing.peer_ns, timing.ratio), (10_000.0, 30_000.0, 3.0));
        assert!(timing.pairs > 80 && elapsed < Duration::from_secs(5), "{timing:?} in {elapsed:?}");
    }

    #[test]
    fn slow_spells_do_not_move_the_ratio() {
        let (timing, _) = simulate(32, |now| if now.as_secs() % 2 == 0 { 1.7 } else { 1.0 });
        assert!(timing.quartiles.iter().all(|ratio| (ratio - 3.0).abs() < 0.01), "{timing:?}");
    }

    #[test]
    fn a_long_batch_still_gets_eleven_pairs() {
        assert_eq!(simulate(32_000, |_| 1.0).0.pairs, 11);
    }

    #[test]
    fn a_difference_in_the_last_input_is_found() {
        let inputs: Vec<u32> = (0..1024).collect();
        let (ours, peer) = (Side::each(inputs.clone(), |&i| i), Side::each(inputs, |&i| i.min(1022)));
        let error =
            run(&mut Work::singles("test", ours, peer, PartialEq::eq), &Effort::BRIEFEST).unwrap_err();
        assert_eq!(error.to_string(), "the results differ in items 992..1024");
    }
}
