//! RFC 9380, sections 5.3.1 and 5.3.3.

use crate::Error;
use fastk1_hash::Sha256;
use zeroize::Zeroizing;

/// `expand_message_xmd` on SHA-256: fills `out`, of at most 8,160 bytes, with uniform bytes.
pub fn expand_message(message: &[u8], tag: &[u8], out: &mut [u8]) -> Result<(), Error> {
    if out.len() > 255 * 32 {
        return Err(Error::OutputLength(out.len()));
    }
    let hashed;
    let tag = match tag.len() {
        0 => return Err(Error::EmptyTag),
        1..=255 => tag,
        _ => {
            hashed = Sha256::new().chain(b"H2C-OVERSIZE-DST-").chain(tag).finalize();
            &hashed
        }
    };
    let finish = |hash: Sha256, i: u8| hash.chain(&[i]).chain(tag).chain(&[tag.len() as u8]).finalize();
    let start = Sha256::new().chain(&[0; 64]).chain(message).chain(&(out.len() as u16).to_be_bytes());
    let (first, mut block) = (Zeroizing::new(finish(start, 0)), Zeroizing::new([0; 32]));
    for (i, out) in (1..=255).zip(out.chunks_mut(32)) {
        block.iter_mut().zip(&*first).for_each(|(byte, first)| *byte ^= first);
        *block = finish(Sha256::new().chain(&*block), i);
        out.copy_from_slice(&block[..out.len()]);
    }
    Ok(())
}
