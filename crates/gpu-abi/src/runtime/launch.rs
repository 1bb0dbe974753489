//! The items of one launch, and their order.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

pub(super) struct Launch {
    /// The numbers of the caller's items.
    pub items: Range<usize>,
    /// Each control's number, and the caller's item that it comes before.
    controls: Vec<(usize, usize)>,
    pub threads: usize,
    /// With their padding.
    pub tail_bytes: usize,
    /// The bytes of the device that it was cut to fit.
    pub room: usize,
}

impl Launch {
    /// One control comes first and one last, and each other at a random place in its own stretch between. So launches
    /// try different threads, and an earlier launch's input, left in the buffer, does not pass for this one's.
    pub fn new(
        items: Range<usize>,
        controls: Range<usize>,
        threads: usize,
        tail_bytes: usize,
        room: usize,
    ) -> Self {
        let (random, stretches) = (RandomState::new(), controls.len().saturating_sub(2));
        let place = |i: usize| match i {
            0 => 0,
            _ if i > stretches => items.len(),
            _ => ((i - 1) * items.len() + random.hash_one(i) as usize % items.len()) / stretches,
        };
        let controls = controls.enumerate().map(|(i, number)| (number, items.start + place(i))).collect();
        Launch { items, controls, threads, tail_bytes, room }
    }

    /// Of items and controls.
    pub fn count(&self) -> usize {
        self.items.len() + self.controls.len()
    }

    /// The numbers of the items and the controls, as they lie in the buffers.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let (mut items, mut controls) = (self.items.clone(), self.controls.iter().peekable());
        std::iter::from_fn(move || match controls.next_if(|&&(_, before)| before == items.start) {
            Some(&(number, _)) => Some(number),
            None => items.next(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(items: usize) -> Vec<usize> {
        Launch::new(10..10 + items, 0..8, 1, 0, 0).numbers().collect()
    }

    #[test]
    fn controls_enclose_the_items_and_move_from_launch_to_launch() {
        for count in [1, 2, 7, 1000] {
            let order = order(count);
            assert_eq!((order[0], order[count + 7]), (0, 7));
            let (controls, items): (Vec<_>, Vec<_>) = order.iter().partition(|&&number| number < 10);
            assert_eq!((controls, items), (Vec::from_iter(0..8), Vec::from_iter(10..10 + count)));
        }
        assert_ne!(order(10_000), order(10_000));
    }
}
