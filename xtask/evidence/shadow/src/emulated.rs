//! Follows what an emulator reports: each block of instructions as it starts, and then its accesses.

use crate::{Effect, Fault, Place, Run, Shadow};
use std::collections::VecDeque;
use std::ops::Range;

/// A CPU whose instructions are read from `llvm-objdump`'s text.
pub struct Model {
    /// The instruction that makes a request, with its three values in the first registers for arguments.
    pub request: &'static str,
    /// What it lets no secret decide.
    pub finds: &'static str,
    pub(crate) effects: fn(name: &str, operands: &str) -> Option<Vec<Effect>>,
}

struct Instruction {
    address: u64,
    is_request: bool,
    /// The numbers of the registers whose values it needs.
    watched: Option<[usize; 3]>,
    effects: Option<Vec<Effect>>,
    /// How many bytes of memory the effects touch.
    bytes: usize,
}

/// A program's instructions, and the taint of its current call.
pub struct Follower {
    code: Vec<Instruction>,
    block: Range<u64>,
    accesses: VecDeque<(u64, usize)>,
    /// How many of them have had their repeats dropped.
    settled: usize,
    values: VecDeque<[u64; 3]>,
    shadow: Shadow,
    /// How many instructions have been followed in all.
    pub count: u64,
}

fn bytes(effect: &Effect) -> usize {
    let end = |place: &Place| if let Place::Memory(_, offset, length) = place { offset + length } else { 0 };
    match effect {
        Effect::Move(to, from) => from.iter().chain([to]).map(end).max(),
        Effect::Mix(to, from) => from.iter().chain(to).map(end).max(),
        _ => None,
    }
    .unwrap_or(0)
}

impl Follower {
    /// Takes the instructions in the order of their addresses.
    pub fn new(model: &Model, code: &[(u64, &str)]) -> Self {
        let instruction = |&(address, text): &(u64, &str)| {
            let plain = text.split(['<', '/']).next().unwrap_or(text).trim();
            let (name, operands) = plain.split_once(char::is_whitespace).unwrap_or((plain, ""));
            let effects = (model.effects)(name, operands);
            let bytes = effects.iter().flatten().map(bytes).max().unwrap_or(0);
            let count = |effect: &Effect| {
                if let &Effect::Shift(_, _, number, _) = effect { Some([number; 3]) } else { None }
            };
            let is_request = text == model.request;
            let watched = if is_request { Some([0, 1, 2]) } else { effects.iter().flatten().find_map(count) };
            Instruction { address, is_request, watched, effects, bytes }
        };
        let (code, accesses, values) = (code.iter().map(instruction).collect(), [].into(), [].into());
        Follower { code, block: 0..0, accesses, settled: 0, values, shadow: Shadow::default(), count: 0 }
    }

    /// The current block reads or writes memory.
    pub fn access(&mut self, address: u64, size: usize) {
        // Unicorn reports a read across a page's end, and then the aligned word on each side.
        let (mut latest, before) =
            (self.accesses.range(self.settled..).rev(), address.wrapping_sub(size as u64));
        let is_across = |whole: &(u64, usize)| whole.1 == size && before < whole.0 && whole.0 < address;
        if address.is_multiple_of(1024)
            && latest.next() == Some(&(before, size))
            && latest.next().is_some_and(is_across)
        {
            self.accesses.pop_back();
            self.settled = self.accesses.len();
        } else {
            self.accesses.push_back((address, size));
        }
    }

    /// The instructions at which [`values`](Self::values) must be called.
    pub fn watched(&self) -> Vec<u64> {
        self.code.iter().filter(|it| it.watched.is_some()).map(|it| it.address).collect()
    }

    /// The current block is at a watched instruction. Registers are numbered from the first for arguments.
    pub fn values(&mut self, address: u64, register: impl Fn(usize) -> u64) {
        let watched = self.code[self.code.partition_point(|it| it.address < address)].watched;
        self.values.extend(watched.map(|numbers| numbers.map(register)));
    }

    /// A block starts, so all is known of the one before.
    pub fn block(&mut self, next: Range<u64>) {
        let block = std::mem::replace(&mut self.block, next);
        self.settled = 0;
        let code = &self.code[self.code.partition_point(|it| it.address < block.start)..];
        if !block.is_empty() && code.first().is_none_or(|first| first.address != block.start) {
            self.shadow.fail(block.start, Fault::Unknown);
        }
        for instruction in code.iter().take_while(|it| it.address < block.end) {
            let (first, mut bytes) = (self.accesses.front().map_or(0, |access| access.0), 0);
            while bytes < instruction.bytes
                && let Some((_, size)) = self.accesses.pop_front_if(|access| access.0 == first + bytes as u64)
            {
                bytes += size;
            }
            let effects = instruction.effects.as_deref().filter(|_| bytes == instruction.bytes);
            let values =
                instruction.watched.map_or([0; 3], |_| self.values.pop_front().expect("it was watched"));
            self.shadow.apply(
                instruction.address,
                effects,
                &Run { addresses: [first, 0], value: values[0], ..Run::default() },
            );
            if instruction.is_request {
                self.shadow.request(values);
            }
            self.count += 1;
        }
        if !self.accesses.is_empty() {
            self.shadow.fail(block.start, Fault::Unknown);
            self.accesses.clear();
        }
    }

