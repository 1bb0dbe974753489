//! Receiving silent payments.

use crate::failure::{Failure, Result};
use crate::keys;
use crate::message::{Reply, Request};
use alloc::{string::ToString, vec::Vec};
use fastk1_bip352::{EligibleInputs, Input, Network, Row, Scanner};
use fastk1_keys::KeyError;

/// In the order of `silent-payments.ts`.
const NETWORKS: [Network; 5] =
    [Network::Mainnet, Network::Testnet, Network::Regtest, Network::Testnet4, Network::Signet];

fn scanner(request: &mut Request) -> Result<Scanner> {
    Ok(Scanner::new(request.secret_key()?, request.public_key()?))
}

pub fn address(request: &mut Request, reply: &mut Reply) -> Result {
    let scanner = scanner(request)?;
    let network = *NETWORKS.get(request.number()? as usize).ok_or_else(Failure::malformed)?;
    let address = match request.optional()? {
        Some(&label) => {
            scanner.labelled_address(network, u32::from_le_bytes(label)).map_err(|_| KeyError::Cancelled)?
        }
        None => scanner.address(network),
    };
    reply.bytes(address.to_string().as_bytes());
    Ok(())
}

/// An input is its outpoint, its script, the script that it spends, a count, and that many witness items. A
/// transaction that can hold no payment gets an empty field.
pub fn tweak(request: &mut Request, reply: &mut Reply) -> Result {
    let inputs = request.list(usize::MAX, |input| {
        let head = (*input.array()?, input.bytes()?, input.bytes()?);
        let witness: Result<Vec<_>> = (0..input.number()?).map(|_| input.bytes()).collect();
        Ok((head, witness?))
    })?;
    let inputs = inputs.iter().map(|&((outpoint, script_sig, prevout_script), ref witness)| Input {
        outpoint,
        script_sig,
        witness,
        prevout_script,
    });
    match EligibleInputs::new(inputs).and_then(|inputs| inputs.tweak()) {
        Ok(tweak) => reply.public_key(&tweak, true),
        Err(_) => reply.bytes(b""),
    }
    Ok(())
}

/// A row is its tweak and its outputs. A payment is five fields, of which the label may be empty.
pub fn scan(request: &mut Request, reply: &mut Reply) -> Result {
    let scanner = scanner(request)?;
    let labels = request.arrays()?.iter().map(|&label| u32::from_le_bytes(label));
    let rows = request.list(usize::MAX, |row| Ok((row.bytes()?, row.arrays()?)))?;
    let tweaks = keys::parse_all("rows", &Vec::from_iter(rows.iter().map(|row| row.0)))?;
    let rows = Vec::from_iter(tweaks.into_iter().zip(rows).map(|(tweak, row)| Row { tweak, outputs: row.1 }));
    for payment in scanner.with_labels(labels).scan(&rows) {
        reply.number(payment.row() as u32);
        reply.number(payment.output_index() as u32);
        reply.bytes(&payment.output_key());
        match payment.label() {
            Some(label) => reply.number(label),
            None => reply.bytes(b""),
        }
        reply.bytes(payment.tweak());
    }
    Ok(())
}
