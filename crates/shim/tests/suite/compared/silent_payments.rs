//! Silent payments. The known answer is libsecp256k1's, for the runs in which it lacks this module.

use super::harness::{Function, Outcome, record};
use super::values::*;

type Call = fn(&Function, &[Arg]) -> Outcome;

/// Each label's encoding and tweak.
type Labels = Vec<(Vec<u8>, Vec<u8>)>;

extern "C" fn look_up(label: &[u8; 33], labels: Option<&Labels>) -> *const u8 {
    record(label);
    let found = labels.into_iter().flatten().find(|(known, _)| known == label);
    found.map_or(std::ptr::null(), |(_, tweak)| tweak.as_ptr())
}

fn recipient(scan_key: &[u8], spend_key: &[u8], index: usize) -> Arg {
    fixed(&[scan_key, spend_key, &index.to_ne_bytes()].concat())
}

/// A list and its count, as the module wants them.
fn inputs(entries: &[Arg]) -> [Arg; 2] {
    [if entries.is_empty() { Null } else { List(entries.into()) }, Int(entries.len())]
}

fn send(call: Call, recipients: &[Arg], taproot: &[Vec<u8>], others: &[Vec<u8>]) -> Outcome {
    let count = recipients.len();
    let keypairs = inputs(&Vec::from_iter(taproot.iter().map(|secret| opaque(&keypair(secret)))));
    let secrets = inputs(&Vec::from_iter(others.iter().map(|secret| bytes(secret))));
    let args = [List(vec![out(64); count]), List(recipients.into()), Int(count), bytes(&[4; 36])];
    call(&silent_payments!(silentpayments_sender_create_outputs), &[&args[..], &keypairs, &secrets].concat())
}

fn summary(call: Call, taproot: &[Vec<u8>], others: &[Vec<u8>]) -> Outcome {
    let taproot = inputs(&Vec::from_iter(taproot.iter().map(|secret| opaque(&x_only(&public_key(secret))))));
    let others = inputs(&Vec::from_iter(others.iter().map(|secret| opaque(&public_key(secret)))));
    let args = [&[out(101), bytes(&[4; 36])][..], &taproot, &others].concat();
    call(&silent_payments!(silentpayments_recipient_prevouts_summary_create), &args)
}

/// A label's encoding and tweak, and the spend key with it.
fn label(call: Call, scan_secret: &[u8], spend_key: &[u8], m: usize) -> ((Vec<u8>, Vec<u8>), Vec<u8>) {
    let create = silent_payments!(silentpayments_recipient_label_create);
    let made = call(&create, &[out(68), out(32), bytes(scan_secret), Int(m)]);
    let label = opaque(&made.get(0));
    let wire =
        call(&silent_payments!(silentpayments_recipient_label_serialize), &[out(33), label.clone()]).get(0);
    let parsed = call(&silent_payments!(silentpayments_recipient_label_parse), &[out(68), bytes(&wire)]);
    assert_eq!(parsed.get(0), made.get(0));
    let add = silent_payments!(silentpayments_recipient_create_labeled_spend_pubkey);
    ((wire, made.get(1)), call(&add, &[out(64), opaque(spend_key), label]).get(0))
}

