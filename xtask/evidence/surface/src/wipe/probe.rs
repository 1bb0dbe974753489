//! What a case uses to name its secrets and to have an operation watched.

use super::heap::{self, Freed};
use super::search::Needles;
use super::stack::{self, Stack};
use fastk1_hash::sha256;
use std::{fmt::Debug, hint::black_box, mem::ManuallyDrop, panic::Location};

/// One run of one case.
#[derive(Clone, Default)]
pub struct Probe {
    run: u32,
    drawn: u32,
    pub(crate) secrets: Needles,
    pub(crate) public: Needles,
    public_hex: Vec<String>,
    pub(crate) watched: Vec<Watched>,
}

/// What one call, or one dropped value, left behind.
#[derive(Clone)]
pub(crate) struct Watched {
    pub place: &'static Location<'static>,
    pub freed: Freed,
    /// Whether the freed blocks must be the same in both runs.
    pub is_compared: bool,
    pub kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Call(Stack),
    Value(Dropped),
}

/// What is known of a dropped value beside its freed block.
#[derive(Clone)]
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
        self.public_hex.push(base16ct::lower::encode_string(&compressed));
    }

    /// Records the heap blocks that `operation` frees and the stack that it leaves. Its result is the caller's to
    /// wipe.
    #[track_caller]
    pub fn watch<R>(&mut self, operation: impl FnMut() -> R) -> R {
        self.record(operation, true)
    }

    /// [`watch`](Self::watch) for an operation that frees pointers, or public values that follow from the secrets.
    /// Those differ between the runs, so its blocks are searched for the declared secrets but not compared.
    #[track_caller]
    pub fn search<R>(&mut self, operation: impl FnMut() -> R) -> R {
        self.record(operation, false)
    }

    #[track_caller]
    fn record<R>(&mut self, mut operation: impl FnMut() -> R, is_compared: bool) -> R {
        let ((result, stack), freed) = heap::record(|| stack::record(&mut operation));
        self.watched.push(Watched { place: Location::caller(), freed, is_compared, kind: Kind::Call(stack) });
        result
    }

    /// The most stack that a watched call has used.
    pub fn deepest_stack(&self) -> usize {
        let used =
            |watched: &Watched| if let Kind::Call(stack) = &watched.kind { stack.used().len() } else { 0 };
        self.watched.iter().map(used).max().unwrap_or(0)
    }

    /// Records the memory of a value after it is dropped. Declare its public keys first.
    #[track_caller]
    pub fn drop_value<T: Debug>(&mut self, make: impl Fn() -> T) {
        let printed = self.public_hex.iter().fold(format!("{:?}", make()), |text, key| text.replace(key, ""));
        let ((), unwiped) = heap::record(|| drop(black_box(Box::new(ManuallyDrop::new(make())))));
        let ((), freed) = heap::record(|| drop(black_box(Box::new(make()))));
        let kind = Kind::Value(Dropped { unwiped, printed });
        self.watched.push(Watched { place: Location::caller(), freed, is_compared: true, kind });
    }
}
