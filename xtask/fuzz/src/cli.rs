//! The command's hex, and its reading of a secret from a file's bytes.

use crate::{Parser, hex, text};

pub const ALL: &[Parser] = &[
    Parser { name: "cli.hex", run: argument, seeds: texts, runs: 500_000 },
    Parser { name: "cli.secret", run: secret, seeds: files, runs: 500_000 },
];

/// Whether the text spells the bytes, and holds no other digit but the 0 of a `0x`.
fn spells(text: &[u8], bytes: &[u8]) -> bool {
    let digits =
        Vec::from_iter(text.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase));
    digits.strip_prefix(b"0x").unwrap_or(&digits) == hex::encode(bytes).as_bytes()
}

fn argument(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let bytes = hex::bytes(&text).ok();
    assert_eq!(hex::array::<32>(&text).ok(), bytes.as_deref().and_then(|bytes| bytes.try_into().ok()));
    bytes.inspect(|bytes| assert!(spells(input, bytes))).is_some()
}

fn secret(file: &[u8]) -> bool {
    let (text, mut key) = (text::to_utf8(file), [0; 32]);
    assert!(text.len() <= file.len().max(file.len() / 2 * 3), "the buffer grew, and left a copy behind");
    hex::decode_into(&text, &mut key).inspect(|()| assert!(spells(&text, &key))).is_ok()
}

fn texts() -> Vec<Vec<u8>> {
    let key = "0123456789abcDEF".repeat(4);
    [format!("\u{feff}0x{key}\r\n"), format!("\u{a0}0X{key}\u{200b} "), key].map(String::into_bytes).into()
}

fn files() -> Vec<Vec<u8>> {
    let forms = |text: Vec<u8>| {
        let units = Vec::from_iter(String::from_utf8_lossy(&text).encode_utf16());
        let utf16 = |bytes: fn(u16) -> [u8; 2]| units.iter().copied().flat_map(bytes).collect();
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text]
    };
    texts().into_iter().flat_map(forms).collect()
}
