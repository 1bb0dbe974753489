//! Full and light scans find exactly what was paid.

use crate::wallet::{Transaction, Wallet};
use fastk1_bip352::{Candidate, Error, Network, Payment, PublicKey, Row, Scanner, SecretKey, frigate};
use fastk1_testkit::libsecp::silent_payments as peer;
use fastk1_testkit::{Rng, for_each_backend};

/// A row, an output's index and a label.
type Place = (usize, usize, Option<u32>);

fn places(payments: &[Payment]) -> Vec<Place> {
    payments.iter().map(|payment| (payment.row(), payment.output_index(), payment.label())).collect()
}

/// 1,100 transactions, some of which pay two wallets several times, and each wallet's payments.
fn chain(rng: &mut Rng, wallets: &[Wallet; 2]) -> (Vec<Transaction>, [Vec<Place>; 2]) {
    let (mut transactions, mut paid) = (Vec::new(), [Vec::new(), Vec::new()]);
    for row in 0..1100 {
        let count = if row % 97 == 0 || (1023..=1024).contains(&row) { 1 + rng.below(5) } else { 0 };
        let payees = (0..count).map(|_| (rng.below(2), *rng.pick(&[None, Some(0), Some(1), Some(u32::MAX)])));
        let payees = Vec::from_iter(payees);
        let addresses = Vec::from_iter(payees.iter().map(|&(wallet, label)| wallets[wallet].address(label)));
        let mut transaction = Transaction::paying(rng, &addresses);
        // Later k come first, and half of the other outputs are off the curve.
        transaction.outputs.reverse();
        transaction.outputs.extend((0..rng.below(3)).map(|_| rng.bytes()));
        for (index, &(wallet, label)) in payees.iter().rev().enumerate() {
            paid[wallet].push((row, index, label));
        }
        transactions.push(transaction);
    }
    (transactions, paid)
}

fn scanners(wallets: &[Wallet; 2]) -> [Scanner; 2] {
    // The second has so many labels that a full scan subtracts.
    [(0, 2), (1, 60)].map(|(wallet, end)| wallets[wallet].scanner().with_labels((1..end).chain([u32::MAX])))
}

#[test]
fn a_full_scan_finds_every_k_and_label_of_each_wallet() {
    let rng = &mut Rng::new(1);
    let wallets = [Wallet::new(rng), Wallet::new(rng)];
    let (transactions, paid) = chain(rng, &wallets);
    assert!(paid.iter().all(|paid| paid.len() > 10));
    let rows = Vec::from_iter(transactions.iter().map(Transaction::row));
    for_each_backend(|_| {
        let mut scanners = scanners(&wallets);
        for (i, payments) in Scanner::scan_many(&scanners, &rows).iter().enumerate() {
            assert_eq!(places(payments), paid[i]);
            for payment in payments {
                let key = payment.keypair(&wallets[i].spend_key).unwrap().public_key().x_only().0;
                assert_eq!(key.to_bytes(), rows[payment.row()].outputs[payment.output_index()]);
                assert_eq!(payment.keypair(&wallets[1 - i].spend_key), Err(Error::WrongSpendKey));
            }
        }
        scanners[0] = scanners[0].clone().with_labels(0..2000);
        assert_eq!(places(&scanners[0].scan(&rows)), paid[0]);
    });
}

#[test]
fn a_light_scan_gives_the_same_in_one_pass_or_in_chunks() {
    let rng = &mut Rng::new(2);
    let wallets = [Wallet::new(rng), Wallet::new(rng)];
    let (transactions, paid) = chain(rng, &wallets);
    let prefixes = Vec::from_iter(transactions.iter().map(Transaction::prefixes));
    let rows = Vec::from_iter(
        transactions.iter().zip(&prefixes).map(|(tx, outputs)| Row { tweak: tx.tweak, outputs }),
    );
    let confirmed = |candidates: &[Candidate]| {
        let confirm =
            |it: &Candidate| it.confirm(&transactions[it.row()].outputs[it.output_index()]).unwrap();
        places(&Vec::from_iter(candidates.iter().map(confirm)))
    };
    let scanners = scanners(&wallets);
    for (candidates, paid) in Scanner::scan_prefixes_many(&scanners, &rows).iter().zip(&paid) {
        assert_eq!(confirmed(candidates), *paid);
    }
    let (done, candidates): (Vec<_>, Vec<_>) = scanners[0].scan_prefixes_in_chunks(&rows, 500).unzip();
    assert_eq!((done, confirmed(&candidates.concat())), (vec![500, 1000, 1100], paid[0].clone()));
    assert_eq!(scanners[0].scan_prefixes_in_chunks(&rows, 0).next().unwrap().0, 1);
}

#[test]
fn a_forged_prefix_is_a_candidate_but_no_payment_and_hides_none() {
    let rng = &mut Rng::new(3);
    let wallet = Wallet::new(rng);
    let mut transaction = Transaction::paying(rng, &[wallet.address(None)]);
    transaction.outputs.insert(0, transaction.outputs[0]);
    transaction.outputs[0][31] ^= 1;
    assert_eq!(places(&wallet.scanner().scan(&[transaction.row()])), [(0, 1, None)]);

    let row = Row { tweak: transaction.tweak, outputs: &transaction.prefixes() };
    let candidates = wallet.scanner().scan_prefixes(&[row]);
    let verdicts = candidates.iter().map(|it| it.confirm(&transaction.outputs[it.output_index()]).is_some());
    assert_eq!(Vec::from_iter(verdicts), [false, true]);
}

