//! Blocks, and the commitments that tie their contents to their headers.

use crate::merkle::{merkle_root, root_and_repeats};
use crate::reader::{List, Reader};
use crate::{BlockError, Hash256, Input, ParseError, Transaction};
use core::{fmt, iter};

/// `OP_RETURN`, a push of 36 bytes, and BIP-141's tag.
const COMMITMENT_PREFIX: [u8; 6] = [0x6a, 36, 0xaa, 0x21, 0xa9, 0xed];

/// A block's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header<'a>(&'a [u8; 80]);

impl<'a> Header<'a> {
    /// Any 80 bytes are a header.
    pub fn from_bytes(bytes: &'a [u8; 80]) -> Self {
        Header(bytes)
    }

    /// The serialised header.
    pub fn as_bytes(&self) -> &'a [u8; 80] {
        self.0
    }

    /// Computes the block's hash.
    pub fn hash(&self) -> Hash256 {
        Hash256::of(&[self.0])
    }

    /// The version.
    pub fn version(&self) -> i32 {
        i32::from_le_bytes(self.field(0))
    }

    /// The hash of the block before.
    pub fn previous_hash(&self) -> Hash256 {
        Hash256::from_bytes(&self.field(4))
    }

    /// The Merkle root, as stated.
    pub fn merkle_root(&self) -> Hash256 {
        Hash256::from_bytes(&self.field(36))
    }

    /// The time, in seconds since 1970.
    pub fn time(&self) -> u32 {
        u32::from_le_bytes(self.field(68))
    }

    fn field<const N: usize>(&self, offset: usize) -> [u8; N] {
        core::array::from_fn(|i| self.0[offset + i])
    }
}

/// A well-formed block that starts with a coinbase, borrowed from its bytes.
///
/// Its hash vouches for its transactions only after [`check_merkle_root`](Self::check_merkle_root), and for their
/// witnesses only after [`check_witness_commitment`](Self::check_witness_commitment) too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Block<'a> {
    header: Header<'a>,
    coinbase: Transaction<'a>,
    transactions: List<'a>,
}

impl<'a> Block<'a> {
    /// Reads a block that fills `bytes`.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ParseError> {
        Reader::whole(bytes, |reader| {
            let (header, transactions) = (Header(reader.array()?), reader.list(Transaction::read)?);
            let coinbase = Transactions(transactions).next().filter(Transaction::is_coinbase);
            Ok(Block { header, coinbase: coinbase.ok_or(ParseError::NoCoinbase)?, transactions })
        })
    }

    /// The header.
    pub fn header(&self) -> Header<'a> {
        self.header
    }

    /// The transactions in order, the coinbase first.
    pub fn transactions(&self) -> Transactions<'a> {
        Transactions(self.transactions)
    }

    /// The height that the coinbase states (BIP-34). Consensus vouches for it only where that rule is in force: on
    /// mainnet, from block 227,931.
    pub fn height(&self) -> Result<u32, BlockError> {
        let height = stated_height(self.coinbase_input().script_sig());
        height.filter(|_| self.header.version() >= 2).ok_or(BlockError::NoHeight)
    }

    /// Checks the transactions against the header's Merkle root.
    pub fn check_merkle_root(&self) -> Result<(), BlockError> {
        match root_and_repeats(self.transactions().map(|tx| tx.txid())) {
            Some((root, false)) if root == self.header.merkle_root() => Ok(()),
            Some((_, true)) => Err(BlockError::RepeatedTransactions),
            _ => Err(BlockError::MerkleRoot),
        }
    }

    /// Computes the 32 bytes that commit to the witnesses (BIP-141), for this value of the coinbase's witness.
    pub fn witness_commitment(&self, reserved_value: &[u8; 32]) -> [u8; 32] {
        let wtxids = iter::once(Hash256::ZERO).chain(self.transactions().skip(1).map(|tx| tx.wtxid()));
        let root = merkle_root(wtxids).expect("the coinbase is a leaf");
        Hash256::of(&[&root.to_bytes(), reserved_value]).to_bytes()
    }

    /// Checks the witnesses against the coinbase's commitment; without one there must be none. A block whose
    /// witnesses were stripped fails, and so does one from before SegWit that already carries a commitment.
    pub fn check_witness_commitment(&self) -> Result<(), BlockError> {
        let scripts = self.coinbase.outputs().map(|output| output.script_pubkey());
        let stated =
            scripts.filter_map(|script| script.strip_prefix(&COMMITMENT_PREFIX)?.first_chunk()).last();
        let Some(stated) = stated else {
            let culprit = self.transactions().position(|tx| tx.has_witness());
            return culprit.map_or(Ok(()), |index| Err(BlockError::UncommittedWitness(index)));
        };
        let mut witness = self.coinbase_input().witness();
        let reserved = witness.next().and_then(|item| item.try_into().ok()).filter(|_| witness.is_empty());
        let computed = self.witness_commitment(reserved.ok_or(BlockError::ReservedValue)?);
        if computed == *stated { Ok(()) } else { Err(BlockError::WitnessCommitment) }
    }

    fn coinbase_input(&self) -> Input<'a> {
        self.coinbase.inputs().next().expect("a transaction has an input")
    }
}

/// The number that a script pushes first, if it is not negative and is in its shortest form.
fn stated_height(script: &[u8]) -> Option<u32> {
    match *script {
        [0, ..] => Some(0),
        [opcode @ 0x51..=0x60, ..] => Some(u32::from(opcode - 0x50)),
        [length @ 1..=4, ref rest @ ..] => {
            let digits = rest.get(..length.into())?;
            let height = digits.iter().rfold(0, |height, &digit| height << 8 | u32::from(digit));
            // The number's bits, and one more for its sign.
            let shortest = (u32::BITS - u32::leading_zeros(height) + 1).div_ceil(8);
            (height > 16 && shortest == u32::from(length)).then_some(height)
        }
        _ => None,
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block({})", self.header.hash())
    }
}

/// An iterator over a block's transactions.
#[derive(Clone, Debug)]
pub struct Transactions<'a>(List<'a>);

impl<'a> Iterator for Transactions<'a> {
    type Item = Transaction<'a>;

    fn next(&mut self) -> Option<Transaction<'a>> {
        self.0.pop(Transaction::read)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count, Some(self.0.count))
    }
}

impl ExactSizeIterator for Transactions<'_> {}
