//! RFC 6979's first candidate for many seeds at once, with SHA-256 (FIPS 180-4) on one message in each lane.
//!
//! A lane is an element of an array. Inlined into a function with a vector unit's features, each loop over the lanes
//! becomes one instruction.

use crate::hmac::HmacSha256;
use crate::sha256::INITIAL;
use fastk1_base::backend::through_pointer;

/// A 32-bit word in each lane.
type Word<const N: usize> = [u32; N];

/// A state or a hash.
type Words<const N: usize> = [Word<N>; 8];

/// The first 32 bits of the fractions of the first 64 primes' cube roots.
const ROUND_CONSTANTS: [u32; 64] = {
    let (mut constants, mut count, mut candidate) = ([0; 64], 0, 2u128);
    while count < 64 {
        let mut divisor = 2;
        while candidate % divisor != 0 {
            divisor += 1;
        }
        if divisor == candidate {
            let (mut root, mut bit) = (0u128, 1 << 35);
            while bit > 0 {
                root |= if (root | bit).pow(3) <= candidate << 96 { bit } else { 0 };
                bit >>= 1;
            }
            (constants[count], count) = (root as u32, count + 1);
        }
        candidate += 1;
    }
    constants
};

/// The word `$value` for each lane.
macro_rules! each {
    ($lane:ident => $value:expr) => {{
        let mut word = [0; N];
        #[allow(clippy::needless_range_loop)]
        for $lane in 0..N {
            word[$lane] = $value;
        }
        word
    }};
}

/// A vector unit.
pub trait Features {
    /// Calls `f` in a function of its own, compiled with the unit's CPU features.
    fn enter<R>(f: impl FnOnce() -> R) -> R;
}

#[inline(always)]
fn compress<U: Features, const N: usize>(state: &mut Words<N>, block: &[Word<N>; 16]) {
    U::enter(
        #[inline(always)]
        || {
            let rotations = |x: u32, [a, b]: [u32; 2]| x.rotate_right(a) ^ x.rotate_right(b);
            let (mut schedule, mut s) = (*block, *state);
            for (turn, constants) in ROUND_CONSTANTS.as_chunks::<16>().0.iter().enumerate() {
                macro_rules! rounds {
                    ($($i:literal)*) => {$(through_pointer(#[inline(always)] || {
                        let [a, b, c, d, e, f, g, h] = s;
                        let [w, w1, w9, w14] = [0, 1, 9, 14].map(|ahead| schedule[($i + ahead) % 16]);
                        let t = each!(l => h[l]
                            .wrapping_add(constants[$i].wrapping_add(w[l]))
                            .wrapping_add(e[l] & f[l] | !e[l] & g[l])
                            .wrapping_add(rotations(e[l], [6, 11]) ^ e[l].rotate_right(25)));
                        let first = each!(l => t[l]
                            .wrapping_add(a[l] & b[l] | c[l] & (a[l] | b[l]))
                            .wrapping_add(rotations(a[l], [2, 13]) ^ a[l].rotate_right(22)));
                        s = [first, a, b, c, each!(l => d[l].wrapping_add(t[l])), e, f, g];
                        if turn < 3 {
                            schedule[$i] = each!(l => w[l]
                                .wrapping_add(w9[l])
                                .wrapping_add(rotations(w1[l], [7, 18]) ^ w1[l] >> 3)
                                .wrapping_add(rotations(w14[l], [17, 19]) ^ w14[l] >> 10));
                        }
                    });)*};
                }
                rounds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
            }
            for (word, added) in state.as_flattened_mut().iter_mut().zip(s.as_flattened()) {
                *word = word.wrapping_add(*added);
            }
        },
    )
}

/// An HMAC key's inner and outer states.
type Key<const N: usize> = [Words<N>; 2];

#[inline(always)]
fn keyed<U: Features, const N: usize>(key: &Words<N>) -> Key<N> {
    let mut states = [INITIAL.map(|word| [word; N]); 2];
    for (state, pad) in states.iter_mut().zip([0x3636_3636, 0x5c5c_5c5c]) {
        let mut block = [[pad; N]; 16];
        for (word, key) in block.as_flattened_mut().iter_mut().zip(key.as_flattened()) {
            *word ^= key;
        }
        compress::<U, N>(state, &block);
    }
    states
}

/// The hash of one block, `value`, and then, if there is one, a separating byte and a seed.
#[inline(always)]
fn finish<U: Features, const N: usize>(
    mut state: Words<N>,
    value: &Words<N>,
    tail: Option<(u8, &[Word<N>])>,
) -> Words<N> {
    let (mut message, mut bytes) = ([[0; N]; 48], 32);
    message[..8].copy_from_slice(value);
    message[8] = [0x80 << 24; N];
    if let Some((separator, seed)) = tail {
        // The separator moves each byte of the seed one place on.
        let mut last = [separator.into(); N];
        for (word, next) in message[8..].iter_mut().zip(seed.iter().chain(&[[0x80 << 24; N]])) {
            (*word, last) = (each!(l => last[l] << 24 | next[l] >> 8), *next);
        }
        bytes += 1 + 4 * seed.len();
    }
    let words = (bytes + 9).next_multiple_of(64) / 4;
    message[words - 1] = [8 * (64 + bytes as u32); N];
    for block in message[..words].as_chunks().0 {
        compress::<U, N>(&mut state, block);
    }
    state
}

#[inline(always)]
fn tag<U: Features, const N: usize>(
    [inner, outer]: &Key<N>,
    value: &Words<N>,
    tail: Option<(u8, &[Word<N>])>,
) -> Words<N> {
    through_pointer(
        #[inline(always)]
        || finish::<U, N>(*outer, &finish::<U, N>(*inner, value, tail), None),
    )
}

/// `HmacDrbg::new(seed).generate()` for the first `parts` ≤ 3 parts of each seed. The caller wipes the stack.
#[inline(always)]
pub fn first_candidates<U: Features, const N: usize>(
    seeds: &[[[u8; 32]; 3]; N],
    parts: usize,
) -> [[u8; 32]; N] {
    let seed = into_lanes(seeds);
    let HmacSha256 { inner, outer } = &HmacSha256::ZERO_KEY;
    let (mut key, mut value) =
        ([inner, outer].map(|state| state.0.map(|word| [word; N])), [[0x0101_0101; N]; 8]);
    for separator in 0..2 {
        key = keyed::<U, N>(&tag::<U, N>(&key, &value, Some((separator, &seed[..8 * parts]))));
        value = tag::<U, N>(&key, &value, None);
    }
    from_lanes(&tag::<U, N>(&key, &value, None))
}

// Inlined, these two would be compiled to gathers and scatters, which are slow.

#[inline(never)]
fn into_lanes<const N: usize>(seeds: &[[[u8; 32]; 3]; N]) -> [Word<N>; 24] {
    core::array::from_fn(|i| each!(l => u32::from_be_bytes(seeds[l].as_flattened().as_chunks().0[i])))
}

#[inline(never)]
fn from_lanes<const N: usize>(words: &Words<N>) -> [[u8; 32]; N] {
    let mut hashes = [[0; 32]; N];
    for (i, word) in words.iter().enumerate() {
        for (hash, word) in hashes.iter_mut().zip(word) {
            hash.as_chunks_mut().0[i] = word.to_be_bytes();
        }
    }
    hashes
}
