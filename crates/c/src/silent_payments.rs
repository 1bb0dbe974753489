//! Silent payments (BIP-352). The coin is "mainnet" or "BTC", "testnet", "testnet4", "signet" or "regtest".

use crate::boundary::input::{each, parts, same_count};
use crate::boundary::{Failure, Result};
use crate::keys::read_public_keys;
use fastk1_bip352::{Address, EligibleInputs, Input, InputKey, Network, Payment, Row, Scanner, Sender};
use fastk1_keys::{PublicKey, SecretKey, XOnlyPublicKey};
use fastk1_tx::{Output, Transaction};

/// An input that spends a Taproot output. Its key is the output's, after the Taproot tweak.
pub const FASTK1_INPUT_TAPROOT: u32 = 1;
/// An input that spends a P2WPKH, P2SH-P2WPKH or P2PKH output with a compressed key.
pub const FASTK1_INPUT_COMPRESSED: u32 = 2;
/// Any other input, or a Taproot one that is spent by a script and has BIP-341's unspendable internal key.
pub const FASTK1_INPUT_INELIGIBLE: u32 = 3;

type Payments = Vec<Payment>;

fn find_network(coin: &str) -> Result<Network> {
    coin.replace([' ', '_', '-'], "").parse().map_err(|unknown| Failure::argument(unknown).of("coin"))
}

fn rows<'a, const N: usize>(
    tweaks: &[[u8; 33]],
    output_counts: &[u32],
    outputs: &'a [[u8; N]],
) -> Result<Vec<Row<'a, N>>> {
    same_count(&[("tweaks", tweaks.len()), ("output_counts", output_counts.len())])?;
    let outputs = parts("outputs", outputs, output_counts)?;
    let rows = read_public_keys("tweaks", tweaks)?.into_iter().zip(outputs);
    Ok(rows.map(|(tweak, outputs)| Row { tweak, outputs }).collect())
}

handle!(
    /// What a wallet needs to find its silent payments, and not enough to spend them.
    Scanner,
    fastk1_scanner_free
);

handle!(
    /// The payments that a scan has found, in the order of their transactions and outputs.
    Payments,
    fastk1_payments_free
);

