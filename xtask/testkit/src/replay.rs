//! A `rand_core` generator whose output a test dictates.

use rand_core::{Infallible, TryCryptoRng, TryRng};

/// Gives out the bytes that it still holds, in order, and panics if asked for more.
#[derive(Debug)]
pub struct Replay<'a>(pub &'a [u8]);

impl TryRng for Replay<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        out.copy_from_slice(self.0.split_off(..out.len()).expect("the replay has run out"));
        Ok(())
    }
}

impl TryCryptoRng for Replay<'_> {}
