//! `fastk1 sp index`.

use crate::wallet::Folder;
use fastk1_index::Writer;
use fastk1_testkit::vectors;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

/// Core's JSON for a block with only its coinbase. Its hash is its height, in decimal digits.
fn empty_block(height: u32) -> String {
    let hash = |height: u32| format!("{height:064}");
    let tx = [json!({"txid": hash(0), "vin": [{"coinbase": "00"}], "vout": []})];
    json!({"hash": hash(height), "previousblockhash": hash(height - 1), "height": height, "tx": tx})
        .to_string()
}

#[test]
fn block_866342_indexes_to_its_record() {
    let files = ["raw.bin", "spent_utxos.json"]
        .map(|name| vectors::bytes(&format!("chain-bitcoin/mainnet-866342/{name}")));
    let ([Some(raw), Some(spent)], Some(facts)) = (files, vectors::cases("block-866342.json")) else {
        return;
    };
    let folder = Folder::new();
    folder.write("raw", raw);
    folder.write("spent", spent);
    folder.run("index --block raw --out index.csv").assert_fails(2, "raw: the spent outputs");
    assert!(!folder.path("index.csv").exists());
    folder.succeed("index --block raw --spent spent --out index.csv");
    let text = folder.read("index.csv");
    let first = Vec::from_iter(text.lines().nth(1).unwrap().split(','));
    assert_eq!(facts["eligible_transactions"], text.lines().count() - 1);
    assert_eq!(facts["first_tweak"], json!({"txid": first[0], "tweak": first[2]}));
}

#[test]
fn empty_blocks_are_recorded_and_a_scan_names_the_gap_between_them() {
    let folder = Folder::new();
    [5, 6, 9].into_iter().for_each(|height| folder.write(&height.to_string(), empty_block(height)));
    folder.succeed("index --block 9 5 --block 6 --out index --network signet");
    let said = folder.succeed("scan --index index SPEND").stderr;
    assert!(
        said.contains("covered heights 5 to 6, 9 to 9 on signet") && said.contains("gap at heights 7 to 8"),
        "{said}"
    );

    let _writer = Writer::open(folder.path("index"), None, None).unwrap();
    folder.run("index --block 5 --out index").assert_fails(2, "locked by another writer");
    folder.run("index --block 5 --out other --follow").assert_fails(2, "cannot be used with");
    folder.run("index --out other").assert_fails(2, "missing --block");
}

/// The address of a node on loopback that has no `spenttxouts`, and whose tip is each of these in turn.
fn node(tips: &'static [Option<u32>]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let mut tips = tips.iter().chain(tips[tips.len() - 1..].iter().cycle());
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let head = Vec::from_iter(
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
            );
            let (status, body) =
                match Vec::from_iter(head.iter().flat_map(|line| line.split(['/', '.', ' '])))[..] {
                    [_, _, "rest", "chaininfo", ..] => match tips.next().unwrap() {
                        Some(tip) => (200, json!({"chain": "regtest", "blocks": tip}).to_string()),
                        None => (503, "Service temporarily unavailable".into()),
                    },
                    [_, _, "rest", "blockhashbyheight", height, ..] => (200, format!("{height:0>64}\n")),
                    [_, _, "rest", "block", hash, "json", ..] => (200, empty_block(hash.parse().unwrap())),
                    _ => (404, String::new()),
                };
            let _ = write!(
                stream,
                "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                body.len()
            );
        }
    });
    address
}

#[test]
fn a_range_comes_from_a_node_and_follow_outlasts_its_absence() {
    let folder = Folder::new();
    let rest =
        format!("index --out index --retries 0 --rest {}", node(&[Some(4), Some(4), Some(4), None, Some(6)]));
    assert!(
        folder.succeed(&format!("{rest} --from-height 2 --to-height 3")).stderr.contains("up to height 3")
    );

    let mut child = folder.command(&format!("{rest} --follow --poll 1")).spawn().unwrap();
    let said =
        Vec::from_iter(BufReader::new(child.stderr.as_mut().unwrap()).lines().take(2).map(Result::unwrap));
    let covered = folder.run("scan --index index SPEND").stderr;
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        said[0].contains("does not answer") && said[1].contains("up to height 6; new blocks: 3"),
        "{said:?}"
    );
    assert!(covered.contains("covered heights 2 to 6 on regtest"), "{covered}");
    folder.run(&format!("{rest} --network main")).assert_fails(2, "the node is on regtest, not main");
    assert_eq!(folder.succeed(&rest).stderr, "no new block\n");
}
