//! BIP-340 signatures.

use crate::parser::{Parser, array};
use alloc::{vec, vec::Vec};
use fastk1_group::{FieldElement, Scalar};
use fastk1_schnorr::Signature;

/// The parsers.
pub const ALL: &[Parser] = &[Parser { name: "schnorr.signature", run, seeds, runs: 2_000_000 }];

fn largest() -> [[u8; 32]; 2] {
    [(-FieldElement::ONE).to_bytes(), (-Scalar::ONE).to_bytes()]
}

fn run(input: &[u8]) -> bool {
    let bytes = array(input);
    let in_range = bytes.as_chunks().0.iter().zip(&largest()).all(|(half, largest)| half <= largest);
    let signature = Signature::from_bytes(&bytes).ok();
    assert_eq!(signature.map(|signature| signature.to_bytes()), in_range.then_some(bytes));
    in_range
}

fn seeds() -> Vec<Vec<u8>> {
    vec![vec![0; 64], largest().concat()]
}
