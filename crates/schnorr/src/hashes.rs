//! BIP-340's tagged hashes.

use fastk1_group::Scalar;
use fastk1_hash::Sha256;
use fastk1_hash::backend::Midstate;
use zeroize::Zeroizing;

const AUX: Midstate = Midstate([
    0x24dd3219, 0x4eba7e70, 0xca0fabb9, 0x0fa3166d, 0x3afbe4b1, 0x4c44df97, 0x4aac2739, 0x249e850a,
]);
/// The tag of a signature's nonce.
pub const NONCE: Midstate = Midstate([
    0x46615b35, 0xf4bfbff7, 0x9f8dc671, 0x83627ab3, 0x60217180, 0x57358661, 0x21a29e54, 0x68b07b4c,
]);
const CHALLENGE: Midstate = Midstate([
    0x9cecba11, 0x23925381, 0x11679112, 0xd1627e0f, 0x97c87550, 0x003cc765, 0x90f61164, 0x33e9b66a,
]);

/// The hash that gives a nonce, under a tag such as [`NONCE`].
#[inline(always)]
pub fn nonce_hash(
    tag: &Midstate,
    secret: [u8; 32],
    key: &[u8; 32],
    message: &[u8],
    entropy: &[u8; 32],
) -> [u8; 32] {
    let mut masked = Zeroizing::new(AUX.finish(entropy));
    masked.iter_mut().zip(secret).for_each(|(byte, secret)| *byte ^= secret);
    tag.resume().chain(&*masked).chain(key).chain(message).finalize()
}

/// The secret's bytes, XORed with the tagged hash of the entropy if there is any.
pub fn masked(tag: &[u8], secret: &Scalar, entropy: Option<&[u8; 32]>) -> Zeroizing<[u8; 32]> {
    let mut bytes = Zeroizing::new(secret.to_bytes());
    if let Some(entropy) = entropy {
        let mask = Zeroizing::new(Sha256::tagged(tag).chain(entropy).finalize());
        bytes.iter_mut().zip(&*mask).for_each(|(byte, mask)| *byte ^= mask);
    }
    bytes
}

/// The challenge e for a nonce point's x, a key and a message.
pub fn challenge(r: &[u8; 32], key: &[u8; 32], message: &[u8]) -> Scalar {
    Scalar::from_bytes_reduced(&CHALLENGE.resume().chain(r).chain(key).chain(message).finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn midstates_are_those_of_their_tags() {
        assert_eq!(AUX, Midstate::of_tag(b"BIP0340/aux"));
        assert_eq!(NONCE, Midstate::of_tag(b"BIP0340/nonce"));
        assert_eq!(CHALLENGE, Midstate::of_tag(b"BIP0340/challenge"));
    }
}
