//! `fastk1 sp scan`.

use crate::wallet::{Folder, scanner, spend_key};
use fastk1_bip352::{EligibleInputs, InputKey, Network, Scanner, SecretKey, Sender};
use fastk1_index::gpu::{Backend, Engine};
use fastk1_index::{Block, Coin, Layout, Writer};
use fastk1_testkit::hex;
use serde_json::{Value, json};
use std::{fs, thread, time::Duration};

fn block(height: u8, others: usize) -> (Block, Vec<Coin>) {
    paying(&scanner(), height, others)
}

/// A block with a transaction that pays the plain address and label 7, and then as many others.
pub fn paying(wallet: &Scanner, height: u8, others: usize) -> (Block, Vec<Coin>) {
    let (outpoint, key) = ([height; 36], SecretKey::from_bytes(&[height; 32]).unwrap());
    let addresses = [wallet.address(Network::Mainnet), wallet.labelled_address(Network::Mainnet, 7).unwrap()];
    let keys = Sender::new([(outpoint, InputKey::Compressed(&key))]).unwrap().outputs(&addresses).unwrap();
    let coins =
        Vec::from_iter((3..).zip(keys).map(|(vout, key)| Coin { vout, amount: 1000, key: key.to_bytes() }));
    let tweak = EligibleInputs::from_keys(outpoint, vec![key.public_key().to_bytes()]).tweak().unwrap();
    let mut block = Block::new(height.into(), [height; 32], [height - 1; 32]);
    block.push([height; 32], &tweak, &coins);
    (0..others).for_each(|_| block.push([0; 32], &spend_key(), &coins[..1]));
    (block, coins)
}

fn write(folder: &Folder, name: &str, blocks: impl Iterator<Item = Block>) {
    Writer::open(folder.path(name), None, None).unwrap().add(blocks.collect()).unwrap();
}

