//! Seeded, blind mutation of a parser's seeds.

use crate::{MAX_LENGTH, Parser, allocation::run_bounded};
use std::sync::{Arc, Mutex, mpsc};
use std::{thread, time::Duration};

/// Marsaglia's xorshift. The test kit's generator would bring libsecp256k1 into this build.
struct Choices(u64);

impl Choices {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }
}

fn mutant(seeds: &[Vec<u8>], choices: &mut Choices) -> Vec<u8> {
    let mut input = seeds[choices.below(seeds.len())].clone();
    for _ in 0..=choices.below(3) {
        // Tags and lengths come first.
        let reach = if choices.below(3) == 0 { input.len().min(8) } else { input.len() };
        let place = choices.below(reach + 1);
        let byte = [0, 1, 0x7f, 0x80, 0x81, 0xff, choices.below(8) as u8, choices.below(256) as u8]
            [choices.below(8)];
        match choices.below(16) {
            0 => input.truncate(place),
            1 => drop(input.splice(place..place, seeds[choices.below(seeds.len())].iter().copied())),
            2 => {
                let longest = 2 << choices.below(11);
                drop(input.splice(place..place, vec![byte; choices.below(longest)]));
            }
            3 | 4 => input.insert(place, byte),
            _ if place == input.len() => input.push(byte),
            5 | 6 => drop(input.remove(place)),
            7..=9 => input[place] ^= 1 << choices.below(8),
            10 | 11 => input[place] = input[place].wrapping_add([1, 0xff][choices.below(2)]),
            _ => input[place] = byte,
        }
    }
    input.truncate(MAX_LENGTH);
    input
}

/// Runs the seeds and then `count` mutants, each within `patience`. Returns how many mutants were accepted, or the
/// first fault with its input.
pub fn run(parser: Parser, count: usize, patience: Duration) -> Result<usize, String> {
    let current = Arc::new(Mutex::new((0, Vec::new())));
    let (shared, (alive, ended)) = (current.clone(), mpsc::channel::<()>());
    let worker = thread::spawn(move || {
        let _alive = alive;
        let feed = |input: Vec<u8>| {
            let mut current = shared.lock().unwrap();
            *current = (current.0 + 1, input.clone());
            drop(current);
            run_bounded(&parser, &input)
        };
        let (seeds, mut choices) = ((parser.seeds)(), Choices(0x9e37_79b9_7f4a_7c15));
        assert!(seeds.iter().cloned().all(feed), "a seed is refused");
        (0..count).filter(|_| feed(mutant(&seeds, &mut choices))).count()
    });
    let report = |fault: &str| {
        let hex = base16ct::lower::encode_string(&current.lock().unwrap().1);
        format!("{}, on the input [{hex}]", fault.replace('\n', " "))
    };
    let mut last = 0;
    while ended.recv_timeout(patience) == Err(mpsc::RecvTimeoutError::Timeout) {
        let number = current.lock().unwrap().0;
        if number > 0 && number == last {
            return Err(report(&format!("it did not end in {patience:?}")));
        }
        last = number;
    }
    worker.join().map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        report(message.or(panic.downcast_ref().copied()).unwrap_or("a panic"))
    })
}
