//! A long run of additions with no doubling, in the coordinates (X, Y, Z², Z³).
//!
//! Keeping Z² and Z³ in place of Z saves each addition a squaring (Sutherland's `madd-2008-s`, in the
//! [Explicit-Formulas Database](https://hyperelliptic.org/EFD/g1p/auto-shortw-xyzz.html)). Comments are as in `formulas`.

use crate::formulas::{Affine, Jacobian, chord};
use fastk1_field::FieldElement;
use fastk1_field::backend::Field;
use fastk1_field::framed;

/// Any point in each lane. Every coordinate has magnitude 1.
#[allow(missing_docs)]
pub struct Xyzz<F> {
    pub x: F,
    pub y: F,
    pub zz: F,
    pub zzz: F,
}

impl<F: Field> Xyzz<F> {
    /// The point with this non-zero Z, or else with Z = 1.
    #[inline(always)]
    pub fn new(p: &Affine<F>, z: Option<&F>) -> Self {
        framed!({
            let Some(z) = z else {
                let one = F::splat(&FieldElement::ONE);
                return Xyzz { x: p.x, y: p.y.reduce(), zz: one, zzz: one };
            };
            let (Affine { x, y }, zz) = (p.scale(z), z.square());
            Xyzz { x, y, zz, zzz: zz.mul(z) }
        })
    }

    /// Adds `q` in 8M + 2S, with the exceptions of [`Jacobian::add_distinct`].
    #[inline(always)]
    pub fn add_distinct(&mut self, q: &Affine<F>) {
        F::enter(
            #[inline(always)]
            || {
                let (h, r) = (q.x.mul_sub(&self.zz, &self.x), q.y.mul_sub(&self.zzz, &self.y)); // 2·1
                let hh = h.square();
                let hhh = hh.mul(&h);
                self.zz.assign(&self.zz.mul(&hh));
                let Affine { x, y } = &chord(&self.x, &self.y, &hh, &hhh, &r, None);
                self.x.assign(x);
                self.y.assign(y);
                self.zzz.assign(&self.zzz.mul(&hhh));
            },
        )
    }

    /// The same point, whose Z is this one's Z². 2M.
    #[inline(always)]
    pub fn to_jacobian(&self) -> Jacobian<F> {
        framed!(Jacobian { x: self.x.mul(&self.zz), y: self.y.mul(&self.zzz), z: self.zz })
    }
}