#[test]
fn each_payment_has_one_line_with_the_tweak_that_spends_it() {
    let folder = Folder::new();
    write(&folder, "index", [1, 2].into_iter().map(|height| block(height, 1).0));
    let outcome = folder.succeed("scan --index index SPEND --label 7 --from-height 2 --threads 3 --json");
    let lines =
        Vec::from_iter(outcome.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(lines.len(), 2);
    for ((line, coin), label) in lines.iter().zip(block(2, 0).1).zip([None, Some(7)]) {
        let (txid, output, tweak) =
            (hex::encode([2; 32]), hex::encode(coin.key), line["tweak"].as_str().unwrap());
        let expected = json!({"txid": txid, "height": 2, "output": output, "label": label, "tweak": tweak,
            "vout": coin.vout, "amount": 1000});
        assert_eq!(*line, expected);
        assert_eq!(spend_key().add_tweak(&hex::array(tweak)).unwrap().x_only().0.to_bytes(), coin.key);
    }
    let field = |name: &str| lines[0][name].as_str().unwrap();
    let (txid, output, tweak) = (field("txid"), field("output"), field("tweak"));
    assert_eq!(
        folder.succeed("scan --index index SPEND --from-height 2").stdout,
        format!("payment txid={txid} height=2 output={output} label=none tweak={tweak} vout=3 amount=1000\n")
    );
}

#[test]
fn a_bad_row_gives_its_line_and_status_2_and_the_payments_are_still_printed() {
    let folder = Folder::new();
    write(&folder, "index.csv", [block(1, 0).0].into_iter());
    folder.write("index.csv", folder.read("index.csv") + &format!("{0:064},1,02{0:064},{0:064}\n", 5));
    let outcome = folder.run("scan --index index.csv SPEND");
    assert_eq!((outcome.code, outcome.stdout.lines().count()), (2, 1));
    assert!(outcome.stderr.contains("index.csv, line 3: tweak_key"), "{outcome:?}");
}

#[test]
fn only_the_first_hundred_bad_rows_get_a_line() {
    let folder = Folder::new();
    folder.write("index.csv", format!("txid,height,tweak_key,outputs\n{}", "bad\n".repeat(5000)));
    let outcome = folder.run("scan --index index.csv SPEND");
    outcome.assert_fails(2, "not shown: 4900\nerror: a payment may be missed; bad rows or files: 5000");
    assert_eq!(outcome.stderr.lines().filter(|line| line.starts_with("error: index.csv")).count(), 100);
}

#[test]
fn a_file_on_which_the_parquet_crate_panics_gets_only_an_error() {
    let (folder, stored) =
        (Folder::new(), include_bytes!("../../../index/tests/fixtures/v1/frigate.parquet"));
    let mut bytes = stored.to_vec();
    // A page now claims a dictionary that its column lacks.
    bytes[306] ^= 4;
    folder.write("index.parquet", bytes);
    let outcome = folder.run("scan --index index.parquet SPEND");
    outcome.assert_fails(2, "the file is damaged; no later row");
    assert!(outcome.stderr.lines().all(|line| line.starts_with("error: ")), "{outcome:?}");
}

#[test]
fn no_file_with_contents_is_written_over_and_a_state_needs_out() {
    let folder = Folder::new();
    write(&folder, "index", [block(1, 0).0].into_iter());
    let (key, scan) = (folder.read("key"), "scan --index index SPEND --secret-file key");
    folder.run(&format!("{scan} --out key")).assert_fails(2, "key: it holds what this scan did not write");
    folder.run(&format!("{scan} --out key --state state")).assert_fails(2, "did not write");
    folder.run(&format!("{scan} --out out --state key")).assert_fails(2, "the scan state is damaged");
    assert_eq!(folder.read("key"), key);
    folder.run(&format!("{scan} --state state")).assert_fails(2, "--state needs a regular file for --out");
    assert!(!folder.path("state").exists());
}

#[test]
fn the_default_back_end_is_the_cpu() {
    let folder = Folder::new();
    write(&folder, "index", [block(1, 0).0].into_iter());
    assert!(folder.succeed("scan --index index SPEND").stderr.contains("back end: cpu\n"));
    assert!(folder.succeed("scan --help").stdout.contains("[default: cpu]"));
}

#[test]
fn a_killed_scan_resumes_with_no_payment_lost_or_repeated() {
    let folder = Folder::new();
    write(&folder, "index", (1..=12).map(|height| block(height, 1000).0));
    let arguments = "scan --index index SPEND --label 7 --threads 1 --out out --state state";
    // Each run is killed once it has written more lines than the last, wherever its state then stands.
    for lines in [2, 12] {
        let mut child = folder.command(arguments).spawn().unwrap();
        let written = || fs::read_to_string(folder.path("out")).map_or(0, |out| out.lines().count());
        while written() < lines && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    assert_eq!(folder.succeed(arguments).stdout, "");
    assert_eq!(folder.read("out"), folder.succeed("scan --index index SPEND --label 7").stdout);
    assert_eq!(folder.read("out").lines().count(), 24);
    assert!(folder.succeed(arguments).stderr.contains("resumed, and scanned 0 rows"));
}

#[test]
fn the_summary_names_the_back_end_and_an_absent_one_is_an_error() {
    let folder = Folder::new();
    write(&folder, "index", [block(1, 0).0].into_iter());
    let scan = |backend: &str| {
        folder.run(&format!("scan --index index SPEND --out out --overwrite --backend {backend}"))
    };
    for backend in [Backend::Auto, Backend::Cpu, Backend::Cuda, Backend::Hip] {
        folder.write("out", "earlier lines");
        let outcome = scan(backend.name());
        let (code, words) = match Engine::open(backend) {
            Ok(engine) => (0, format!("back end: {engine}\n")),
            Err(error) => (2, format!("error: {error}\n")),
        };
        assert!(outcome.code == code && outcome.stderr.contains(&words), "{outcome:?}");
        assert_eq!(folder.read("out") == "earlier lines", code == 2);
    }
    let outcome = scan("abacus");
    assert!(
        outcome.code == 2
            && outcome.stderr.contains("one of: auto, cpu")
            && !outcome.stderr.contains("abacus")
    );
}

#[test]
fn opencl_gives_the_cpus_lines_and_faults_in_each_layout() {
    if !fastk1_testkit::opencl::is_present() {
        return;
    }
    let folder = Folder::new();
    let blocks = || Vec::from_iter((1..=3).map(|height| block(height, 5).0));
    write(&folder, "index", blocks().into_iter());
    write(&folder, "bad.csv", blocks().into_iter());
    let bad = format!("\n{0:064},1,02{0:064},{0:064}\n", 5);
    folder.write("bad.csv", folder.read("bad.csv").replacen('\n', &bad, 1));
    Writer::open(folder.path("frigate"), None, Some(Layout::Frigate)).unwrap().add(blocks()).unwrap();
    let expected =
        [("index", 0, "back end: opencl: "), ("frigate", 0, "found 6"), ("bad.csv", 2, "line 2: tweak_key")];
    for (index, code, words) in expected {
        let scan = |backend| folder.run(&format!("scan --index {index} SPEND --label 7 --backend {backend}"));
        let (cpu, device) = (scan("cpu"), scan("opencl"));
        assert!(device.code == code && device.stderr.contains(words), "{device:?}");
        assert_eq!((cpu.stdout.lines().count(), &cpu.stdout), (6, &device.stdout));
    }
}
