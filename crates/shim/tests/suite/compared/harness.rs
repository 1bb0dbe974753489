//! Makes a call on both libraries, and compares all that C can see of it: the result, every byte of every argument,
//! the order of each list, what the caller's callbacks were given, and how often the illegal callback ran.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

const _: () = assert!(size_of::<usize>() == 8, "every argument is passed as one 64-bit word");

/// Where a symbol is.
macro_rules! address {
    ($prefix:literal, $name:ident) => {{
        // SAFETY: only the address is taken.
        unsafe extern "C" {
            #[link_name = concat!($prefix, stringify!($name))]
            fn symbol();
        }
        symbol as *const () as usize
    }};
}

/// A function that the peer lacks, named without `secp256k1_`.
macro_rules! ours {
    ($name:ident) => {
        $crate::compared::harness::Function {
            name: stringify!($name),
            ours: address!("secp256k1_", $name),
            theirs: None,
        }
    };
}

/// A function of both libraries.
macro_rules! function {
    ($name:ident) => {
        $crate::compared::harness::Function {
            theirs: Some(address!("rustsecp256k1_v0_14_", $name)),
            ..ours!($name)
        }
    };
}

/// An exported pointer's value in our library and in theirs.
macro_rules! pointers {
    ($name:ident) => {{
        // SAFETY: both are constant pointers.
        unsafe extern "C" {
            #[link_name = concat!("secp256k1_", stringify!($name))]
            safe static OURS: usize;
            #[link_name = concat!("rustsecp256k1_v0_14_", stringify!($name))]
            safe static THEIRS: usize;
        }
        [OURS, THEIRS]
    }};
}

/// [`Function::check`], with the arguments after the context.
macro_rules! check {
    ($name:ident($($argument:expr),* $(,)?)) => { function!($name).check(&[$($argument),*]) };
}

/// [`Function::sweep`], likewise.
macro_rules! sweep {
    ($name:ident($($argument:expr),* $(,)?)) => { function!($name).sweep(&[$($argument),*]) };
}

/// What a buffer holds, which decides the bad values that are tried in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Output,
    Bytes,
    Opaque,
    /// Bytes that are changed in place.
    Updated,
    /// An opaque struct that is changed in place.
    UpdatedOpaque,
    /// It holds a length or a pointer.
    Fixed,
}

#[derive(Clone, Debug)]
pub enum Arg {
    Int(usize),
    Null,
    Buffer(Kind, Vec<u8>),
    /// An array of pointers.
    List(Vec<Arg>),
    /// The same pointer as the argument at this position.
    Alias(usize),
    /// A pointer for our library, and one for theirs.
    Pointers([usize; 2]),
}

/// An argument after the call.
#[derive(Debug, Default, PartialEq)]
pub struct After {
    pub bytes: Vec<u8>,
    pub entries: Vec<After>,
    /// For each pointer of a list, its position before the call.
    pub order: Vec<Option<usize>>,
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub result: c_int,
    pub illegal: usize,
    pub args: Vec<After>,
    pub seen_by_callbacks: Vec<u8>,
}

impl Outcome {
    /// An argument's bytes after a call that must have succeeded.
    #[track_caller]
    pub fn get(&self, position: usize) -> Vec<u8> {
        assert_eq!((self.result, self.illegal), (1, 0));
        self.args[position].bytes.clone()
    }
}

