//! A made-up chain that pays one wallet, and scans for that wallet.

use fastk1_hash::hash160;
use fastk1_index::bip352::{InputKey, Network, Scanner, SecretKey, Sender};
use fastk1_index::{Block, Destination, Error, Index, Notice, Scan, Summary, Writer};
use fastk1_testkit::{Rng, hex};
use fastk1_tx::{Header, Transaction, merkle_root};
use serde_json::{Value, json};
use std::path::Path;

pub fn spend_key() -> SecretKey {
    SecretKey::from_bytes(&[2; 32]).unwrap()
}

pub fn scanner() -> Scanner {
    Scanner::new(SecretKey::from_bytes(&[1; 32]).unwrap(), spend_key().public_key()).with_labels([5])
}

/// A count below 253, and the items.
fn list<B: AsRef<[u8]>>(items: &[B]) -> Vec<u8> {
    [items.len() as u8].into_iter().chain(items.iter().flat_map(|item| item.as_ref().to_vec())).collect()
}

fn output(amount: u64, script: &[u8]) -> Vec<u8> {
    [&amount.to_le_bytes()[..], &[script.len() as u8], script].concat()
}

fn transaction(outpoint: &[u8], script_sig: &[u8], outputs: &[Vec<u8>]) -> Vec<u8> {
    [&[2, 0, 0, 0, 1], outpoint, &[script_sig.len() as u8], script_sig, &[0xff; 4], &list(outputs), &[0; 4]]
        .concat()
}

/// A transaction that spends one P2PKH output.
#[derive(Clone)]
pub struct Spend {
    raw: Vec<u8>,
    spent_script: Vec<u8>,
    /// The output's key, label, vout and amount of each payment.
    paid: Vec<(String, Option<u32>, usize, u64)>,
}

impl Spend {
    /// Output 0 is not Taproot, output 1 is a stranger's, and the rest pay these labels.
    pub fn new(seed: u64, labels: &[Option<u32>]) -> Self {
        let (mut rng, scanner) = (Rng::new(seed), scanner());
        let (outpoint, key) = (rng.bytes(), SecretKey::from_bytes(&rng.secret()).unwrap());
        let address = |label: &Option<u32>| match *label {
            None => scanner.address(Network::Mainnet),
            Some(m) => scanner.labelled_address(Network::Mainnet, m).unwrap(),
        };
        let sender = Sender::new([(outpoint, InputKey::Compressed(&key))]).unwrap();
        let keys = sender.outputs(&Vec::from_iter(labels.iter().map(address))).unwrap();
        let taproot = |amount, key: [u8; 32]| output(amount, &[&[0x51, 32][..], &key].concat());
        let (mut outputs, mut paid) = (vec![output(0, &[0x6a]), taproot(1, rng.bytes())], Vec::new());
        for (key, &label) in keys.iter().zip(labels) {
            let amount = rng.next_u64() % 2_100_000_000_000_000;
            paid.push((hex::encode(key.to_bytes()), label, outputs.len(), amount));
            outputs.push(taproot(amount, key.to_bytes()));
        }
        let public = key.public_key().to_bytes();
        let spent_script = [&[0x76, 0xa9, 20][..], &hash160(&public), &[0x88, 0xac]].concat();
        Spend {
            raw: transaction(&outpoint, &[&[1, 0x30, 33][..], &public].concat(), &outputs),
            spent_script,
            paid,
        }
    }

    /// One with a Taproot output, and no witness, that spends this script.
    pub fn of(spent_script: Vec<u8>, script_sig: &[u8]) -> Self {
        let raw = transaction(&[1; 36], script_sig, &[output(1, &[&[0x51, 32][..], &[7; 32]].concat())]);
        Spend { raw, spent_script, paid: Vec::new() }
    }
}

#[derive(Clone)]
pub struct Mined {
    pub height: u32,
    pub raw: Vec<u8>,
    spends: Vec<Spend>,
}

impl Mined {
    /// A block on `below`, or at height 1000. Its `branch` sets it apart from others with the same transactions.
    pub fn new(below: Option<&Mined>, branch: u8, spends: Vec<Spend>) -> Self {
        let (height, previous) =
            below.map_or((1000, [9; 32]), |it| (it.height + 1, it.header().hash().to_bytes()));
        let script = [2, height as u8, (height >> 8) as u8, branch];
        let coinbase = transaction(&[&[0; 32][..], &[0xff; 4]].concat(), &script, &[output(0, &[0x6a])]);
        let all = Vec::from_iter([&coinbase].into_iter().chain(spends.iter().map(|spend| &spend.raw)));
        let root = merkle_root(all.iter().map(|raw| Transaction::from_bytes(raw).unwrap().txid())).unwrap();
        let raw = [&[4, 0, 0, 0][..], &previous, &root.to_bytes(), &[0; 12], &list(&all)].concat();
        Mined { height, raw, spends }
    }

