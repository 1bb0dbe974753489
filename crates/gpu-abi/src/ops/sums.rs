//! Multi-scalar multiplication, and the Bulletproofs that rest on it.

use super::programs::SUMS;
use super::record::{UNCOMPRESSED, Writer};
use crate::runtime::Job;
use crate::{Engine, Error};
use fastk1_group::{AffinePoint, Point, Scalar, multi_mul_vartime};
use fastk1_zk::pedersen::Commitment;
use fastk1_zk::range::{Claim, Generators, Proof};
use std::borrow::Borrow;
use std::cell::OnceCell;

/// `SUM_WIDTH` in `kernels/sums.c`.
const WIDTH: usize = 6;
const WINDOWS: usize = 256 / WIDTH + 1;
const TERM: usize = 96;

/// The terms of one job, which are 24 MiB.
const TERMS_MAX: usize = 1 << 18;

/// The terms of one thread. Summing its buckets costs as much as 90 more.
const SLICE: usize = 256;

/// The points that one thread adds.
const FAN_IN: usize = 32;

/// The most range proofs in one sum.
const PROOFS_MAX: usize = 4096;

type Sum = Option<[u8; 65]>;

impl Engine {
    /// Σ k·P over the terms (k, P), for **public** values.
    pub fn multi_mul_vartime(&self, terms: &[(Scalar, AffinePoint)]) -> Result<Point, Error> {
        if self.is_cpu() {
            return Ok(multi_mul_vartime(&Scalar::ZERO, terms));
        }
        terms.chunks(TERMS_MAX).map(|terms| self.sum_in_slices(terms, SLICE)).sum()
    }

    pub(super) fn sum_in_slices(
        &self,
        terms: &[(Scalar, AffinePoint)],
        slice: usize,
    ) -> Result<Point, Error> {
        let mut sums = self.sum_windows(terms, slice)?;
        while sums.len() > WINDOWS {
            sums = self.sum_points(&sums)?;
        }
        sums.iter().rev().try_fold(Point::INFINITY, |total, sum| {
            let total = (0..WIDTH).fold(total, |total, _| total.double());
            let sum = sum.map(|sum| AffinePoint::from_sec1(&sum)).transpose();
            Ok(sum.map_err(|_| Error::WrongAnswer { program: SUMS.name })?.map_or(total, |sum| total + sum))
        })
    }

    /// For each slice in turn, the sum of each window.
    fn sum_windows(&self, terms: &[(Scalar, AffinePoint)], slice: usize) -> Result<Vec<Sum>, Error> {
        let mut shared = vec![0; TERM * terms.len()];
        terms
            .iter()
            .fold(&mut Writer(&mut shared), |writer, (k, point)| writer.limbs(k.limbs()).point(point));
        let pack = |i: usize, record: &mut [u8], _: &mut [u8]| {
            let first = i / WINDOWS * slice;
            Writer(record)
                .word((i % WINDOWS) as u32)
                .word(first as u32)
                .word(terms.len().min(first + slice) as u32);
        };
        let job = Job::new(&SUMS, "sum_windows", 12, UNCOMPRESSED, &pack);
        let job = Job { shared: &shared, scratch_per_thread: 96 << (WIDTH - 1), ..job };
        self.keys(&job, WINDOWS * terms.len().div_ceil(slice))
    }

    /// Merges each [`FAN_IN`] slices into one.
    fn sum_points(&self, sums: &[Sum]) -> Result<Vec<Sum>, Error> {
        let addends = |i: usize| {
            sums[i / WINDOWS * WINDOWS * FAN_IN + i % WINDOWS..]
                .iter()
                .step_by(WINDOWS)
                .take(FAN_IN)
                .flatten()
        };
        let pack = |i: usize, _: &mut [u8], tail: &mut [u8]| {
            addends(i).fold(&mut Writer(tail), |writer, sum| writer.key(sum, UNCOMPRESSED));
        };
        let tail_len = |i| UNCOMPRESSED * addends(i).count();
        let job = Job { tail_len: Some(&tail_len), ..Job::new(&SUMS, "sum_points", 0, UNCOMPRESSED, &pack) };
        self.keys(&job, WINDOWS * sums.len().div_ceil(WINDOWS * FAN_IN))
    }

    /// [`Generators::verify_batch`] for whole Bulletproofs. The CPU computes the challenges and the scalars, and the
    /// devices the sums.
    pub fn verify_range_proofs<C: AsRef<[Commitment]>, P: Borrow<Proof>>(
        &self,
        generators: &Generators,
        items: &[(C, Claim<'_>, P)],
    ) -> Result<Vec<Result<(), fastk1_zk::Error>>, Error> {
        if self.is_cpu() {
            return Ok(generators.verify_batch(items));
        }
        let failure = OnceCell::new();
        // After a failure every sum passes, which ends the search soonest. Those verdicts are dropped.
        let verdicts = generators.verify_batch_with(items, PROOFS_MAX, |terms| {
            failure.get().is_some()
                || match self.multi_mul_vartime(terms) {
                    Ok(sum) => sum.is_infinity().into(),
                    Err(error) => failure.set(error).is_ok(),
                }
        });
        failure.into_inner().map_or(Ok(verdicts), Err)
    }
}
