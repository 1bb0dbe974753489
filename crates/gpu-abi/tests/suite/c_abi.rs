//! Builds `c_abi.c` and the manual's example against the header and the shared library, and runs them.

use fastk1_bip352::{PublicKey, Scanner, SecretKey};
use fastk1_taproot::{LeafVersion, ScriptTree};
use fastk1_testkit::opencl;
use fastk1_zk::pedersen::{BlindingFactor, Opening};
use fastk1_zk::range::{Claim, Generators};
use fastk1_zk::{dleq, knowledge};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const TESTS: &str = include_str!("c_abi.c");
const MESSAGE: [u8; 32] = [9; 32];

fn key(byte: u8) -> SecretKey {
    SecretKey::from_bytes(&[byte; 32]).unwrap()
}

/// Inputs and answers from the CPU's crates, as C arrays.
fn fixtures() -> String {
    let mut text = String::new();
    let mut add = |name: &str, bytes: &[u8]| {
        text += &format!(
            "static const uint8_t {name}[] = {};\n",
            format!("{bytes:?}").replace('[', "{").replace(']', "}")
        );
    };
    let (secret, public, other) = (key(1), key(1).public_key(), key(2).public_key());
    add("MESSAGE", &MESSAGE);
    add("SECRET", &[1; 32]);
    add("PUBLIC", &public.to_bytes());
    add("PUBLIC_LONG", &public.to_uncompressed());
    add("OTHER", &other.to_bytes());
    add("SHARED", secret.ecdh_sha256(&other).as_bytes());
    add(
        "SUM",
        &PublicKey::sum([&public.mul_tweak(&MESSAGE).unwrap(), &other.mul_tweak(&[1; 32]).unwrap()])
            .unwrap()
            .to_uncompressed(),
    );

    let (signature, id) = fastk1_ecdsa::SigningKey::from_bytes(&[1; 32]).unwrap().sign_recoverable(&MESSAGE);
    add("ECDSA", &signature.to_bytes());
    add("RECOVERY_ID", &[id.to_u8()]);
    add(
        "SCHNORR",
        &fastk1_schnorr::SigningKey::from_bytes(&[1; 32]).unwrap().sign(&MESSAGE, &[0; 32]).to_bytes(),
    );
    let (tree, internal) =
        (ScriptTree::from_depths([(0, LeafVersion::TAPSCRIPT, MESSAGE)]).unwrap(), public.x_only().0);
    add(
        "OUTPUT_KEY",
        &fastk1_taproot::output_key(&internal, Some(&tree.merkle_root())).unwrap().0.to_bytes(),
    );
    add("CONTROL_BLOCK", &tree.control_block(0, &internal).unwrap());
    let [share, first, second, binding, weight] = [1, 2, 3, 9, 1].map(|byte| *key(byte).as_scalar());
    add("NONCE", &[other.to_bytes(), key(3).public_key().to_bytes()].concat());
    add("PARTIAL", &(weight * share - first - binding * second).to_bytes());

    let (statement, proof) = knowledge::prove(&secret, &other, &MESSAGE, &[0; 32]);
    add("PRODUCT", &statement.product().to_bytes());
    add("KNOWLEDGE", &proof.to_bytes());
    add("DLEQ", &dleq::prove(&secret, &other, Some(&MESSAGE), &[0; 32]).unwrap().1.to_bytes());
    let openings = [Opening::new(200, BlindingFactor::from_bytes(&[1; 32]).unwrap())];
    add("COMMITMENT", &openings[0].commit().unwrap().to_bytes());
    add(
        "RANGE",
        &Generators::new(8).unwrap().prove(&openings, Claim::bits(8).unwrap(), &[0; 32]).unwrap().to_bytes(),
    );

    let (scanner, tweak) = (Scanner::new(secret, other).with_labels([7]), key(3).public_key());
    let output: [u8; 32] = scanner.candidate_scripts(&[tweak])[0][1][2..].try_into().unwrap();
    add("TWEAK", &tweak.to_bytes());
    add("OUTPUTS", &[MESSAGE, output].concat());
    add("SPEND_TWEAK", scanner.scan(&[fastk1_bip352::Row { tweak, outputs: &[output] }])[0].tweak());

    add("HASH160", &fastk1_hash::hash160(&MESSAGE));
    add("SHA256D", &fastk1_hash::sha256(&fastk1_hash::sha256(&MESSAGE)));
    add("TAGGED", &fastk1_hash::Sha256::tagged(b"tag").chain(&MESSAGE).finalize());
    text
}

/// Where `cargo test` has put `examples/fastk1_gpu.rs`.
fn library_folder() -> PathBuf {
    let folder = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
    let library = folder.join(format!("libfastk1_gpu{}", env::consts::DLL_SUFFIX));
    assert!(library.exists(), "{} is absent: run `cargo test` without `--test`", library.display());
    folder
}

fn run(source: &str, argument: &str) -> String {
    let (folder, library) = (tempfile::tempdir().unwrap(), library_folder());
    let (path, mut cc) = (folder.path(), Command::new("cc"));
    fs::write(path.join("main.c"), source).unwrap();
    fs::write(path.join("fixtures.h"), fixtures()).unwrap();
    cc.args("-std=c99 -Wall -Wextra -Wpedantic -Werror main.c -o main -lfastk1_gpu -I".split(' '))
        .arg(Path::new(CRATE).join("include"));
    cc.arg("-L").arg(&library).arg(format!("-Wl,-rpath,{}", library.display()));
    assert!(cc.current_dir(path).status().unwrap().success());
    let output = Command::new(path.join("main")).arg(argument).output().unwrap();
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn c_runs_every_operation_on_the_cpu() {
    assert_eq!(run(TESTS, "cpu"), "passed on cpu\n");
}

#[test]
fn c_runs_every_operation_on_opencl() {
    if opencl::is_present() {
        assert_eq!(run(TESTS, "opencl"), "passed on opencl\n");
    }
}

#[test]
fn the_c_tests_call_every_function_of_the_header() {
    let header = fs::read_to_string(Path::new(CRATE).join("include/fastk1_gpu.h")).unwrap();
    let starts = header.split('(').filter_map(|before| before.rsplit([' ', '*']).next());
    let functions = Vec::from_iter(starts.filter(|name| name.starts_with("fastk1_gpu_")));
    let untested = Vec::from_iter(functions.iter().filter(|name| !TESTS.contains(&format!("{name}("))));
    assert!(functions.len() > 30 && untested.is_empty(), "{untested:?}");
}

#[test]
fn the_manuals_example_runs() {
    let manual = fs::read_to_string(Path::new(CRATE).join("../../docs/gpu.md")).unwrap();
    let example = manual.split_once("```c\n").unwrap().1.split_once("```").unwrap().0;
    assert!(run(example, "").ends_with(": valid, invalid\n"));
}
