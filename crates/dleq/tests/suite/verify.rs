//! A proof holds for its own statement alone.

use fastk1_dleq::{Error, Proof, PublicKey, SecretKey, Statement, prove, prove_with_generator, verify_batch};
use fastk1_testkit::batches::{assert_each, ranges};
use fastk1_testkit::{Rng, edges, for_each_backend, libsecp, numbers};

fn secret(rng: &mut Rng) -> SecretKey {
    SecretKey::from_bytes(&rng.secret()).unwrap()
}

fn generator() -> PublicKey {
    SecretKey::from_bytes(&numbers::to_bytes(&1u8.into())).unwrap().public_key()
}

#[test]
fn the_statement_holds_the_peers_products_for_edge_secrets() {
    let mut rng = Rng::new(1);
    let peers_key = |secret| libsecp::Keypair::create(&secret).unwrap().public_key().serialize();
    for a in edges::secrets().into_iter().step_by(7) {
        let b = rng.secret();
        let base = PublicKey::from_bytes(&peers_key(b)).unwrap();
        let (statement, proof) = prove(&SecretKey::from_bytes(&a).unwrap(), &base, None, &[0; 32]).unwrap();
        let product = numbers::to_bytes(&(numbers::from_bytes(&a) * numbers::from_bytes(&b) % numbers::n()));
        assert_eq!(statement.public_key().to_bytes(), peers_key(a));
        assert_eq!((statement.base(), statement.share().to_bytes()), (base, peers_key(product)));
        assert_eq!(Statement::new(statement.public_key(), base, statement.share()).verify(&proof), Ok(()));
    }
}

#[test]
fn a_proof_with_any_bit_changed_is_rejected() {
    let rng = &mut Rng::new(2);
    let (statement, proof) = prove(&secret(rng), &secret(rng).public_key(), None, &rng.bytes()).unwrap();
    for bit in 0..512 {
        let mut bytes = proof.to_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Proof::from_bytes(&bytes).and_then(|proof| statement.verify(&proof)).is_err(), "{bit}");
    }
}

#[test]
fn a_proof_is_rejected_for_any_other_point_or_message() {
    let (rng, message) = (&mut Rng::new(3), [0; 32]);
    let (statement, proof) =
        prove(&secret(rng), &secret(rng).public_key(), Some(&message), &[1; 32]).unwrap();
    let (a, b, c) = (statement.public_key(), statement.base(), statement.share());
    assert_eq!(Statement::new(a, b, c).with_message(&message), statement);
    for other in [
        Statement::new(a, b, c),
        statement.with_message(&[1; 32]),
        statement.with_generator(b),
        Statement::new(a.negate(), b, c).with_message(&message),
        Statement::new(a, b.negate(), c).with_message(&message),
        Statement::new(a, b, c.negate()).with_message(&message),
        // True, but not what was proved.
        Statement::new(c, generator(), a).with_generator(b).with_message(&message),
    ] {
        assert_eq!(other.verify(&proof), Err(Error::Mismatch), "{other:?}");
    }
}

#[test]
fn s_must_be_below_the_order_and_e_need_not_be() {
    let n = numbers::to_bytes(&numbers::n());
    let read = |e: [u8; 32], s: [u8; 32]| Proof::from_bytes(&[e, s].concat().try_into().unwrap());
    assert_eq!(read([1; 32], n), Err(Error::OutOfRange));
    assert_eq!(read(n, [1; 32]).unwrap().to_bytes()[..32], n);
}

#[test]
fn a_batch_names_each_invalid_proof() {
    let rng = &mut Rng::new(4);
    let (mut items, mut expected) = (Vec::new(), Vec::new());
    for i in 0..135 {
        let mut point = |is_g| if is_g { generator() } else { secret(rng).public_key() };
        let (g, base, key) = (point(i % 5 != 0), point(i % 7 == 0), secret(rng));
        let message = (i % 2 == 0).then(|| rng.bytes());
        let (statement, proof) = prove_with_generator(&g, &key, &base, message.as_ref(), &[0; 32]).unwrap();
        let (mut bytes, fault) = (proof.to_bytes(), rng.below(8));
        match fault {
            0 => rng.flip_bit(&mut bytes),
            1 => bytes = [0; 64],
            // With e = 1 and s = a, both nonce points are infinite.
            2 => {
                bytes.copy_from_slice(&[numbers::to_bytes(&1u8.into()), *key.to_bytes().as_bytes()].concat())
            }
            _ => {}
        }
        items.push((statement, Proof::from_bytes(&bytes).unwrap()));
        expected.push(if fault < 3 { Err(Error::Mismatch) } else { Ok(()) });
    }
    for_each_backend(|_| {
        for range in ranges(items.len(), &[128]) {
            assert_each(verify_batch(&items[range.clone()]), &expected[range]);
        }
    });
}
