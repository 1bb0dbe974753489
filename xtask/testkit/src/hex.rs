//! Hexadecimal text, as vector files write it.

/// Lower-case hex.
pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    bytes.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Reads hex of either case, and panics on anything else.
#[track_caller]
pub fn decode(text: &str) -> Vec<u8> {
    let digits: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(16)).collect();
    match digits {
        Some(digits) if digits.len().is_multiple_of(2) => {
            digits.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect()
        }
        _ => panic!("{text:?} is not hex"),
    }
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