export!(
    /// Computes the x-only key of each recipient's Taproot output. `recipients` has white space between its
    /// addresses. Give EVERY input: its 36-byte outpoint as serialised, its `FASTK1_INPUT_` kind, and its secret key,
    /// which may be zeros if it is ineligible. A wrong kind, a later change of the inputs or an output that is left
    /// out LOSES THE PAYMENT. A transaction that spends a SegWit version above 1 cannot pay.
    #[outputs(output_keys)]
    fn fastk1_silent_payment_send(
        coin: &str,
        recipients: &str,
        outpoints: &[[u8; 36]],
        kinds: &[u32],
        secret_keys: &[[u8; 32]],
    ) -> Result<Vec<u8>> {
        same_count(&[
            ("outpoints", outpoints.len()),
            ("kinds", kinds.len()),
            ("secret_keys", secret_keys.len()),
        ])?;
        let network = find_network(coin)?;
        let recipients = each("recipients", Vec::from_iter(recipients.split_whitespace()), |text| {
            let address = Some(text.parse::<Address>()?).filter(|address| address.is_for(network));
            address.ok_or_else(|| Failure::invalid("the address is for another network"))
        })?;
        if recipients.is_empty() {
            return Err(Failure::argument("recipients: there are none"));
        }
        // Not a list of `InputKey<SecretKey>`: its empty variant would copy another key's bytes, and never wipe them.
        let keys = each("inputs", kinds.iter().zip(secret_keys), |(&kind, key)| match kind {
            FASTK1_INPUT_TAPROOT | FASTK1_INPUT_COMPRESSED => Ok(SecretKey::from_bytes(key)?),
            FASTK1_INPUT_INELIGIBLE => Ok(SecretKey::from_bytes(&[1; 32])?),
            _ => Err(Failure::argument("the kind is not a FASTK1_INPUT_ constant")),
        })?;
        let keys = kinds.iter().zip(&keys).map(|(&kind, key)| match kind {
            FASTK1_INPUT_TAPROOT => InputKey::Taproot(key),
            FASTK1_INPUT_COMPRESSED => InputKey::Compressed(key),
            _ => InputKey::Ineligible,
        });
        let outputs = Sender::new(outpoints.iter().copied().zip(keys))?.outputs(&recipients)?;
        Ok(outputs.iter().flat_map(XOnlyPublicKey::to_bytes).collect())
    }

    /// Reads a valid transaction, with its witnesses, into what a scan needs: its 33-byte tweak, and the keys of its
    /// Taproot outputs. Both are empty if it cannot hold a payment. `spent_scripts` are those of the outputs that its
    /// inputs spend, in order and back to back.
    #[outputs(tweak, outputs)]
    fn fastk1_silent_payment_row(
        transaction: &[u8],
        spent_script_lengths: &[u32],
        spent_scripts: &[u8],
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        let transaction = Transaction::from_bytes(transaction)?;
        same_count(&[
            ("spent_script_lengths", spent_script_lengths.len()),
            ("the list of inputs", transaction.inputs().len()),
        ])?;
        let scripts = parts("spent_scripts", spent_scripts, spent_script_lengths)?;
        let spends = each("inputs", transaction.inputs().zip(scripts), |(input, script)| {
            // Without this, a transaction that was stripped of its witnesses would quietly give a wrong tweak.
            let is_key_hash = |script: &[u8]| matches!(script, [0, 20, hash @ ..] if hash.len() == 20);
            let needs_witness = match (script, input.script_sig()) {
                ([0xa9, 20, .., 0x87], [22, redeem_script @ ..]) => is_key_hash(redeem_script),
                _ => is_key_hash(script) || Output::new(0, script).taproot_key().is_some(),
            };
            if needs_witness && input.witness().is_empty() {
                return Err(Failure::invalid("it has no witness, but its spent output needs one"));
            }
            Ok((Vec::from_iter(input.witness()), input, script))
        })?;
        let inputs = spends.iter().map(|(witness, input, prevout_script)| Input {
            outpoint: *input.outpoint(),
            script_sig: input.script_sig(),
            witness,
            prevout_script,
        });
        let keys = Vec::from_iter(transaction.outputs().filter_map(|output| output.taproot_key().copied()));
        // Each error is a reason why BIP-352 passes over the transaction.
        Ok(match EligibleInputs::new(inputs).and_then(|inputs| inputs.tweak()) {
            Ok(tweak) if !keys.is_empty() => (tweak.to_bytes().into(), keys.into_flattened()),
            _ => Default::default(),
        })
    }

    /// Makes a scanner. It looks for the address without a label, for change (label 0), and for `labels`.
    #[outputs(scanner)]
    fn fastk1_scanner_new(
        scan_secret_key: SecretKey,
        spend_public_key: PublicKey,
        labels: &[u32],
    ) -> Result<Box<Scanner>> {
        Ok(Box::new(Scanner::new(scan_secret_key, spend_public_key).with_labels(labels.iter().copied())))
    }

    /// Gives the wallet's address without a label.
    #[outputs(address)]
    fn fastk1_scanner_address(scanner: &Scanner, coin: &str) -> Result<String> {
        Ok(scanner.address(find_network(coin)?).to_string())
    }

    /// Gives the address with one of the scanner's labels. Label 0 is for change: never hand it out.
    #[outputs(address)]
    fn fastk1_scanner_labelled_address(scanner: &Scanner, coin: &str, label: u32) -> Result<String> {
        if !scanner.labels().contains(&label) {
            return Err(Failure::argument(
                "label: the scanner does not look for it, and would miss its payments",
            ));
        }
        Ok(scanner.labelled_address(find_network(coin)?, label)?.to_string())
    }

    /// Finds the wallet's payments. Each transaction is a row: its 33-byte tweak, its number of Taproot outputs, and
    /// in `outputs` the x-only keys of ALL of them, spent or not. Some hundreds of rows reach full speed.
    #[outputs(payments)]
    fn fastk1_scanner_scan(
        scanner: &Scanner,
        tweaks: &[[u8; 33]],
        output_counts: &[u32],
        outputs: &[[u8; 32]],
    ) -> Result<Box<Payments>> {
        Ok(Box::new(scanner.scan(&rows(tweaks, output_counts, outputs)?)))
    }

    /// Scans rows that have only the first 8 bytes of each output's key, and gives a byte for each row: 1 if it may
    /// pay the wallet. A sender can forge that, so fetch those transactions and scan them in full.
    #[outputs(matches)]
    fn fastk1_scanner_scan_prefixes(
        scanner: &Scanner,
        tweaks: &[[u8; 33]],
        output_counts: &[u32],
        outputs: &[[u8; 8]],
    ) -> Result<Vec<u8>> {
        let mut matches = vec![0; tweaks.len()];
        for candidate in scanner.scan_prefixes(&rows(tweaks, output_counts, outputs)?) {
            matches[candidate.row()] = 1;
        }
        Ok(matches)
    }

    /// Computes the 34-byte scripts to match against a block's BIP-158 filter. If a transaction with one of these
    /// tweaks pays the wallet, it has one of them.
    #[outputs(scripts)]
    fn fastk1_scanner_filter_scripts(scanner: &Scanner, tweaks: &[[u8; 33]]) -> Result<Vec<u8>> {
        Ok(scanner.candidate_scripts(&read_public_keys("tweaks", tweaks)?).concat().into_flattened())
    }

    /// Gives the number of payments.
    #[outputs(count)]
    fn fastk1_payments_count(payments: &Payments) -> Result<u64> {
        Ok(payments.len() as u64)
    }

    /// Gives one payment. `output_index` counts only its row's Taproot outputs, and `label` is 0 if there is none.
    /// Keep `tweak` private: added to the secret spend key it gives the key that signs, with no Taproot tweak after.
    #[outputs(row, output_index, output_key, tweak, has_label, label)]
    fn fastk1_payments_get(
        payments: &Payments,
        index: u64,
    ) -> Result<(u64, u32, [u8; 32], [u8; 32], bool, u32)> {
        let found = usize::try_from(index).ok().and_then(|index| payments.get(index));
        let found =
            found.ok_or_else(|| Failure::argument(format!("index: the count is {}", payments.len())))?;
        let (row, output, label) = (found.row() as u64, found.output_index() as u32, found.label());
        Ok((row, output, found.output_key(), *found.tweak(), label.is_some(), label.unwrap_or(0)))
    }
);
