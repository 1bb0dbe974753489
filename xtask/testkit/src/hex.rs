//! Hexadecimal text, as vector files write it.

/// Lower-case hex.
pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    base16ct::lower::encode_string(bytes.as_ref())
}

/// Reads hex of either case, and panics on anything else.
#[track_caller]
pub fn decode(text: &str) -> Vec<u8> {
    let Ok(bytes) = base16ct::mixed::decode_vec(text) else { panic!("{text:?} is not hex") };
    bytes
}

/// Reads exactly `N` bytes of hex, and panics on anything else.
#[track_caller]
pub fn array<const N: usize>(text: &str) -> [u8; N] {
    match decode(text).try_into() {
        Ok(bytes) => bytes,
        Err(_) => panic!("{text:?} is not {N} bytes long"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_either_case_and_writes_lower() {
        assert_eq!(array("00aB0F"), [0x00, 0xab, 0x0f]);
        assert_eq!(encode([0x00, 0xab, 0x0f]), "00ab0f");
    }

    #[test]
    #[should_panic(expected = "is not hex")]
    fn refuses_half_a_byte() {
        decode("abc");
    }
}
