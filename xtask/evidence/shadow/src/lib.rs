//! Keeps, for each bit of the registers and of memory, whether it may depend on a secret.
//!
//! A CPU's model turns an instruction into [`Effect`]s, or refuses it. No effect looks at a secret value, so a run that meets no
//! leak shows the same of every secret for which the declassified results are the same.

pub mod arm64;
pub mod emulated;
pub mod rv32;
#[cfg(feature = "x86")]
pub mod x86;

use std::fmt;

/// The taint of one operand, lowest byte first.
type Bits = [u8; 64];

/// Up to 64 bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The first byte in the model's own layout of its registers, and the length.
    Register(usize, usize),
    /// Which of the instruction's accesses it is in, the offset there, and the length.
    Memory(usize, usize, usize),
}

/// For the middle of an instruction. Registers lie below it.
const SCRATCH: Place = Place::Register(4096 - 64, 64);

/// What an instruction does to the taint.
pub enum Effect {
    /// Each bit gets the taint of the same bit of every source. So bits past the sources' ends lose theirs.
    Move(Place, Vec<Place>),
    /// Every bit of the first list depends on every bit of the second.
    Mix(Vec<Place>, Vec<Place>),
    /// A move of up to 64 bits, which a constant shifts or masks.
    Map(Place, Place, Box<dyn Fn(u64) -> u64>),
    /// A move of up to 64 bits, shifted by the value of the numbered register. Its own taint is another effect's.
    Shift(Place, Place, usize, fn(u64, u64) -> u64),
    /// A move of those elements, of this many bytes each, that a public mask selects.
    Masked(Place, Place, usize),
    /// The first place's bit is clean where the second or the third has a public bit that equals this word's: the 0 of an `and`,
    /// or the 1 of an `or`. Elsewhere it has the taint of both.
    Absorb(Place, [Place; 2], u64),
    /// These must not depend on a secret, as they decide the named thing.
    Public(Vec<Place>, &'static str),
}

/// The public values that one run of an instruction has.
#[derive(Default)]
pub struct Run {
    /// Where each of its accesses starts.
    pub addresses: [u64; 2],
    /// Its mask or the count of its shift, if it has one.
    pub value: u64,
    /// The registers of an [`Effect::Absorb`], of which only the public bits are used.
    pub operands: [u64; 2],
}

/// Why a run shows nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A secret decides the named thing.
    Leak(&'static str),
    /// The instruction is not in the model, or touched other memory than the model says.
    Unknown,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Leak(thing) => write!(f, "a secret decides {thing}"),
            Fault::Unknown => write!(f, "the model lacks an instruction"),
        }
    }
}

const PAGE: usize = 1 << 20;

/// One call's taint. At the start there is none.
pub struct Shadow {
    registers: Box<[u8; 4096]>,
    pages: Vec<(usize, Box<[u8]>)>,
    /// The first instructions at fault, by address.
    pub faults: Vec<(u64, Fault)>,
}

impl Default for Shadow {
    fn default() -> Self {
        Shadow { registers: Box::new([0; _]), pages: Vec::new(), faults: Vec::new() }
    }
}

impl Shadow {
    /// Does as a request of `fastk1-base`'s `valgrind` module says: its code, an address and a length.
    pub fn request(&mut self, [code, address, length]: [u64; 3]) {
        let taint = match code {
            0x4d43_0001 => 0xff,
            0x4d43_0002 => 0,
            _ => return,
        };
        (address..address + length).for_each(|address| self.memory(address as usize)[0] = taint);
    }

    /// Notes a fault.
    pub fn fail(&mut self, address: u64, fault: Fault) {
        if self.faults.len() < 3 && !self.faults.contains(&(address, fault)) {
            self.faults.push((address, fault));
        }
    }