thread_local! {
    static ILLEGAL: Cell<usize> = const { Cell::new(0) };
    static SEEN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub extern "C" fn count_illegal(_message: usize, _data: usize) {
    ILLEGAL.set(ILLEGAL.get() + 1);
}

/// How often [`count_illegal`] has run since the last call of this.
pub fn illegal_calls() -> usize {
    ILLEGAL.take()
}

/// Lets a callback add its arguments to the comparison.
pub fn record(bytes: &[u8]) {
    SEEN.with_borrow_mut(|seen| seen.extend(bytes));
}

/// Calls a C function whose arguments are integers and pointers.
pub fn invoke(address: usize, args: &[usize]) -> usize {
    type Widest =
        extern "C" fn(usize, usize, usize, usize, usize, usize, usize, usize, usize, usize) -> usize;
    // SAFETY: in C's calling conventions a function ignores further arguments. The tests pass those of the header.
    let function = unsafe { std::mem::transmute::<usize, Widest>(address) };
    let [a, b, c, d, e, f, g, h, i, j] = std::array::from_fn(|i| args.get(i).copied().unwrap_or(0));
    function(a, b, c, d, e, f, g, h, i, j)
}

/// An argument in memory: aligned words, with a guard after them.
struct Placed {
    word: usize,
    memory: Vec<Cell<usize>>,
    length: usize,
    entries: Vec<Placed>,
}

const GUARD: u8 = 0x5c;

impl Placed {
    fn new(arg: &Arg, side: usize) -> Self {
        let (word, bytes, entries) = match arg {
            Arg::Int(value) => (Some(*value), Vec::new(), Vec::new()),
            Arg::Null | Arg::Alias(_) => (Some(0), Vec::new(), Vec::new()),
            Arg::Pointers(pointers) => (Some(pointers[side]), Vec::new(), Vec::new()),
            Arg::Buffer(_, bytes) => (None, bytes.clone(), Vec::new()),
            Arg::List(list) => {
                let entries = Vec::from_iter(list.iter().map(|entry| Placed::new(entry, side)));
                (None, entries.iter().flat_map(|entry| entry.word.to_ne_bytes()).collect(), entries)
            }
        };
        let guarded = [&bytes[..], &[GUARD; 16]].concat();
        let memory =
            Vec::from_iter(guarded.as_chunks().0.iter().map(|word| Cell::new(usize::from_ne_bytes(*word))));
        Placed { word: word.unwrap_or(memory.as_ptr() as usize), memory, length: bytes.len(), entries }
    }

    fn after(&self) -> After {
        let mut bytes = Vec::from_iter(self.memory.iter().flat_map(|word| word.get().to_ne_bytes()));
        assert!(bytes.drain(self.length..).all(|byte| byte == GUARD), "a write went past a buffer");
        if self.entries.is_empty() {
            return After { bytes, ..After::default() };
        }
        let origin = |word: &Cell<usize>| self.entries.iter().position(|entry| entry.word == word.get());
        let order = self.memory[..self.entries.len()].iter().map(origin).collect();
        After { bytes: Vec::new(), entries: self.entries.iter().map(Placed::after).collect(), order }
    }
}

#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub ours: usize,
    pub theirs: Option<usize>,
}

/// Given an invalid struct, libsecp256k1's versions of these go on after the illegal callback, or call it once for each
/// comparison of a sort. Its header leaves what follows undefined.
const GO_ON_AFTER_THE_CALLBACK: [&str; 5] = [
    "ecdh",
    "ec_pubkey_combine",
    "ec_pubkey_sort",
    "schnorrsig_sign_custom",
    "silentpayments_sender_create_outputs",
];

impl Function {
    /// An exported function pointer, which takes no context.
    pub fn pointed_to([ours, theirs]: [usize; 2]) -> Self {
        Function { name: "a function pointer", ours, theirs: Some(theirs) }
    }

    pub fn run(address: usize, side: usize, contexts: Option<[usize; 2]>, args: &[Arg]) -> Outcome {
        let placed = Vec::from_iter(args.iter().map(|arg| Placed::new(arg, side)));
        let words = args
            .iter()
            .enumerate()
            .map(|(i, arg)| placed[if let Arg::Alias(to) = *arg { to } else { i }].word);
        let words = Vec::from_iter(contexts.map(|contexts| contexts[side]).into_iter().chain(words));
        let result = invoke(address, &words) as c_int;
        let args = placed.iter().map(Placed::after).collect();
        Outcome { result, illegal: illegal_calls(), args, seen_by_callbacks: SEEN.take() }
    }

    /// Requires the same outcome of both libraries, and returns it.
    #[track_caller]
    pub fn check_in(&self, contexts: Option<[usize; 2]>, args: &[Arg]) -> Outcome {
        let (name, ours) = (self.name, Self::run(self.ours, 0, contexts, args));
        let Some(theirs) = self.theirs.map(|address| Self::run(address, 1, contexts, args)) else {
            return ours;
        };
        let wrote = name == "ecdh" && theirs.args != ours.args;
        let went_on =
            wrote || theirs.result == 1 || theirs.illegal > 1 || !theirs.seen_by_callbacks.is_empty();
        if theirs.illegal > 0 && went_on && GO_ON_AFTER_THE_CALLBACK.contains(&name) {
            assert!(ours.illegal > 0 && (ours.result == 0 || name == "ec_pubkey_sort"), "{name}({args:x?})");
        } else {
            assert!(ours == theirs, "{name}({args:x?})\n ours: {ours:x?}\n theirs: {theirs:x?}");
        }
        ours
    }

    /// The same with ordinary contexts.
    #[track_caller]
    pub fn check(&self, args: &[Arg]) -> Outcome {
        self.check_in(Some(super::contexts::shared().plain), args)
    }
}
