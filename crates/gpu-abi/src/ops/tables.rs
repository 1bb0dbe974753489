//! The multiples of G for `kernels/lib/generator.h`, which names the same widths.

use super::record::Writer;
use crate::runtime::Table;
use fastk1_group::{AffinePoint, Point};
use std::iter;

/// For secret scalars: 86 KiB.
pub static NARROW: Table = Table { name: "narrow", build: || odd_multiples(6) };

/// For public scalars: 5 MiB.
pub static WIDE: Table = Table { name: "wide", build: || odd_multiples(13) };

/// For each window i, the odd multiples of 2^(width·i)·G below 2^width times it.
fn odd_multiples(width: usize) -> Vec<u8> {
    const FINITE: &str = "the group's order is an odd prime that divides no small number";
    let (windows, entries) = (256 / width + 1, 1 << (width - 1));
    let mut table = vec![0; 64 * windows * entries];
    let mut writer = Writer(&mut table);
    let powers = iter::successors(Some(Point::from(AffinePoint::GENERATOR)), |point| Some(point.double()));
    for base in powers.step_by(width).take(windows) {
        let step = base.double().to_affine_vartime().expect(FINITE);
        let multiples = Vec::from_iter(iter::successors(Some(base), |&last| Some(last + step)).take(entries));
        for point in Point::to_affine_batch_vartime(&multiples) {
            writer.point(&point.expect(FINITE));
        }
    }
    table
}
