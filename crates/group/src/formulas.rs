//! The group law, written once for every field back end.
//!
//! Jacobian coordinates (X, Y, Z) stand for (X/Z², Y/Z³), and Z = 0 for infinity. No formula uses the curve's
//! constant 7, so each also holds on the isomorphic curves y² = x³ + 7·z⁶. Points that share one Z can therefore
//! be treated as affine, and the result's Z multiplied by theirs at the end.
//!
//! Comments give magnitudes above 1 (see `fastk1-field`). M is a multiplication and S a squaring. Where it
//! can, a product follows one that it does not need, so that the multiplier does not wait.

use crate::{AffinePoint, Point};
use fastk1_base::backend::limbs;
use fastk1_field::FieldElement;
use fastk1_field::backend::{Field, Lanes, MAX_LANES};
use fastk1_field::framed;

/// 1, β and β²: multiplying x by βʲ multiplies a point by λʲ.
pub const BETA: [FieldElement; 3] = [
    FieldElement::ONE,
    FieldElement::from_canonical_limbs(limbs::from_hex(
        "7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee",
    )),
    FieldElement::from_canonical_limbs(limbs::from_hex(
        "851695d49a83f8ef919bb86153cbcb16630fb68aed0a766a3ec693d68e6afa40",
    )),
];

/// A finite point in each lane. x has magnitude 1, and y at most 2.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Affine<F> {
    pub x: F,
    pub y: F,
}

/// Any point in each lane. x has magnitude at most 2, and y and z have magnitude 1.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Jacobian<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

impl<F: Field> Affine<F> {
    /// The point `f(lane)` in each lane.
    #[inline(always)]
    pub fn load<'a>(f: impl Fn(usize) -> &'a AffinePoint) -> Self {
        Affine { x: F::load(|lane| &f(lane).x), y: F::load(|lane| &f(lane).y) }
    }

    /// Takes these coordinates.
    #[inline(always)]
    pub fn assign(&mut self, x: &F, y: &F) {
        self.x.assign(x);
        self.y.assign(y);
    }

    /// Negates the given lanes, where y has magnitude 1.
    #[inline(always)]
    pub fn negate_in(&self, lanes: Lanes) -> Self {
        Affine { x: self.x, y: self.y.negate_in(lanes) }
    }

    /// (x·z², y·z³): the same point with Z multiplied by `z`. 3M + 1S.
    #[inline(always)]
    pub fn scale(&self, z: &F) -> Self {
        F::enter(
            #[inline(always)]
            || {
                let zz = z.square();
                let yz = self.y.mul(z);
                Affine { x: self.x.mul(&zz), y: yz.mul(&zz) }
            },
        )
    }

    /// Meloni's addition of two points with one Z and different x, where q.y has magnitude 1. Adds `self` to `q`,
    /// brings `self` to the sum's Z, and returns the factor by which Z grew. 4M + 2S.
    #[inline(always)]
    pub fn add_sharing_z(&mut self, q: &mut Self) -> F {
        framed!({
            let (h, r) = (self.x.sub(&q.x).reduce(), self.y.sub(&q.y).reduce());
            let hh = h.square();
            let (own_x, other_x) = (self.x.mul(&hh), q.x.mul(&hh));
            let x = r.square_sub(&own_x.add(&other_x));
            let own_y = self.y.mul(&own_x.sub(&other_x)); // 2·3
            let y = r.mul_sub(&own_x.sub(&x), &own_y); // 1·3
            self.assign(&own_x, &own_y);
            q.assign(&x, &y);
            h
        })
    }
}

/// X and Y of a sum, over Z·h. The first point is (X, Y) over Z, and from it the second differs by h in X and r in Y.
/// In the `absent` lanes the result is the first point.
#[inline(always)]
pub fn chord<F: Field>(x: &F, y: &F, hh: &F, hhh: &F, r: &F, absent: Option<Lanes>) -> Affine<F> {
    framed!({
        let v = x.mul(hh); // 2·1
        let x = r.square_sub(&hhh.add(&v).add(&v));
        let (x, hhh) = match absent {
            Some(absent) => (F::select(absent, &v, &x), hhh.negate_in(!absent)),
            None => (x, hhh.neg()),
        };
        Affine { x, y: y.mul_add_mul(&hhh, r, &v.sub(&x)) } // 1·2 + 1·3
    })
}

impl<F: Field> Jacobian<F> {
    /// The point with Z = 1.
    #[inline(always)]
    pub fn from_affine(p: &Affine<F>) -> Self {
        framed!(Jacobian { x: p.x, y: p.y.reduce(), z: F::splat(&FieldElement::ONE) })
    }

    /// The same point in every lane.
    #[inline(always)]
    pub fn splat(p: &Point) -> Self {
        Jacobian { x: F::splat(&p.x), y: F::splat(&p.y), z: F::splat(&p.z) }
    }

    /// Each lane's point, then infinities.
    #[inline(always)]
    pub fn to_points(&self) -> [Point; MAX_LANES] {
        framed!({
            let mut points = [Point::INFINITY; MAX_LANES];
            self.x.store(|lane, x| points[lane].x = x);
            self.y.store(|lane, y| points[lane].y = y);
            self.z.store(|lane, z| points[lane].z = z);
            points
        })
    }

    #[inline(always)]
    fn assign(&mut self, other: &Self) {
        self.x.assign(&other.x);
        self.y.assign(&other.y);
        self.z.assign(&other.z);
    }

