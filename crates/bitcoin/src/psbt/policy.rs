//! Which digests may be signed.

use super::coin::{self, Coin};
use super::slots::Slot;
use crate::unknown::{OUT_SP_INFO, has};
use crate::{Error, SignOptions};
use alloc::vec::Vec;
use bitcoin::{Amount, Psbt, TxOut};
use fastk1_tx::{Output, SighashError, SighashType, Sighasher, Transaction};

/// A PSBT's digests, and what decides whether each may be signed.
pub struct Policy<'a> {
    psbt: &'a Psbt,
    coins: &'a [Option<Coin<'a>>],
    options: &'a SignOptions,
    sighasher: Sighasher<'a>,
    /// Whether an output is a silent payment.
    silent: bool,
    /// The first input whose spent output is not given.
    missing: Option<usize>,
    /// The first input whose spent output is not proved by its previous transaction.
    unproved: Option<usize>,
}

/// Checks what concerns the whole transaction, and hands each input's coin and the policy to `work`.
pub fn with_policy<R, E: From<Error>>(
    psbt: &Psbt,
    options: &SignOptions,
    work: impl FnOnce(&[Option<Coin<'_>>], &mut Policy<'_>) -> Result<R, E>,
) -> Result<R, E> {
    let coins = coin::all(psbt)?;
    let raw = bitcoin::consensus::serialize(&psbt.unsigned_tx);
    let spent: Vec<_> = coins.iter().flatten().map(Coin::output).collect();
    work(&coins, &mut Policy::new(psbt, &coins, &raw, &spent, options)?)
}

impl<'a> Policy<'a> {
    fn new(
        psbt: &'a Psbt,
        coins: &'a [Option<Coin<'a>>],
        raw: &'a [u8],
        spent: &'a [Output<'a>],
        options: &'a SignOptions,
    ) -> Result<Self, Error> {
        let silent = psbt.outputs.iter().position(|output| has(&output.unknown, OUT_SP_INFO));
        #[cfg(feature = "experimental")]
        crate::bip375_v0_1::verify(psbt)?;
        #[cfg(not(feature = "experimental"))]
        silent.map_or(Ok(()), |output| Err(Error::UncheckedSilentPayment(output)))?;
        let is_unguarded = |output: &TxOut| output.script_pubkey.is_empty() && output.value != Amount::ZERO;
        if let Some(output) = psbt.unsigned_tx.output.iter().position(is_unguarded) {
            return Err(Error::EmptyScript(output));
        }

        let tx = Transaction::from_bytes(raw).map_err(Error::Transaction)?;
        let missing = coins.iter().position(Option::is_none);
        let sighasher =
            if missing.is_some() { Sighasher::new(tx) } else { Sighasher::with_spent_outputs(tx, spent)? };
        let unproved = psbt.inputs.iter().position(|input| input.non_witness_utxo.is_none());
        Ok(Policy { psbt, coins, options, sighasher, silent: silent.is_some(), missing, unproved })
    }

    pub fn digest(&mut self, index: usize, slot: &Slot<'_>) -> Result<([u8; 32], SighashType), Error> {
        let (input, is_taproot) = (&self.psbt.inputs[index], !matches!(slot, Slot::Ecdsa { .. }));
        let kind = match input.sighash_type.map_or(0, |kind| kind.to_u32()) {
            0 if is_taproot && !self.silent => SighashType::DEFAULT,
            0 | 1 => SighashType::ALL,
            value if self.options.allows(value) => SighashType::new(value),
            value => return Err(Error::SighashType { input: index, value }),
        };
        // A legacy signature would then spend any of the key's coins, and a SegWit one would cover no output.
        if kind.to_u32() & 3 == 3 && index >= self.psbt.outputs.len() {
            return Err(SighashError::NoMatchingOutput(index).into());
        }
        if let (true, Some(other)) = (is_taproot, self.missing) {
            return Err(Error::MissingUtxo(other));
        }
        let digest = match slot {
            Slot::KeyPath { .. } => self.sighasher.taproot_key_path(index, None, kind)?,
            Slot::Leaf(hash) => self.sighasher.taproot_script_path(index, hash, None, None, kind)?,
            Slot::Ecdsa { script_code, segwit, .. } => {
                self.check_proved(index, *segwit, kind)?;
                let amount = self.coins[index].as_ref().ok_or(Error::MissingUtxo(index))?.output().amount();
                match segwit {
                    true => self.sighasher.segwit_v0(index, script_code.as_bytes(), amount, kind)?,
                    false => self.sighasher.legacy(index, script_code.as_bytes(), kind)?,
                }
            }
        };
        Ok((digest, kind))
    }

    /// Only a Taproot signature is void if the PSBT lied about any spent output. For the others a lie about an
    /// amount hides the fee, and one about another input's script sends a silent payment where nobody looks.
    ///
    /// That holds for inputs that seem to be another's, or Taproot, too: a `witness_utxo`, or no UTXO at all, can
    /// disguise one of the signer's own, to be signed in a second round. `ANYONECANPAY` agrees to any other inputs, and
    /// so to any fee.
    fn check_proved(&self, index: usize, segwit: bool, kind: SighashType) -> Result<(), Error> {
        let trusted = self.options.trust_witness_utxos;
        let own =
            (self.psbt.inputs[index].non_witness_utxo.is_none() && !(segwit && trusted)).then_some(index);
        let other = self.unproved.filter(|_| !trusted && kind.to_u32() & 0x80 == 0);
        own.or(other).map_or(Ok(()), |input| Err(Error::MissingPreviousTransaction(input)))
    }
}