    /// Follows the instruction at this address.
    pub fn apply(&mut self, address: u64, effects: Option<&[Effect]>, run: &Run) {
        let Some(effects) = effects else { return self.fail(address, Fault::Unknown) };
        for effect in effects {
            match effect {
                Effect::Move(to, from) => {
                    let bits = self.union(from, run);
                    self.write(*to, &bits, run);
                }
                Effect::Mix(to, from) => {
                    let bits = [if self.union(from, run) == [0; 64] { 0 } else { 0xff }; 64];
                    to.iter().for_each(|&to| self.write(to, &bits, run));
                }
                Effect::Map(to, from, map) => self.map(*to, *from, map, run),
                Effect::Shift(to, from, _, shift) => self.map(*to, *from, |bits| shift(bits, run.value), run),
                Effect::Masked(to, from, size) => {
                    let (mut bits, new) = (self.union(&[*to], run), self.union(&[*from], run));
                    (0..64).filter(|i| run.value >> (i / size) & 1 == 1).for_each(|i| bits[i] = new[i]);
                    self.write(*to, &bits, run);
                }
                Effect::Absorb(to, from, absorbing) => {
                    let [a, b] = from.map(|place| {
                        u64::from_le_bytes(*self.union(&[place], run).first_chunk().expect("there are 64"))
                    });
                    let [first, second] = run.operands.map(|value| value ^ absorbing);
                    self.map(*to, from[0], |_| (a | b) & (a | first) & (b | second), run);
                }
                Effect::Public(places, thing) if self.union(places, run) != [0; 64] => {
                    self.fail(address, Fault::Leak(thing))
                }
                Effect::Public(..) => {}
            }
        }
    }

    fn map(&mut self, to: Place, from: Place, map: impl Fn(u64) -> u64, run: &Run) {
        let mut bits = self.union(&[from], run);
        let word = bits.first_chunk_mut().expect("there are 64");
        *word = map(u64::from_le_bytes(*word)).to_le_bytes();
        self.write(to, &bits, run);
    }

    /// From this address to the end of its page.
    fn memory(&mut self, address: usize) -> &mut [u8] {
        let index = self.pages.iter().position(|page| page.0 == address / PAGE).unwrap_or_else(|| {
            self.pages.push((address / PAGE, vec![0; PAGE].into()));
            self.pages.len() - 1
        });
        &mut self.pages[index].1[address % PAGE..]
    }

    /// Calls `f` with each part of a place, and the part's offset.
    #[inline(always)]
    fn parts(&mut self, place: Place, run: &Run, mut f: impl FnMut(&mut [u8], usize)) {
        match place {
            Place::Register(first, length) => f(&mut self.registers[first..][..length], 0),
            Place::Memory(access, offset, length) => {
                let first = run.addresses[access] as usize + offset;
                let in_page = length.min(PAGE - first % PAGE);
                f(&mut self.memory(first)[..in_page], 0);
                if in_page < length {
                    f(&mut self.memory(first + in_page)[..length - in_page], in_page);
                }
            }
        }
    }

    #[inline(always)]
    fn union(&mut self, places: &[Place], run: &Run) -> Bits {
        let mut bits = [0; 64];
        for &place in places {
            self.parts(place, run, |part, offset| {
                bits[offset..].iter_mut().zip(part).for_each(|(a, b)| *a |= *b)
            });
        }
        bits
    }

    #[inline(always)]
    fn write(&mut self, place: Place, bits: &Bits, run: &Run) {
        self.parts(place, run, |part, offset| part.copy_from_slice(&bits[offset..][..part.len()]));
    }
}

impl Effect {
    fn clear(place: Place) -> Self {
        Effect::Move(place, Vec::new())
    }

    fn map(to: Place, from: Place, map: impl Fn(u64) -> u64 + 'static) -> Self {
        Effect::Map(to, from, Box::new(map))
    }
}

/// Whether a list with blanks between its words has this one.
fn is_in(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|word| word == name)
}

/// A disassembler's number, as the bits that it stands for.
fn number(text: &str) -> Option<u64> {
    let (is_negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    let size =
        digits.strip_prefix("0x").map_or(digits.parse().ok(), |hex| u64::from_str_radix(hex, 16).ok())?;
    Some(if is_negative { size.wrapping_neg() } else { size })
}