/// Pays a wallet, with and without labels, among other recipients, and finds each payment. Returns the first output.
fn pay_and_scan(
    call: Call,
    taproot: &[Vec<u8>],
    others: &[Vec<u8>],
    payments: usize,
    decoys: usize,
) -> Vec<u8> {
    let (scan_secret, spend_secret) = (random(32), random(32));
    let (scan_key, spend_key) = (public_key(&scan_secret), public_key(&spend_secret));
    let (labels, mut spend_keys): (Labels, Vec<Vec<u8>>) =
        [0, 0xffff_ffff].into_iter().map(|m| label(call, &scan_secret, &spend_key, m)).unzip();
    spend_keys.push(spend_key.clone());
    let to = |i: usize| match i % 2 {
        0 => recipient(&scan_key, &spend_keys[i / 2 % 3], i),
        _ => recipient(&public_key(&random(32)), &spend_key, i),
    };
    let sent = send(call, &Vec::from_iter((0..2 * payments).map(to)), taproot, others);
    let mut outputs = Vec::from_iter(sent.args[0].entries.iter().map(|output| output.bytes.clone()));
    let first = outputs[0].clone();
    outputs.extend((0..decoys).map(|_| x_only(&public_key(&random(32)))));
    outputs.sort();

    let (summary, count) = (summary(call, taproot, others).get(0), outputs.len());
    let scan = silent_payments!(silentpayments_recipient_scan_outputs);
    let args = [List(vec![out(168); count]), size(9), list(&outputs), Int(count), bytes(&scan_secret)];
    let args = [&args[..], &[opaque(&summary), opaque(&spend_key)]].concat();
    assert_eq!(scan.check(&args).get(1)[0], 0, "the first payment has a label");
    let found =
        call(&scan, &[args, vec![callback(look_up as *const ()), Int(&raw const labels as usize)]].concat());
    assert_eq!(usize::from(found.get(1)[0]), payments);
    for (k, entry) in found.args[0].entries[..payments].iter().enumerate() {
        let secret = check!(ec_seckey_tweak_add(updated(&spend_secret), bytes(&entry.bytes[64..96]))).get(0);
        assert_eq!(x_only(&public_key(&secret)), entry.bytes[..64]);
        assert_eq!(entry.bytes[96], u8::from(k % 3 != 2));
    }
    check!(xonly_pubkey_serialize(out(32), opaque(&first))).get(0)
}

#[test]
fn a_payment_with_bad_arguments_at_every_step() {
    pay_and_scan(Function::sweep, &[random(32), random(32)], &[random(32)], 3, 0);
}

#[test]
fn payments_of_many_shapes() {
    let secrets = [(); 4].map(|()| random(32));
    let first = pay_and_scan(Function::check, &secrets[..2], &secrets[2..], 7, 70);
    assert_eq!(first, hex("0dbf77cd0419cae703d6b38e04e1bd77ae309937ac45a33dfcd7607c4b3e9347"));
    pay_and_scan(Function::check, &secrets, &[], 1, 0);
    pay_and_scan(Function::check, &[], &secrets[..1], 4, 9);
}

#[test]
fn inputs_that_cancel_or_are_absent_and_recipients_out_of_order_or_too_many() {
    let (secret, key) = (random(32), public_key(&random(32)));
    let to = |count| Vec::from_iter((0..count).map(|i| recipient(&key, &key, i)));
    let verdict = |outcome: Outcome| (outcome.result, outcome.illegal);
    let (one, cancelling) = ([secret.clone()], [negated(&secret), secret]);
    assert_eq!(verdict(send(Function::check, &to(1), &[], &cancelling)), (0, 0));
    assert_eq!(verdict(summary(Function::check, &[], &cancelling)), (0, 0));
    assert_eq!(verdict(send(Function::check, &to(1), &[], &[])), (0, 1));
    assert_eq!(verdict(summary(Function::check, &[], &[])), (0, 1));
    assert_eq!(verdict(send(Function::check, &to(0), &[], &one)), (0, 1));
    assert_eq!(verdict(send(Function::check, &to(2)[1..], &[], &one)), (0, 1));
    for bad in [recipient(&[0; 64], &key, 0), recipient(&key, &[0; 64], 0)] {
        assert_eq!(verdict(send(Function::check, &[bad], &[], &one)), (0, 1));
    }
    let too_many = send(Function::check, &to(2324), &[], &one);
    let written = too_many.args[0].entries.iter().filter(|output| output.bytes != [0xaa; 64]).count();
    assert_eq!((too_many.result, written), (0, 2323));
}