/// B_m − B.
fn label_point(wallet: &Wallet, m: u32) -> PublicKey {
    PublicKey::sum(&[wallet.address(Some(m)).spend_key(), wallet.spend_key.public_key().negate()]).unwrap()
}

#[test]
fn an_output_with_a_label_subtracted_is_no_payment() {
    let rng = &mut Rng::new(4);
    let wallet = Wallet::new(rng);
    let spend_key =
        PublicKey::sum(&[wallet.spend_key.public_key(), label_point(&wallet, 1).negate()]).unwrap();
    let address = Scanner::new(wallet.scan_key.clone(), spend_key).address(Network::Mainnet);
    let transaction = Transaction::paying(rng, &[address]);
    for labels in [2, 100] {
        assert!(wallet.scanner().with_labels(0..labels).scan(&[transaction.row()]).is_empty());
    }
}

#[test]
fn a_label_that_doubles_or_cancels_a_rows_key_disturbs_no_other() {
    let rng = &mut Rng::new(5);
    let wallet = Wallet::new(rng);
    let secret =
        Transaction::paying(&mut rng.clone(), &[]).tweak.mul_tweak(wallet.scan_key.to_bytes().as_bytes());
    let t = SecretKey::from_bytes(&peer::output_tweak(&secret.unwrap().to_bytes(), 0)).unwrap();
    // With these spend keys the first transaction's unlabelled output is label 1's point, or its negation.
    for (key, label) in [(label_point(&wallet, 1), 1), (label_point(&wallet, 1).negate(), 2)] {
        let spend_key = PublicKey::sum(&[key, t.public_key().negate()]).unwrap();
        let scanner = Scanner::new(wallet.scan_key.clone(), spend_key).with_labels([1, 2]);
        let (address, rng) = (scanner.labelled_address(Network::Mainnet, label).unwrap(), &mut rng.clone());
        let transactions = Vec::from_iter((0..9).map(|_| Transaction::paying(rng, &[address])));
        let rows = Vec::from_iter(transactions.iter().map(Transaction::row));
        let expected = Vec::from_iter((0..9).map(|row| (row, 0, Some(label))));
        for_each_backend(|_| assert_eq!(places(&scanner.scan(&rows)), expected));
    }
}

#[test]
fn the_search_stops_at_a_missing_k_and_takes_one_output_for_each() {
    let rng = &mut Rng::new(6);
    let wallet = Wallet::new(rng);
    let mut transaction = Transaction::paying(rng, &[wallet.address(None); 3]);
    transaction.outputs[1] = transaction.outputs[0];
    assert_eq!(places(&wallet.scanner().scan(&[transaction.row()])), [(0, 0, None)]);
}

#[test]
fn candidate_scripts_hold_each_first_output() {
    let rng = &mut Rng::new(7);
    let wallet = Wallet::new(rng);
    let transactions =
        [None, Some(0), Some(5), Some(6)].map(|m| Transaction::paying(rng, &[wallet.address(m)]));
    let scanner = wallet.scanner().with_labels([5, 5]);
    assert_eq!(scanner.labels(), [0, 5]);
    let scripts = scanner.candidate_scripts(&transactions.each_ref().map(|tx| tx.tweak));
    for (i, (transaction, scripts)) in transactions.iter().zip(&scripts).enumerate() {
        let script = [&[0x51, 32][..], &transaction.outputs[0]].concat().try_into().unwrap();
        assert_eq!((scripts.len(), scripts.contains(&script)), (3, i < 3));
    }
}

#[test]
fn a_payment_prints_no_tweak() {
    let text = |seed| {
        let rng = &mut Rng::new(seed);
        let wallet = Wallet::new(rng);
        format!("{:?}", wallet.scanner().scan(&[Transaction::paying(rng, &[wallet.address(None)]).row()])[0])
    };
    assert_eq!(text(1), text(2));
}

#[test]
fn frigates_query_takes_label_points_and_its_points_are_little_endian() {
    let rng = &mut Rng::new(8);
    let wallet = Wallet::new(rng);
    let transactions = [None, Some(0), Some(5)].map(|m| Transaction::paying(rng, &[wallet.address(m)]));
    let prefixes = transactions.each_ref().map(Transaction::prefixes);
    let rows = [0, 1, 2].map(|i| Row { tweak: transactions[i].tweak, outputs: &prefixes[i] });
    assert_eq!(frigate::matches(&wallet.scanner(), &[label_point(&wallet, 5)], &rows), [true, false, true]);

    let sec1 = rows[0].tweak.to_uncompressed();
    let point = frigate::from_sec1(&sec1);
    assert!(point.iter().eq(sec1[1..33].iter().rev().chain(sec1[33..].iter().rev())));
    assert_eq!(frigate::to_sec1(&point), sec1);
}
