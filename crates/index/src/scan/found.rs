//! A payment, and its line.

use super::batch::Placed;
use crate::hex::{Hex, Id};
use fastk1_bip352::Payment;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

/// All that a line says but the tweak, which is secret. The state keeps these, in this order of fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Facts {
    pub txid: Id,
    pub output: Id,
    pub height: u32,
    pub label: Option<u32>,
    pub vout: Option<u32>,
    pub amount: Option<u64>,
    pub candidate: bool,
}

pub struct Found {
    pub facts: Facts,
    pub position: u64,
    payment: Payment,
}

impl Found {
    pub fn new(row: &Placed, payment: Payment, candidate: bool) -> Self {
        let (vout, amount) = row.entry.coins.get(payment.output_index()).copied().unzip();
        let (txid, height, output) = (row.entry.txid, row.entry.height, Hex(payment.output_key()));
        let facts = Facts { txid, output, height, label: payment.label(), vout, amount, candidate };
        Found { facts, position: row.position, payment }
    }

    pub fn line(&self, json: bool) -> String {
        self.facts.line(Some(self.payment.tweak()), json)
    }
}

impl Facts {
    /// The least facts about the same output.
    pub fn first_alike(&self) -> Self {
        Facts { height: 0, label: None, vout: None, amount: None, candidate: false, ..*self }
    }

    /// The line of a payment that has left the index.
    pub fn dropped_line(&self, json: bool) -> String {
        self.line(None, json)
    }

    fn line(&self, tweak: Option<&[u8; 32]>, json: bool) -> String {
        let kind = match (tweak, self.candidate) {
            (None, _) => "dropped",
            (_, true) => "candidate",
            (_, false) => "payment",
        };
        let hex =
            |bytes: &[u8; 32]| if json { format!("\"{}\"", Hex(bytes)) } else { Hex(bytes).to_string() };
        let no_label = || if json { "null" } else { "none" }.into();
        let fields = [
            ("txid", Some(hex(&self.txid.0))),
            ("height", Some(self.height.to_string())),
            ("output", Some(hex(&self.output.0))),
            ("label", Some(self.label.map_or_else(no_label, |m| m.to_string()))),
            ("tweak", tweak.map(hex)),
            ("vout", self.vout.map(|vout| vout.to_string())),
            ("amount", self.amount.map(|amount| amount.to_string())),
            (kind, (json && kind != "payment").then(|| "true".into())),
        ];
        let mut line = String::from(if json { "" } else { kind });
        for (name, value) in fields.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            let opening = if line.is_empty() { '{' } else { ',' };
            let _ = if json {
                write!(line, "{opening}\"{name}\":{value}")
            } else {
                write!(line, " {name}={value}")
            };
        }
        line + if json { "}\n" } else { "\n" }
    }
}