    fn header(&self) -> Header<'_> {
        Header::from_bytes(self.raw.first_chunk().unwrap())
    }

    pub fn hash(&self) -> String {
        self.header().hash().to_string()
    }

    /// The reply to `/rest/spenttxouts/HASH.bin`.
    pub fn spent(&self) -> Vec<u8> {
        let lists = self.spends.iter().map(|spend| list(&[output(7, &spend.spent_script)]));
        list(&Vec::from_iter([vec![0]].into_iter().chain(lists)))
    }

    /// The reply to `getblock HASH 3`.
    pub fn json(&self) -> Value {
        let script = |bytes: &[u8]| json!({"hex": hex::encode(bytes)});
        let raw = fastk1_tx::Block::from_bytes(&self.raw).unwrap();
        let spends = [None].into_iter().chain(self.spends.iter().map(Some));
        let tx = Vec::from_iter(raw.transactions().zip(spends).map(|(tx, spend)| {
            let input = tx.inputs().next().unwrap();
            let vout = tx.outputs().enumerate().map(|(n, it)| {
                json!({"value": it.amount() as f64 / 1e8, "n": n,
                    "scriptPubKey": script(it.script_pubkey())})
            });
            let mut vin = match spend {
                None => json!({"coinbase": hex::encode(input.script_sig())}),
                Some(spend) => json!({"txid": input.spent_txid().to_string(), "vout": input.spent_vout(),
                    "scriptSig": script(input.script_sig()),
                    "prevout": {"value": 7e-8, "scriptPubKey": script(&spend.spent_script)}}),
            };
            vin["sequence"] = input.sequence().into();
            json!({"txid": tx.txid().to_string(), "version": 2, "locktime": 0,
                "vin": [vin], "vout": Vec::from_iter(vout)})
        }));
        let (previous, root) =
            (self.header().previous_hash().to_string(), self.header().merkle_root().to_string());
        json!({"hash": self.hash(), "height": self.height, "version": 4, "previousblockhash": previous,
            "merkleroot": root, "time": 0, "bits": "00000000", "nonce": 0, "nTx": tx.len(), "tx": tx})
    }

    pub fn block(&self) -> Block {
        Block::parse(&self.raw, Some(&self.spent())).unwrap()
    }
}

/// Adds blocks. One in three is empty; the others have a stranger's transaction and one with several payments.
pub fn grow(mut chain: Vec<Mined>, branch: u8, count: usize) -> Vec<Mined> {
    for _ in 0..count {
        let seed = 1000 * u64::from(branch) + 2 * chain.len() as u64;
        let spends = match chain.len() % 3 {
            0 => vec![Spend::new(seed, &[]), Spend::new(seed + 1, &[None, Some(5)])],
            1 => vec![],
            _ => vec![Spend::new(seed, &[Some(0), None, Some(5)]), Spend::new(seed + 1, &[])],
        };
        chain.push(Mined::new(chain.last(), branch, spends));
    }
    chain
}

pub fn blocks(chain: &[Mined]) -> Vec<Block> {
    chain.iter().map(Mined::block).collect()
}

pub fn write(path: &Path, chain: &[Mined]) -> fastk1_index::Change {
    Writer::open(path, None, None).unwrap().add(blocks(chain)).unwrap()
}

/// The lines of the chain's payments, without their tweaks.
pub fn payments(chain: &[Mined]) -> Vec<Value> {
    let mut lines = Vec::new();
    for (block, spend) in chain.iter().flat_map(|block| block.spends.iter().map(move |spend| (block, spend)))
    {
        let txid = Transaction::from_bytes(&spend.raw).unwrap().txid().to_string();
        lines.extend(spend.paid.iter().map(|(output, label, vout, amount)| {
            json!({"txid": txid, "height": block.height, "output": output, "label": label, "vout": vout, "amount": amount})
        }));
    }
    lines
}

/// The lines as an index without positions and amounts gives them, with this flag if there is one.
pub fn without_coins(mut lines: Vec<Value>, flag: Option<&str>) -> Vec<Value> {
    for line in lines.iter_mut().map(|line| line.as_object_mut().unwrap()) {
        line.retain(|name, _| name != "vout" && name != "amount");
        line.extend(flag.map(|flag| (flag.into(), true.into())));
    }
    lines
}

/// Reads JSON Lines, and takes each tweak out after checking that it spends its output.
pub fn parse(lines: &[u8]) -> Vec<Value> {
    let read = |line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        match line.as_object_mut().unwrap().remove("tweak") {
            None => assert_eq!(line["dropped"], true),
            Some(tweak) => {
                let key = spend_key().add_tweak(&hex::array(tweak.as_str().unwrap())).unwrap().public_key();
                assert_eq!(line["output"], hex::encode(key.x_only().0.to_bytes()));
            }
        }
        line
    };
    str::from_utf8(lines).unwrap().lines().map(read).collect()
}

pub struct Scanned {
    pub lines: Vec<Value>,
    pub faults: Vec<String>,
    pub result: Result<Summary, Error>,
}

pub fn run(scan: Scan<'_>, index: &Index) -> Scanned {
    let (mut lines, mut faults) = (Vec::new(), Vec::new());
    let result = scan.json(true).run(index, Destination::Stream(&mut lines), |notice| {
        if let Notice::Fault(error) = notice {
            faults.push(error.to_string());
        }
    });
    Scanned { lines: parse(&lines), faults, result }
}

pub fn scan(path: &Path) -> Scanned {
    run(Scan::new(&scanner()), &Index::open(path).unwrap())
}

/// The lines of a scan that must succeed.
#[track_caller]
pub fn found(path: &Path) -> Vec<Value> {
    let scanned = scan(path);
    assert!(scanned.result.is_ok(), "{:?}", scanned.faults);
    scanned.lines
}

#[track_caller]
pub fn assert_says<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect("it fails").to_string();
    assert!(message.contains(words), "{message}");
}
