//! One ECDSA verification from another language. Both sides run in one process of that language, which
//! `cargo xtask bindings NAME --serve` builds and starts. A line on its input names the side to run on all its inputs.

use super::{VARIABLE, extra};
use anyhow::{Context, Result};
use fastk1::Backend;
use fastk1_benches::{Row, Work};
use std::{
    cell::RefCell,
    env,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    rc::Rc,
};

pub const ROWS: &[Row] = &[
    extra("python_verify", "coincurve", VARIABLE, || verify("python", Backend::single())),
    extra("wasm_verify", "tiny-secp256k1", VARIABLE, || verify("javascript", "wasm32")),
];

const SIGNATURES: usize = 1024;

fn verify(product: &str, backend: impl ToString) -> Result<Option<Work>> {
    let Some(runtime) = Runtime::start(product)? else { return Ok(None) };
    let runtime = Rc::new(RefCell::new(runtime));
    let side = |name: &'static str| {
        let runtime = runtime.clone();
        move || runtime.borrow_mut().count_valid(name)
    };
    let all_valid = |ours: &usize, peer: &usize| [*ours, *peer] == [SIGNATURES; 2];
    Ok(Some(Work::whole(backend, SIGNATURES, side("ours"), side("peer"), all_valid)))
}

struct Runtime {
    process: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Runtime {
    /// Gives `None` if the product cannot be built here. The chore has then said why.
    fn start(product: &str) -> Result<Option<Self>> {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args(["xtask", "bindings", product, "--serve"]).current_dir(env!("CARGO_MANIFEST_DIR"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().context("no pipe")?).lines();
        let mut runtime = Self { process, replies };
        // The build's tools print before it.
        let is_ready = runtime.replies.by_ref().map_while(Result::ok).any(|line| line == "serving");
        Ok(is_ready.then_some(runtime))
    }

    /// Panics if the program has ended, as a time without its work would be a false figure.
    fn count_valid(&mut self, side: &str) -> usize {
        let requests = self.process.stdin.as_mut().expect("the pipe is open");
        requests.write_all(format!("{side}\n").as_bytes()).expect("the program reads requests");
        self.replies.next().and_then(|reply| reply.ok()?.parse().ok()).expect("the program prints a count")
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        // This closes its input, at whose end it stops.
        let _ = self.process.wait();
    }
}
