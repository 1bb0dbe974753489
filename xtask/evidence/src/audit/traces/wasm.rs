//! Traces WebAssembly by rewriting it, so that it hashes every condition and every address as it runs.
//!
//! The condition of a `select` counts too, because an engine may compile one to a branch.

use super::compare::{Machine, Run, Seed};
use super::lacks;
use crate::process;
use anyhow::{Context, Result, bail};
use std::{fs, path::Path, path::PathBuf, process::Command};

/// `$observe` adds the top of the stack to the hash and leaves it there. At event number `$stop` it traps.
const TRACER: &str = r#"
(global $hash (export "hash") (mut i64) (i64.const 0))
(global $events (export "events") (mut i64) (i64.const 0))
(global $stop (export "stop") (mut i64) (i64.const 0))
(global $i32 (mut i32) (i32.const 0))
(global $i64 (mut i64) (i64.const 0))
(global $v128 (mut v128) (v128.const i64x2 0 0))
(global $length (mut i32) (i32.const 0))
(func $observe (param $value i32) (result i32)
  (global.set $hash (i64.mul (i64.const 0x9e3779b97f4a7c15) (i64.xor (i64.extend_i32_u (local.get $value))
    (i64.xor (global.get $hash) (i64.shr_u (global.get $hash) (i64.const 32))))))
  (global.set $events (i64.add (global.get $events) (i64.const 1)))
  (if (i64.eq (global.get $events) (global.get $stop)) (then unreachable))
  (local.get $value))
"#;

pub fn missing_tool() -> Option<String> {
    lacks("wasm2wat", "wabt").or_else(|| lacks("node", "nodejs"))
}

pub struct Wasm {
    traced: PathBuf,
    has_wide_product: bool,
}

impl Wasm {
    pub fn load(program: &Path) -> Result<Self> {
        let text = String::from_utf8(process::output(Command::new("wasm2wat").arg(program))?)?;
        let (source, traced) = (program.with_extension("traced.wat"), program.with_extension("traced.wasm"));
        fs::write(&source, instrument(&text)?)?;
        process::output(Command::new("wat2wasm").arg("--debug-names").arg(&source).arg("-o").arg(&traced))?;
        Ok(Wasm { traced, has_wide_product: text.contains("call $__multi3") })
    }

    fn node(&self, command: &str, operation: u32, seeds: &[Seed]) -> Result<String> {
        let mut node = Command::new("node");
        node.args(["--eval", include_str!("wasm.js")])
            .arg(&self.traced)
            .arg(command)
            .arg(operation.to_string());
        node.args(seeds.iter().map(|seed| base16ct::lower::encode_string(seed)));
        Ok(String::from_utf8(process::output(&mut node)?)?)
    }
}

/// Takes a module's text with one instruction on each line.
fn instrument(text: &str) -> Result<String> {
    let mut traced = String::new();
    for line in text.trim_end().strip_suffix(')').context("the module does not end")?.lines() {
        let instruction = line.split_whitespace().next().unwrap_or_default().trim_end_matches(')');
        let is = |kind: &str| instruction.split_once('.').is_some_and(|(_, name)| name.starts_with(kind));
        traced += match instruction {
            "if" | "br_if" | "select" => "i32.eqz i32.eqz call $observe",
            "br_table" | "call_indirect" => "call $observe",
            "memory.fill" => {
                "call $observe global.set $length global.set $i32 call $observe global.get $i32 global.get $length"
            }
            "memory.copy" => {
                "call $observe global.set $length call $observe global.set $i32 call $observe global.get $i32 \
                 global.get $length"
            }
            _ if instruction.starts_with("v128") && (is("store") || instruction.ends_with("_lane")) => {
                "global.set $v128 call $observe global.get $v128"
            }
            _ if (is("load") || is("store")) && !instruction.starts_with(['i', 'v']) => {
                bail!("cannot trace {instruction}")
            }
            _ if is("load") => "call $observe",
            _ if is("store") && instruction.starts_with("i32") => {
                "global.set $i32 call $observe global.get $i32"
            }
            _ if is("store") => "global.set $i64 call $observe global.get $i64",
            _ => "",
        };
        traced.extend([line, "\n"]);
    }
    Ok(traced + TRACER + ")")
}

impl Machine for Wasm {
    fn run(&mut self, operation: u32, seeds: &[Seed]) -> Result<Vec<Run>> {
        let parse = |line: &str| {
            let [checksum, trace, events] = Vec::from_iter(line.split(' '))[..] else {
                bail!("node printed `{line}`")
            };
            Ok(Run { checksum: checksum.parse()?, trace: trace.parse()?, events: events.parse()? })
        };
        self.node("run", operation, seeds)?.lines().map(parse).collect()
    }

    fn locate(&mut self, operation: u32, seeds: [Seed; 2]) -> Result<String> {
        Ok(self.node("locate", operation, &seeds)?.trim().into())
    }

    fn remarks(&mut self) -> String {
        let product = if self.has_wide_product { "the module calls __multi3" } else { "no call of __multi3" };
        format!("{product}; LIMIT: the engine's own machine code is not checked")
    }
}
