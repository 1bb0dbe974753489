//! Contexts, their callbacks, and the aborts of the default ones.

use super::harness::{Function, count_illegal, illegal_calls, invoke};
use super::values::*;
use std::process::Command;
use std::sync::LazyLock;

const NONE: usize = 1;

/// Pairs of contexts, ours first, whose illegal callback counts.
pub struct Shared {
    pub plain: [usize; 2],
    pub randomized: [usize; 2],
    pub static_copy: [usize; 2],
}

/// Calls a function of each library.
fn each(function: Function, args: &[[usize; 2]]) -> [usize; 2] {
    let addresses = [function.ours, function.theirs.unwrap()];
    [0, 1].map(|side| invoke(addresses[side], &Vec::from_iter(args.iter().map(|arg| arg[side]))))
}

fn sizes() -> [usize; 2] {
    each(function!(context_preallocated_size), &[[NONE; 2]])
}

fn memory() -> [usize; 2] {
    sizes().map(|size| vec![0u128; size.div_ceil(16)].leak().as_mut_ptr() as usize)
}

fn counting(contexts: [usize; 2]) -> [usize; 2] {
    each(function!(context_set_illegal_callback), &[contexts, [count_illegal as *const () as usize; 2]]);
    contexts
}

fn created() -> [usize; 2] {
    counting(each(function!(context_create), &[[NONE; 2]]))
}

fn static_copy() -> [usize; 2] {
    let (from, to, sizes) = (pointers!(context_static), memory(), sizes());
    for side in 0..2 {
        // SAFETY: both are as large as a context.
        unsafe { std::ptr::copy_nonoverlapping(from[side] as *const u8, to[side] as *mut u8, sizes[side]) };
    }
    counting(to)
}

pub fn shared() -> &'static Shared {
    static SHARED: LazyLock<Shared> = LazyLock::new(|| {
        let randomized = created();
        for seed in [1, 2] {
            function!(context_randomize).check_in(Some(randomized), &[bytes(&[seed; 32])]).get(0);
        }
        Shared { plain: created(), randomized, static_copy: static_copy() }
    });
    &SHARED
}

/// The result of making a key, and how often the illegal callback ran.
fn make_key(contexts: [usize; 2], secret: Arg) -> (i32, usize) {
    let outcome = function!(ec_pubkey_create).check_in(Some(contexts), &[out(64), secret]);
    (outcome.result, outcome.illegal)
}

#[test]
fn a_context_fits_where_libsecp256k1s_does_whatever_its_flags() {
    let [ours, theirs] = sizes();
    assert!(ours <= theirs, "{ours} > {theirs}");
    for flags in [NONE, 0x101, 0x201, 0x301, 0x10001] {
        assert_eq!(each(function!(context_preallocated_size), &[[flags; 2]]), [ours, theirs]);
        let place = memory();
        let contexts = each(function!(context_preallocated_create), &[place, [flags; 2]]);
        assert_eq!((contexts, make_key(contexts, bytes(&[1; 32]))), (place, (1, 0)));
        assert_eq!(each(function!(context_preallocated_clone_size), &[contexts]), [ours, theirs]);
    }
}

#[test]
fn a_clone_keeps_the_callback_and_outlives_its_source() {
    let source = created();
    function!(context_randomize).check_in(Some(source), &[bytes(&[1; 32])]).get(0);
    let placed = each(function!(context_preallocated_clone), &[source, memory()]);
    // `secp256k1-sys` has no `context_clone`.
    let on_heap = [invoke(ours!(context_clone).ours, &[source[0]]), created()[1]];
    each(function!(context_destroy), &[source]);
    for clone in [placed, on_heap] {
        assert_eq!([bytes(&[1; 32]), Null].map(|secret| make_key(clone, secret)), [(1, 0), (0, 1)]);
        assert_eq!(function!(context_randomize).check_in(Some(clone), &[Null]).result, 1);
        assert_eq!(make_key(clone, bytes(&[1; 32])), (1, 0));
    }
    each(function!(context_destroy), &[on_heap]);
    each(function!(context_preallocated_destroy), &[placed]);
    assert_eq!(make_key(placed, bytes(&[1; 32])), (0, 1));
}

