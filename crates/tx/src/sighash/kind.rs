//! Which parts of a transaction a signature covers.

/// A sighash type. Legacy and SegWit v0 give every value a meaning; Taproot has only the seven named here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SighashType(u32);

/// The outputs that a signature covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Covered {
    All,
    None,
    Single,
}

impl SighashType {
    /// Taproot's form of [`ALL`](Self::ALL), which adds no byte to the signature.
    pub const DEFAULT: Self = SighashType(0);
    /// Every input and output.
    pub const ALL: Self = SighashType(1);
    /// No output: anyone may redirect the money.
    pub const NONE: Self = SighashType(2);
    /// Only the output with this input's index.
    pub const SINGLE: Self = SighashType(3);
    /// [`ALL`](Self::ALL), but of the inputs only this one.
    pub const ALL_ANYONECANPAY: Self = SighashType(0x81);
    /// [`NONE`](Self::NONE), and of the inputs only this one.
    pub const NONE_ANYONECANPAY: Self = SighashType(0x82);
    /// [`SINGLE`](Self::SINGLE), and of the inputs only this one.
    pub const SINGLE_ANYONECANPAY: Self = SighashType(0x83);

    /// The type with this number, such as a signature's last byte.
    pub const fn new(value: u32) -> Self {
        SighashType(value)
    }

    /// The number.
    pub const fn to_u32(self) -> u32 {
        self.0
    }

    pub(super) fn anyone_can_pay(self) -> bool {
        self.0 & 0x80 != 0
    }

    pub(super) fn outputs(self) -> Covered {
        match self.0 & 0x1f {
            2 => Covered::None,
            3 => Covered::Single,
            _ => Covered::All,
        }
    }
}
