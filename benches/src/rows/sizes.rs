//! The batch calls whose time `--sizes` charts. The first three go through the queue, from bytes.

use super::inputs::{self, converted};
use anyhow::Result;
use fastk1::group::{Scalar, multi_mul_vartime};
use fastk1::keys::SecretKey;
use fastk1_benches::{Series, Side};
use fastk1_queue::Queue;

pub const ALL: &[Series] = &[
    Series { name: "ECDSA", prepare: ecdsa },
    Series { name: "Schnorr", prepare: schnorr },
    Series { name: "recovery", prepare: recovery },
    Series { name: "multi-scalar", prepare: multi_mul },
    Series { name: "public keys", prepare: public_keys },
];

fn queued<T: 'static>(items: Vec<T>, push: fn(&mut Queue, &T) -> usize) -> Result<Side<bool>> {
    let mut queue = Queue::new();
    Ok(Side::slice(items, move |items| {
        items.iter().for_each(|item| _ = push(&mut queue, item));
        queue.run().iter().all(Result::is_ok)
    }))
}

fn ecdsa() -> Result<Side<bool>> {
    let items =
        converted(&inputs::ecdsa_checks()?.0, |item| Some((item.0.to_bytes(), item.1, item.2.to_der())))?;
    queued(items, |queue, (key, digest, der)| queue.push_ecdsa_consensus(key, digest, der))
}

fn schnorr() -> Result<Side<bool>> {
    let items =
        converted(&inputs::schnorr_checks()?.0, |item| Some((item.0.to_bytes(), item.1, item.2.to_bytes())))?;
    queued(items, |queue, (key, message, signature)| queue.push_schnorr(key, message, signature))
}

fn recovery() -> Result<Side<bool>> {
    let items =
        converted(&inputs::recoveries()?.0, |item| Some((item.0, item.1.to_bytes(), item.2.to_u8())))?;
    queued(items, |queue, (digest, signature, id)| queue.push_recovery(digest, signature, *id))
}

fn multi_mul() -> Result<Side<bool>> {
    Ok(Side::slice(inputs::terms()?, |terms| (!multi_mul_vartime(&Scalar::ZERO, terms).is_infinity()).into()))
}

fn public_keys() -> Result<Side<bool>> {
    Ok(Side::slice(inputs::secret_keys()?.0, |keys| {
        std::hint::black_box(SecretKey::public_key_batch(keys)).len() == keys.len()
    }))
}