#[test]
fn a_copy_of_the_static_context_cannot_be_cloned_changed_or_destroyed() {
    let (copy, null) = (static_copy(), [0; 2]);
    assert_eq!(each(function!(context_preallocated_clone), &[copy, memory()]), null);
    assert_eq!(each(function!(context_preallocated_clone), &[created(), null]), null);
    assert_eq!(each(function!(context_preallocated_clone_size), &[copy]), null);
    each(function!(context_preallocated_destroy), &[copy]);
    each(function!(context_set_sha256_compression), &[copy, null]);
    assert_eq!(illegal_calls(), 2 * 5);
    assert_eq!(function!(context_randomize).check_in(Some(copy), &[bytes(&[1; 32])]).illegal, 1);

    // `secp256k1-sys` lacks the first, and its own version of the second cannot be given such a context.
    assert_eq!(invoke(ours!(context_clone).ours, &[copy[0]]), 0);
    invoke(function!(context_destroy).ours, &[copy[0]]);
    assert_eq!(illegal_calls(), 2);

    invoke(function!(context_destroy).ours, &[0]);
    each(function!(context_preallocated_destroy), &[null]);
    each(function!(context_set_error_callback), &[copy, null, null]);
    each(function!(selftest), &[]);
    assert_eq!(illegal_calls(), 0);
}

#[test]
fn a_compression_function_is_refused_unless_it_is_sha256() {
    extern "C" fn compress<const MOST: usize>(state: &mut [u32; 8], blocks: *const [u8; 64], count: usize) {
        // SAFETY: the library passes this many blocks.
        sha2::block_api::compress256(state, unsafe { std::slice::from_raw_parts(blocks, count.min(MOST)) });
    }
    let contexts = created();
    let functions = [compress::<99> as *const (), compress::<0> as _, compress::<4> as _, std::ptr::null()];
    for (function, refusals) in functions.into_iter().zip([0, 2, 2, 0]) {
        each(function!(context_set_sha256_compression), &[contexts, [function as usize; 2]]);
        assert_eq!(illegal_calls(), refusals);
        let args = [out(32), bytes(b"tag"), Int(3), bytes(&[7; 200]), Int(200)];
        function!(tagged_sha256).check_in(Some(contexts), &args).get(0);
    }
}

#[test]
fn the_illegal_callback_gets_a_message_and_its_data() {
    extern "C" fn keep(message: *const std::ffi::c_char, kept: &mut String) {
        // SAFETY: the message is a C string.
        *kept = unsafe { std::ffi::CStr::from_ptr(message) }.to_str().unwrap().into();
    }
    let (context, mut kept) = (created()[0], String::new());
    let set = function!(context_set_illegal_callback).ours;
    invoke(set, &[context, keep as *const () as usize, &raw mut kept as usize]);
    invoke(function!(ec_seckey_verify).ours, &[context, 0]);
    assert_eq!(kept, "seckey is NULL");
}

/// The test runs itself again for each case, as the process is to end.
#[test]
fn the_default_callback_prints_and_aborts() {
    const CASE: &str = "FASTK1_ABORT_CASE";
    let (constant, reset) = (pointers!(context_static)[0], created()[0]);
    invoke(function!(context_set_illegal_callback).ours, &[reset, 0, 0]);
    let cases = [
        (function!(ec_seckey_verify), constant, "seckey is NULL"),
        (function!(ec_seckey_verify), reset, "seckey is NULL"),
        (function!(context_create), 0, "flags"),
        (function!(context_preallocated_size), 0x401, "declassify"),
        (ours!(context_clone), constant, "static context"),
        (function!(context_destroy), constant, "static context"),
        (function!(context_randomize), constant, "static context"),
        (function!(context_set_illegal_callback), constant, "static context"),
        (function!(context_set_error_callback), constant, "static context"),
    ];
    if let Ok(case) = std::env::var(CASE) {
        let (function, argument, _) = cases[case.parse::<usize>().unwrap()];
        invoke(function.ours, &[argument]);
        return;
    }
    for (case, (function, _, cause)) in cases.into_iter().enumerate() {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["the_default_callback_prints_and_aborts", "--nocapture"]).env(CASE, case.to_string());
        let output = child.current_dir(std::env::temp_dir()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            said.contains("[libsecp256k1] illegal argument: ") && said.contains(cause),
            "{}",
            function.name
        );
        assert!(!output.status.success() && !said.contains("panicked"), "{said}");
    }
}
