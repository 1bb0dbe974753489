//! The operations. So far there is only the test that a device computes at all.

use crate::runtime::{Dialect, Job, Program, Table};
use crate::{Engine, Error};

pub(crate) fn prelude(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::OpenCl => {
            "#define KERNEL __kernel\n#define P __global unsigned *\n#define T get_global_id(0)"
        }
        _ => {
            "#define KERNEL extern \"C\" __global__\n#define P unsigned *\n#define T (blockIdx.x * blockDim.x + threadIdx.x)"
        }
    }
}

#[doc(hidden)]
pub static PROGRAMS: &[&Program] = &[&TRIPLE];

static TRIPLE: Program = Program {
    name: "triple",
    parts: &["KERNEL void triple(P table, P a, P b, P in, P c, P d, P out, P e, unsigned count, unsigned threads) {
        if (T < threads) out[T] = table[0] * in[T];
    }"],
    kernels: &["triple"],
    known_answers,
};

fn known_answers(engine: &Engine) -> Result<bool, Error> {
    static THREE: Table = Table { name: "three", build: || vec![3, 0, 0, 0] };
    let pack = |index: usize, record: &mut [u8], _: &mut [u8]| record[0] = index as u8;
    let job = Job { table: Some(&THREE), ..Job::new(&TRIPLE, "triple", 4, 4, &pack) };
    let mut results = [0; 4];
    engine.run(&job, &mut results, |_, record, _, result| *result = record[0])?;
    Ok(!engine.is_cpu() && results == [0, 3, 6, 9])
}
