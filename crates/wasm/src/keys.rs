//! Keys, tweaks and ECDH. A flag after the operands asks for a compressed result.

use crate::failure::{Failure, Result};
use crate::message::{Reply, Request};
use alloc::vec::Vec;
use fastk1_keys::{Keypair, PublicKey, SecretKey};

pub fn secret_is_valid(request: &mut Request, reply: &mut Reply) -> Result {
    reply.verdict(SecretKey::from_bytes(request.array()?).is_ok());
    Ok(())
}

pub fn secret_public(request: &mut Request, reply: &mut Reply) -> Result {
    reply.public_key(&request.secret_key()?.public_key(), request.flag()?);
    Ok(())
}

pub fn secret_negate(request: &mut Request, reply: &mut Reply) -> Result {
    reply.secret_key(&request.secret_key()?.negate());
    Ok(())
}

pub fn secret_add(request: &mut Request, reply: &mut Reply) -> Result {
    reply.secret_key(&request.secret_key()?.add_tweak(request.array()?)?);
    Ok(())
}

pub fn secret_multiply(request: &mut Request, reply: &mut Reply) -> Result {
    reply.secret_key(&request.secret_key()?.mul_tweak(request.array()?)?);
    Ok(())
}

pub fn secret_add_x_only(request: &mut Request, reply: &mut Reply) -> Result {
    let even = Keypair::new(request.secret_key()?).with_even_y();
    reply.secret_key(&even.secret_key().add_tweak(request.array()?)?);
    Ok(())
}

pub fn public_is_valid(request: &mut Request, reply: &mut Reply) -> Result {
    reply.verdict(PublicKey::from_bytes(request.bytes()?).is_ok());
    Ok(())
}

pub fn public_convert(request: &mut Request, reply: &mut Reply) -> Result {
    reply.public_key(&request.public_key()?, request.flag()?);
    Ok(())
}

pub fn public_negate(request: &mut Request, reply: &mut Reply) -> Result {
    reply.public_key(&request.public_key()?.negate(), request.flag()?);
    Ok(())
}

pub fn public_add(request: &mut Request, reply: &mut Reply) -> Result {
    reply.public_key(&request.public_key()?.add_tweak(request.array()?)?, request.flag()?);
    Ok(())
}

pub fn public_multiply(request: &mut Request, reply: &mut Reply) -> Result {
    reply.public_key(&request.public_key()?.mul_tweak(request.array()?)?, request.flag()?);
    Ok(())
}

/// Here the flag comes first.
pub fn public_sum(request: &mut Request, reply: &mut Reply) -> Result {
    let compressed = request.flag()?;
    let keys = parse_all("publicKeys", &request.list(usize::MAX, Request::bytes)?)?;
    reply.public_key(&PublicKey::sum(&keys)?, compressed);
    Ok(())
}

/// Every key, or an error that names the first invalid one.
pub fn parse_all(list: &str, encodings: &[&[u8]]) -> Result<Vec<PublicKey>> {
    let keys = PublicKey::from_bytes_batch(encodings).into_iter().enumerate();
    keys.map(|(index, key)| key.map_err(|error| Failure::from(error).at(list, index))).collect()
}

pub fn ecdh_sha256(request: &mut Request, reply: &mut Reply) -> Result {
    reply.bytes(request.secret_key()?.ecdh_sha256(&request.public_key()?).as_bytes());
    Ok(())
}

pub fn ecdh_x(request: &mut Request, reply: &mut Reply) -> Result {
    reply.bytes(request.secret_key()?.ecdh_x(&request.public_key()?).as_bytes());
    Ok(())
}