    /// Ends a call, and gives its faults.
    pub fn finish(&mut self) -> Vec<(u64, Fault)> {
        self.block(0..0);
        std::mem::take(&mut self.shadow).faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{arm64, rv32};

    /// Runs one block, whose first instruction taints the eight bytes at address 64.
    fn faults(model: &Model, lines: &[&str], accesses: &[(u64, usize)]) -> Vec<(u64, Fault)> {
        let code = Vec::from_iter((0..).zip([&[model.request], lines].concat()));
        let mut follower = Follower::new(model, &code);
        follower.block(0..code.len() as u64);
        follower
            .watched()
            .into_iter()
            .for_each(|address| follower.values(address, |number| [0x4d43_0001, 64, 8][number]));
        accesses.iter().for_each(|&(address, size)| follower.access(address, size));
        follower.finish()
    }

    #[test]
    fn a_secret_is_followed_through_registers_flags_and_memory() {
        let after_a_load = |lines: &[&str], more: &[_]| {
            let lines = [&["ldp x1, x2, [sp]"], lines].concat();
            Vec::from_iter(
                faults(&arm64::MODEL, &lines, &[&[(64, 8), (72, 8)], more].concat()).iter().map(|it| it.1),
            )
        };
        let (branch, address) = ([Fault::Leak("a branch")], [Fault::Leak("an address")]);
        assert_eq!(after_a_load(&["cbz x2, 0x0"], &[]), []);
        assert_eq!(after_a_load(&["cbz x1, 0x0"], &[]), branch);
        assert_eq!(after_a_load(&["cmp x1, #3", "cset w2, eq", "ldrb w0, [x3, x2]"], &[(0, 1)]), address);
        assert_eq!(after_a_load(&["lsl x2, x1, #8", "tbz w2, #7, 0x0"], &[]), []);
        assert_eq!(after_a_load(&["lsl x2, x1, #8", "tbz w2, #8, 0x0"], &[]), branch);
        assert_eq!(after_a_load(&["lsl x3, x1, x2", "tbz w3, #7, 0x0"], &[]), []);
        assert_eq!(after_a_load(&["lsl x3, x1, x2", "tbz w3, #8, 0x0"], &[]), branch);
        assert_eq!(after_a_load(&["lsr x3, x2, x1", "tbz w3, #0, 0x0"], &[]), branch);
        assert_eq!(after_a_load(&["mov v0.d[1], x1", "fmov x2, d0", "br x2"], &[]), []);
        assert_eq!(
            after_a_load(&["mov v0.d[1], x1", "umlal v0.2d, v1.2s, v2.2s", "fmov x2, d0", "br x2"], &[]),
            branch
        );
        assert_eq!(
            after_a_load(&["strb w1, [x3]", "ldr x2, [x3]", "cbz x2, 0x0"], &[(7, 1), (0, 8)]),
            branch
        );
        let division = [Fault::Leak("a division's time")];
        assert_eq!(after_a_load(&["udiv x0, x1, x2"], &[]), division);
        for (mask, expected) in [("and w1, w1, #0x7f", &[][..]), ("and w1, w1, #0x80", &branch)] {
            assert_eq!(
                after_a_load(&[mask, "strb w1, [x3]", "ldrsb w2, [x3]", "tbz w2, #31, 0x0"], &[(0, 1); 2]),
                expected
            );
        }
        assert_eq!(
            faults(&rv32::MODEL, &["lw a1, 4(sp)", "sltu a2, a1, a3", "divu a0, a4, a2"], &[(68, 4)]),
            [(3, division[0])]
        );
    }

    #[test]
    fn an_unknown_instruction_or_access_is_a_fault() {
        assert_eq!(faults(&arm64::MODEL, &["fdiv d0, d1, d2"], &[]), [(1, Fault::Unknown)]);
        assert_eq!(faults(&arm64::MODEL, &["ldr x0, [x1]"], &[(0, 4)]), [(1, Fault::Unknown)]);
        assert_eq!(faults(&arm64::MODEL, &["nop"], &[(0, 4)]), [(0, Fault::Unknown)]);
    }
}
