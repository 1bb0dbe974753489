//! PSBT version 2 (BIP-370), which spreads the unsigned transaction over the maps. This moves those fields, and
//! leaves all others to `bitcoin`.
//!
//! A field that the transaction cannot give back stays in its map: a fallback lock time that inputs override, and a
//! value that was written although it is the default.

use super::maps::{self, Map};
use super::{FormatError, Kinds, parse, whole};
use crate::modifiable::{self, GLOBAL_MODIFIABLE};
use crate::unknown::OUT_SP_INFO;
use alloc::{vec, vec::Vec};
use bitcoin::absolute::LOCK_TIME_THRESHOLD;
use bitcoin::consensus::serialize as encode;
use bitcoin::{OutPoint, Psbt, Sequence, TxIn, TxOut, VarInt};

const GLOBAL_TX: u8 = 0x00;
const GLOBAL_TX_VERSION: u8 = 0x02;
const GLOBAL_FALLBACK_LOCK_TIME: u8 = 0x03;
const GLOBAL_INPUTS: u8 = 0x04;
const GLOBAL_OUTPUTS: u8 = 0x05;
pub const GLOBAL_VERSION: u8 = 0xfb;
const IN_TXID: u8 = 0x0e;
const IN_VOUT: u8 = 0x0f;
const IN_SEQUENCE: u8 = 0x10;
const IN_LEAST_TIME: u8 = 0x11;
const IN_LEAST_HEIGHT: u8 = 0x12;
const OUT_AMOUNT: u8 = 0x03;
const OUT_SCRIPT: u8 = 0x04;

/// The fields that version 0 excludes.
pub(super) const KINDS: Kinds = [
    &[GLOBAL_TX_VERSION, GLOBAL_FALLBACK_LOCK_TIME, GLOBAL_INPUTS, GLOBAL_OUTPUTS, GLOBAL_MODIFIABLE],
    &[IN_TXID, IN_VOUT, IN_SEQUENCE, IN_LEAST_TIME, IN_LEAST_HEIGHT],
    &[OUT_AMOUNT, OUT_SCRIPT],
];

/// Reads a PSBT of version 2. The fields that version 0 has no place for stay in the `unknown` maps.
pub fn deserialize(bytes: &[u8]) -> Result<Psbt, FormatError> {
    let mut rest = maps::read(bytes)?;
    let mut maps = vec![rest.next().ok_or(FormatError::Map(0))??];
    let global = &mut maps[0];
    if global.require::<u32>(GLOBAL_VERSION)? != 2 {
        return Err(global.bad(GLOBAL_VERSION));
    } else if global.has(GLOBAL_TX) {
        return Err(global.bad(GLOBAL_TX));
    }
    global.get::<u8>(GLOBAL_MODIFIABLE)?;
    let (version, fallback) =
        (global.require::<u32>(GLOBAL_TX_VERSION)?, global.get(GLOBAL_FALLBACK_LOCK_TIME)?);
    let (VarInt(input_count), VarInt(output_count)) =
        (global.require(GLOBAL_INPUTS)?, global.require(GLOBAL_OUTPUTS)?);

    let (mut inputs, mut outputs, mut locks) = (Vec::new(), Vec::new(), Vec::new());
    for map in rest {
        let mut map = map?;
        if (inputs.len() as u64) < input_count {
            let previous_output = OutPoint::new(map.require(IN_TXID)?, map.require(IN_VOUT)?);
            let sequence = map.take_or(IN_SEQUENCE, Sequence::MAX)?;
            inputs.push(TxIn { previous_output, sequence, ..TxIn::default() });
            locks.extend(least_lock_times(&mut map)?);
        } else if (outputs.len() as u64) < output_count {
            let is_silent = cfg!(feature = "experimental") && map.has(OUT_SP_INFO);
            let script = map.take_bytes(OUT_SCRIPT)?.or(is_silent.then(Vec::new));
            let script_pubkey = script.ok_or(map.bad(OUT_SCRIPT))?.into();
            outputs.push(TxOut { value: map.require(OUT_AMOUNT)?, script_pubkey });
        } else {
            return Err(FormatError::MapCount);
        }
        maps.push(map);
    }
    if (inputs.len() as u64, outputs.len() as u64) != (input_count, output_count) {
        return Err(FormatError::MapCount);
    }

    let lock_time = lock_time(&locks, fallback.unwrap_or(0))?;
    if locks.is_empty() {
        maps[0].take_or(GLOBAL_FALLBACK_LOCK_TIME, 0u32)?;
    }
    maps[0].put_bytes(
        GLOBAL_TX,
        [encode(&version), encode(&inputs), encode(&outputs), encode(&lock_time)].concat(),
    );
    parse(&maps::write(&maps))
}

