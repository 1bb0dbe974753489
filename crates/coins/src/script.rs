//! The few standard scripts.

use core::{fmt, ops::Deref};

/// A short script, held without a heap. It dereferences to its bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Script {
    /// Room for a bare multisignature of three uncompressed keys.
    bytes: [u8; 201],
    length: u8,
}

pub const CHECKSIG: u8 = 0xac;
/// `OP_1` is this plus 1, and so on to 16.
pub const NUMBERS: u8 = 0x50;

/// The opcodes before and after one push.
pub type Template = (&'static [u8], &'static [u8]);

pub const P2PKH: Template = (&[0x76, 0xa9], &[0x88, CHECKSIG]);
pub const P2SH: Template = (&[0xa9], &[0x87]);
/// Bitcoin Cash's P2SH with a 32-byte hash.
pub const P2SH32: Template = (&[0xaa], &[0x87]);

impl Script {
    /// A push of at most 65 bytes between two runs of opcodes.
    pub(crate) fn around((before, after): (&[u8], &[u8]), data: &[u8]) -> Self {
        let mut script = Script { bytes: [0; _], length: 0 };
        for part in [before, &[data.len() as u8], data, after] {
            script.bytes[script.length.into()..][..part.len()].copy_from_slice(part);
            script.length += part.len() as u8;
        }
        script
    }

    /// `None` if there is no room for the bytes.
    #[cfg(feature = "alloc")]
    pub(crate) fn new(bytes: &[u8]) -> Option<Self> {
        let mut script = Script { bytes: [0; _], length: bytes.len() as u8 };
        script.bytes.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(script)
    }

    pub(crate) fn witness(version: u8, program: &[u8]) -> Self {
        Self::around((&[if version == 0 { 0 } else { NUMBERS + version }], &[]), program)
    }
}

/// What a script pushes between a template's opcodes, if it is that many bytes.
pub fn pushed(script: &[u8], (before, after): Template, length: u8) -> Option<&[u8]> {
    let data = script.strip_prefix(before)?.strip_suffix(after)?.strip_prefix(&[length])?;
    (data.len() == usize::from(length)).then_some(data)
}

impl Deref for Script {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl AsRef<[u8]> for Script {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Script({:x})", base16ct::HexDisplay(self))
    }
}
