//! What a case uses to name its secrets and to have an operation watched.

use super::heap::{self, Freed};
use super::{search::Needles, stack};
use fastk1_hash::sha256;
use std::{fmt::Debug, hint::black_box, mem::ManuallyDrop};

/// One run of one case.
#[derive(Default)]
pub struct Probe {
    run: u32,
    drawn: u32,
    pub(crate) secrets: Needles,
    pub(crate) public: Needles,
    public_hex: Vec<String>,
    pub(crate) freed: Option<Freed>,
    /// The stack that the watched operation used.
    pub stack: Vec<u8>,
    pub(crate) dropped: Option<Dropped>,
}

/// What is known of a dropped value beside its freed block.
pub(crate) struct Dropped {
    /// The same block, had the destructor not run.
    pub unwiped: Freed,
    /// The `Debug` text, without the declared public keys.
    pub printed: String,
}

impl Probe {
    pub(crate) fn new(run: u32) -> Self {
        Probe { run, ..Self::default() }
    }

    /// A fresh secret, which differs between the runs.
    pub fn draw(&mut self, name: &'static str) -> [u8; 32] {
        self.drawn += 1;
        let secret = sha256([self.run, self.drawn].map(u32::to_be_bytes).as_flattened());
        self.secret(name, &secret);
        secret
    }

    /// Declares a secret that the operation derives.
    pub fn secret(&mut self, name: &'static str, value: &[u8; 32]) {
        self.secrets.add(name, value);
    }

    /// Declares a value that follows from a secret but is published, and so may stay in memory.
    pub fn public(&mut self, value: &[u8; 32]) {
        self.public.add("public value", value);
    }

    /// Declares an uncompressed public key, which follows from a secret but may stay in memory.
    pub fn public_key(&mut self, key: &[u8; 65]) {
        let coordinates = key[1..].as_chunks().0;
        coordinates.iter().for_each(|coordinate| self.public.add("public key", coordinate));
        let compressed = [&[2 | key[64] & 1], &coordinates[0][..]].concat();
        self.public_hex.push(compressed.iter().map(|byte| format!("{byte:02x}")).collect());
    }

    /// Records the heap blocks that `operation` frees and the stack that it leaves. Its result is the caller's to
    /// wipe.
    pub fn watch<R>(&mut self, operation: impl Fn() -> R) -> R {
        // A run of its own, so that the recording allocator's frames do not count as the operation's.
        self.stack = stack::record(&mut || drop(black_box(operation())));
        let mut result = None;
        self.freed = Some(heap::record(&mut || result = Some(black_box(operation()))));
        result.expect("the operation ran")
    }

    /// Watches an operation that frees pointers, or hashes and encodings of public values. Those differ between the
    /// runs, so its blocks are searched for the declared secrets but not compared.
    pub fn search(&mut self, operation: impl Fn()) {
        self.watch(operation);
        let freed = self.freed.as_mut().expect("the operation was watched");
        if self.secrets.find(&freed.bytes).is_empty() {
            freed.bytes.fill(0);
        }
    }

    /// Records the memory of a value after it is dropped. Declare its public keys first.
    pub fn drop_value<T: Debug>(&mut self, make: impl Fn() -> T) {
        let printed = self.public_hex.iter().fold(format!("{:?}", make()), |text, key| text.replace(key, ""));
        let unwiped = heap::record(&mut || drop(black_box(Box::new(ManuallyDrop::new(make())))));
        self.freed = Some(heap::record(&mut || drop(black_box(Box::new(make())))));
        self.dropped = Some(Dropped { unwiped, printed });
    }
}