/// The height and the time that an input needs, if it needs either.
fn least_lock_times(map: &mut Map) -> Result<Option<[Option<u32>; 2]>, FormatError> {
    match [map.get(IN_LEAST_HEIGHT)?, map.get(IN_LEAST_TIME)?] {
        [Some(0 | LOCK_TIME_THRESHOLD..), _] => Err(map.bad(IN_LEAST_HEIGHT)),
        [_, Some(..LOCK_TIME_THRESHOLD)] => Err(map.bad(IN_LEAST_TIME)),
        [None, None] => Ok(None),
        lock => Ok(Some(lock)),
    }
}

/// The latest lock time of a kind that every input accepts, by height if both are.
fn lock_time(locks: &[[Option<u32>; 2]], fallback: u32) -> Result<u32, FormatError> {
    let latest = |kind: usize| locks.iter().try_fold(0, |latest: u32, lock| Some(latest.max(lock[kind]?)));
    if locks.is_empty() { Ok(fallback) } else { latest(0).or(latest(1)).ok_or(FormatError::LockTimes) }
}

/// Writes a PSBT in version 2. Its flags close it to whatever would void one of its signatures.
///
/// Where inputs state the lock times that they need, version 2 takes the transaction's from those. If it has another,
/// this fails: a reader would get a different transaction.
pub fn serialize(psbt: &Psbt) -> Result<Vec<u8>, FormatError> {
    let mut psbt = whole(psbt)?;
    modifiable::update(&mut psbt);
    let (tx, bytes) = (&psbt.unsigned_tx, psbt.serialize());
    let mut maps = maps::read(&bytes)?.collect::<Result<Vec<_>, _>>()?;
    let (global, rest) = maps.split_first_mut().ok_or(FormatError::Map(0))?;
    global.remove(GLOBAL_TX);
    global.put(GLOBAL_VERSION, &2u32);
    global.put(GLOBAL_TX_VERSION, &tx.version);
    global.put(GLOBAL_INPUTS, &VarInt::from(tx.input.len()));
    global.put(GLOBAL_OUTPUTS, &VarInt::from(tx.output.len()));
    global.get::<u8>(GLOBAL_MODIFIABLE)?;
    global.get::<u32>(GLOBAL_FALLBACK_LOCK_TIME)?;

    let (mut rest, mut locks) = (rest.iter_mut(), Vec::new());
    for (txin, map) in tx.input.iter().zip(&mut rest) {
        map.put(IN_TXID, &txin.previous_output.txid);
        map.put(IN_VOUT, &txin.previous_output.vout);
        map.put_or(IN_SEQUENCE, txin.sequence, Sequence::MAX);
        locks.extend(least_lock_times(map)?);
    }
    let needed = lock_time(&locks, tx.lock_time.to_consensus_u32())?;
    if needed != tx.lock_time.to_consensus_u32() {
        return Err(FormatError::OtherLockTime(needed));
    }
    if locks.is_empty() {
        global.put_or(GLOBAL_FALLBACK_LOCK_TIME, needed, 0);
    }
    for (txout, map) in tx.output.iter().zip(rest) {
        map.put(OUT_AMOUNT, &txout.value);
        if !(txout.script_pubkey.is_empty() && map.has(OUT_SP_INFO)) {
            map.put_bytes(OUT_SCRIPT, txout.script_pubkey.to_bytes());
        }
    }
    Ok(maps::write(&maps))
}
