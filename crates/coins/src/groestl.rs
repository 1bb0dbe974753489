//! Grøstl-512, for Groestlcoin's checksums, which also cover private keys. The `groestl` crate indexes tables by its
//! input, and takes half a megabyte of stack in an unoptimised build.
//!
//! The state is 8 rows of 16 bytes, each an element of AES's field. It is held as eight planes: bit 16·row + column of
//! plane i is bit i of that byte. Every step is then a few operations on whole planes, in constant time.

use core::array::from_fn;

type Planes = [u128; 8];

/// The hash of `data`.
pub fn groestl512(data: &[u8]) -> [u8; 64] {
    let blocks = (data.len() + 9).div_ceil(128);
    let count = (blocks as u64).to_be_bytes();
    let padded = |i: usize| match (i + 8).checked_sub(128 * blocks) {
        Some(place) => count[place],
        None => data.get(i).copied().unwrap_or(u8::from(i == data.len()) << 7),
    };
    // The state starts as the hash's length, 0x200 bits.
    let mut state = planes(|i| if i == 126 { 2 } else { 0 });
    for block in 0..blocks {
        let message = planes(|i| padded(128 * block + i));
        state = add(add(state, permute(add(state, message), P)), permute(message, Q));
    }
    let last = add(state, permute(state, P));
    from_fn(|i| (0..8).fold(0, |byte, bit| byte | ((last[bit] >> place(64 + i)) as u8 & 1) << bit))
}

/// The bit of a plane for byte `i`. Bytes fill the state column by column.
fn place(i: usize) -> usize {
    16 * (i % 8) + i / 8
}

fn planes(byte: impl Fn(usize) -> u8) -> Planes {
    from_fn(|bit| (0..128).fold(0, |plane, i| plane | u128::from(byte(i) >> bit & 1) << place(i)))
}

/// What tells the two permutations apart.
struct Permutation {
    /// Is added to every plane in each round.
    flip: u128,
    /// The row to which each round adds 16·column + round.
    row: usize,
    /// How far each row moves left.
    shifts: [u32; 8],
}

const P: Permutation = Permutation { flip: 0, row: 0, shifts: [0, 1, 2, 3, 4, 5, 6, 11] };
const Q: Permutation = Permutation { flip: !0, row: 7, shifts: [1, 3, 5, 11, 0, 2, 4, 6] };

fn permute(mut state: Planes, Permutation { flip, row, shifts }: Permutation) -> Planes {
    let shift = |plane: u128| {
        let row = |i: usize| u128::from(((plane >> (16 * i)) as u16).rotate_right(shifts[i])) << (16 * i);
        (0..8).fold(0, |rows, i| rows | row(i))
    };
    for round in 0..14 {
        let [a, b, c, d] = from_fn(|bit| 0xffff * (round >> bit & 1));
        let constant =
            [a, b, c, d, 0xaaaa, 0xcccc, 0xf0f0, 0xff00].map(|plane: u128| plane << (16 * row) ^ flip);
        state = mix(substitute(add(state, constant)).map(shift));
    }
    state
}

/// AES's S-box: x^254, then an affine map.
fn substitute(x: Planes) -> Planes {
    let x2 = square(x);
    let x3 = multiply(x2, x);
    let x12 = square(square(x3));
    let x240 = square(square(square(square(multiply(x12, x3)))));
    let y = multiply(multiply(x240, x12), x2);
    from_fn(|i| (0..5).fold(if 0x63 >> i & 1 == 1 { !0 } else { 0 }, |sum, k| sum ^ y[(i + 8 - k) % 8]))
}

/// Multiplies each column by the circulant matrix (2, 2, 3, 4, 5, 3, 5, 7), one bit of its entries at a time.
fn mix(x: Planes) -> Planes {
    let rows = |below: &[u32]| x.map(|plane| below.iter().fold(0, |sum, k| sum ^ plane.rotate_right(16 * k)));
    let twice = |x: Planes| reduce(from_fn(|i| if (1..9).contains(&i) { x[i - 1] } else { 0 }));
    add(twice(add(twice(rows(&[3, 4, 6, 7])), rows(&[0, 1, 2, 5, 7]))), rows(&[2, 4, 5, 6, 7]))
}

fn add(a: Planes, b: Planes) -> Planes {
    from_fn(|i| a[i] ^ b[i])
}

fn square(a: Planes) -> Planes {
    reduce(from_fn(|i| if i % 2 == 0 { a[i / 2] } else { 0 }))
}

fn multiply(a: Planes, b: Planes) -> Planes {
    let mut product = [0; 15];
    for i in 0..8 {
        for j in 0..8 {
            product[i + j] ^= a[i] & b[j];
        }
    }
    reduce(product)
}

/// A polynomial modulo x⁸ + x⁴ + x³ + x + 1.
#[inline]
fn reduce(mut terms: [u128; 15]) -> Planes {
    for i in (0..7).rev() {
        for power in [0, 1, 3, 4] {
            terms[i + power] ^= terms[i + 8];
        }
    }
    from_fn(|i| terms[i])
}

#[cfg(test)]
mod tests {
    use super::*;
    use groestl::{Digest, Groestl512};

    #[test]
    fn the_hash_equals_the_groestl_crates_on_both_sides_of_each_padding() {
        let mut rng = fastk1_testkit::Rng::new(1);
        for length in [0, 1, 21, 34, 64, 78, 119, 120, 127, 128, 247, 248, 300] {
            let data = rng.vec(length);
            assert_eq!(groestl512(&data)[..], Groestl512::digest(&data)[..], "{length} bytes");
        }
    }
}