    /// Takes `other` in the given lanes.
    #[inline(always)]
    pub fn assign_in(&mut self, lanes: Lanes, other: &Self) {
        framed!({
            self.x.assign(&F::select(lanes, &other.x, &self.x));
            self.y.assign(&F::select(lanes, &other.y, &self.y));
            self.z.assign(&F::select(lanes, &other.z, &self.z));
        })
    }

    /// The same point with Z multiplied by `z`.
    #[inline(always)]
    pub fn scale(&self, z: &F) -> Self {
        let Affine { x, y } = Affine { x: self.x, y: self.y }.scale(z);
        Jacobian { x, y, z: self.z.mul(z) }
    }

    /// Doubles in 3M + 4S. No finite point has y = 0, and Z = 0 stays so: there is no special case.
    #[inline(always)]
    pub fn double(&mut self) {
        F::enter(
            #[inline(always)]
            || {
                let xx = self.x.square(); // 2·2
                let yy = self.y.square();
                let slope = xx.half().add(&xx); // 2.5
                // Negating Z instead of Y gives the same point.
                self.z.assign(&self.y.mul(&self.z.neg())); // 1·2
                let t = self.x.mul(&yy); // 2·1
                let x_less_t = slope.square_sub(&t.add(&t).add(&t)); // 2.5²
                self.x.assign(&x_less_t.add(&t));
                self.y.assign(&slope.mul_add_square(&x_less_t, &yy)); // 2.5·1 + 1
            },
        )
    }

    /// The differences of x and of y from `self` to `q`, over this point's Z. With a `scale`, `q` is on the true
    /// curve and `self` on the isomorphic curve of that Z. Borrow the result: moving out of it would copy both vectors.
    #[inline(always)]
    fn differences(&self, q: &Affine<F>, scale: Option<&F>) -> (F, F) {
        framed!({
            let scaled;
            let z = match scale {
                Some(scale) => {
                    scaled = self.z.mul(scale);
                    &scaled
                }
                None => &self.z,
            };
            let zz = z.square();
            let yz = q.y.mul(z); // 2·1
            (q.x.mul_sub(&zz, &self.x), yz.mul_sub(&zz, &self.y))
        })
    }

    /// The sum, along the [`chord`] with these differences.
    #[inline(always)]
    fn sum_along(&self, h: &F, r: &F, absent: Option<Lanes>) -> Self {
        framed!({
            let hh = h.square();
            let z = self.z.mul(h);
            let Affine { x, y } = chord(&self.x, &self.y, &hh, &hh.mul(h), r, absent);
            Jacobian { x, y, z }
        })
    }

    /// Adds `q` in 8M + 3S. If `self` is infinite or ±q, Z becomes 0, and every later step keeps it so: a caller
    /// either proves that this cannot happen, or looks at Z in the end.
    #[inline(always)]
    pub fn add_distinct(&mut self, q: &Affine<F>, scale: Option<&F>) {
        F::enter(
            #[inline(always)]
            || {
                let (h, r) = &self.differences(q, scale);
                self.assign(&self.sum_along(h, r, None));
            },
        )
    }

    /// Adds `q` to any point.
    #[inline(always)]
    pub fn add_complete(&mut self, q: &Affine<F>) {
        F::enter(
            #[inline(always)]
            || {
                let (infinite, mut twice) = (self.z.is_zero(), *self);
                self.add_distinct(q, None);
                twice.double();
                // For a finite point, Z = 0 says that h = 0, and then X = r².
                self.assign_in(self.z.is_zero() & self.x.is_zero(), &twice);
                self.assign_in(infinite, &Self::from_affine(q));
            },
        )
    }

    /// Adds any point to any point.
    #[inline(always)]
    pub fn add_jacobian(&mut self, q: &Self) {
        // On the isomorphic curve of q's Z, q is affine.
        let p = *self;
        Affine { x: self.x, y: self.y } = Affine { x: p.x, y: p.y }.scale(&q.z);
        self.add_complete(&Affine { x: q.x, y: q.y });
        self.z = self.z.mul(&q.z);
        self.assign_in(q.z.is_zero(), &p);
    }

    /// Adds `q` to any public point, on a back end with one lane.
    #[inline(always)]
    pub fn add_vartime(&mut self, q: &Affine<F>, scale: Option<&F>) {
        F::enter(
            #[inline(always)]
            || {
                if self.z.any_zero_vartime() {
                    *self = Self::from_affine(&scale.map_or(*q, |scale| q.scale(scale)));
                    return;
                }
                let (h, r) = &self.differences(q, scale);
                if h.any_zero_vartime() && r.any_zero_vartime() {
                    self.double()
                } else {
                    self.assign(&self.sum_along(h, r, None))
                }
            },
        )
    }

    /// One step of a sum whose terms may be absent: adds `q` except in the `absent` lanes. `empty` tracks the
    /// lanes that have had no term yet. Exceptions are as in [`add_distinct`](Self::add_distinct), in the absent lanes
    /// too. Those are rescaled and not just kept, as a long run of unchanged values shows in the time of AVX2 code.
    #[inline(always)]
    pub fn add_term(&mut self, q: &Affine<F>, absent: Lanes, empty: &mut Lanes) {
        F::enter(
            #[inline(always)]
            || {
                let (h, r) = &self.differences(q, None);
                let (sum, first) = (self.sum_along(h, r, Some(absent)), *empty & !absent);
                self.z.assign(&F::select(first, &F::splat(&FieldElement::ONE), &sum.z));
                self.x.assign(&F::select(first, &q.x, &sum.x));
                self.y.assign(&F::select(first, &q.y.reduce(), &sum.y));
            },
        );
        *empty = *empty & absent;
    }
}
