//! The primitives through the public API, on each integer back end: `cargo bench --package fastk1-benches`.

use criterion::Criterion;
use fastk1::group::{AffinePoint, FieldElement, Point, Scalar, mul_add_vartime};
use fastk1::{Backend, ct};
use fastk1_testkit::Rng;
use std::hint::black_box;

/// A value of each kind.
struct Operands {
    x: FieldElement,
    k: Scalar,
    point: Point,
    affine: AffinePoint,
}

fn operands() -> Vec<Operands> {
    let mut rng = Rng::new(1);
    let operands = |_| {
        let (x, k) =
            (FieldElement::from_bytes_reduced(&rng.bytes()), Scalar::from_bytes_reduced(&rng.secret()));
        let affine = ct::mul_generator(&k.invert()).to_affine().expect("k is not zero");
        Operands { x, k, point: ct::mul_generator(&k), affine }
    };
    // Enough that the branch predictor cannot learn the variable-time code's inputs.
    (0..1024).map(operands).collect()
}

fn main() {
    let (mut criterion, operands) = (Criterion::default().configure_from_args(), operands());
    for backend in [Backend::Portable64, Backend::Portable32, Backend::Adx] {
        if let Err(error) = Backend::force(Some(backend)) {
            eprintln!("left out: {error}");
            continue;
        }
        let mut group = criterion.benchmark_group(backend.to_string());
        macro_rules! bench {
            ($name:literal, |$o:ident| $work:expr) => {
                group.bench_function($name, |bencher| {
                    let mut operands = operands.iter().cycle();
                    bencher.iter(|| black_box(operands.next()).map(|$o| $work))
                })
            };
        }
        bench!("field/mul", |o| o.x * o.affine.x());
        bench!("field/sqrt", |o| o.x.sqrt());
        bench!("field/invert", |o| o.x.invert());
        bench!("field/invert_vartime", |o| o.x.invert_vartime());
        bench!("scalar/mul", |o| o.k * o.k);
        bench!("scalar/invert", |o| o.k.invert());
        bench!("scalar/invert_vartime", |o| o.k.invert_vartime());
        bench!("point/double", |o| o.point.double());
        bench!("point/add", |o| o.point + o.affine);
        bench!("point/mul_add_vartime", |o| mul_add_vartime(&o.k, &-o.k, &o.affine));
        bench!("ct/mul_generator", |o| ct::mul_generator(&o.k));
        bench!("ct/mul", |o| ct::mul(&o.k, &o.affine));
        group.finish();
    }
    criterion.final_summary();
}
