//! Every C function that takes a secret, with and without blinding.

#![allow(unsafe_code)]

use crate::keys::secrets::key;
use crate::probe::{Flow, Operation, Probe};
use core::ffi::{c_int, c_uint, c_void};
use core::ptr::null;
use fastk1_shim as _;

/// Every operation on a secret. The shim parses the public results again, which steers it.
pub const ALL: &[Operation] = &[
    Operation { name: "libsecp256k1's keys and ECDH", flow: Flow::Steered, run: |p| in_contexts(p, keys) },
    Operation { name: "libsecp256k1's signing", flow: Flow::Steered, run: |p| in_contexts(p, signing) },
    Operation { name: "libsecp256k1's MuSig2", flow: Flow::Steered, run: |p| in_contexts(p, musig) },
    Operation {
        name: "libsecp256k1's silent payments",
        flow: Flow::Steered,
        run: |p| in_contexts(p, payment),
    },
];

type Pointer = *const c_void;

const NULL: Pointer = null();
const MESSAGE: &[u8; 32] = &[7; 32];

fn erase<T>(pointer: *const T) -> Pointer {
    pointer.cast()
}

/// Calls `secp256k1_<name>`, which must succeed. Each argument is a pointer, or has its type after it.
macro_rules! call {
    ($name:ident($($argument:expr $(=> $type:ty)?),*)) => {{
        // SAFETY: each use has the arguments of the C header.
        unsafe extern "C" {
            #[link_name = concat!("secp256k1_", stringify!($name))]
            safe fn function($(_: call!(@type $($type)?)),*) -> c_int;
        }
        assert_eq!(function($(call!(@value $argument $(, $type)?)),*), 1);
    }};
    (@type) => { Pointer };
    (@type $type:ty) => { $type };
    (@value $argument:expr) => { erase($argument) };
    (@value $argument:expr, $type:ty) => { $argument };
}

// SAFETY: these are the declarations of the C headers.
unsafe extern "C" {
    safe fn secp256k1_context_create(flags: c_uint) -> Pointer;
    safe fn secp256k1_context_destroy(ctx: Pointer);
    safe static secp256k1_ellswift_xdh_hash_function_bip324: Pointer;
}

fn in_contexts(probe: &mut Probe, run: fn(&mut Probe, Pointer, &[u8; 32])) {
    let (ctx, secret) = (secp256k1_context_create(1), *key(probe, 0).to_bytes().as_bytes());
    run(probe, ctx, &secret);
    call!(context_randomize(ctx, &probe.bytes(9)));
    run(probe, ctx, &secret);
    secp256k1_context_destroy(ctx);
}

/// A key pair and its public key.
fn pair(ctx: Pointer, secret: &[u8; 32]) -> ([u8; 96], [u8; 64]) {
    let (mut pair, mut public) = ([0; 96], [0; 64]);
    call!(keypair_create(ctx, &raw mut pair, secret));
    call!(keypair_pub(ctx, &raw mut public, &pair));
    (pair, public)
}

fn keys(probe: &mut Probe, ctx: Pointer, secret: &[u8; 32]) {
    let (tweak, mut changed, mut shared, mut encoded) = (probe.bytes(1), *secret, [0u8; 32], [0u8; 64]);
    let (mut pair, mut public) = pair(ctx, secret);
    call!(ec_seckey_verify(ctx, secret));
    call!(ec_seckey_negate(ctx, &raw mut changed));
    call!(ec_seckey_tweak_add(ctx, &raw mut changed, &tweak));
    call!(ec_seckey_tweak_mul(ctx, &raw mut changed, &tweak));
    call!(ec_pubkey_create(ctx, &raw mut public, &changed));
    call!(ec_pubkey_tweak_add(ctx, &raw mut public, &tweak));
    call!(ec_pubkey_tweak_mul(ctx, &raw mut public, &tweak));
    call!(keypair_xonly_tweak_add(ctx, &raw mut pair, &tweak));
    call!(keypair_sec(ctx, &raw mut changed, &pair));
    call!(ecdh(ctx, &raw mut shared, &public, &changed, NULL, NULL));
    keep!(probe: shared);
    call!(keypair_xonly_pub(ctx, &raw mut public, NULL, &pair));
    call!(ellswift_create(ctx, &raw mut encoded, secret, &tweak));
    let hash = secp256k1_ellswift_xdh_hash_function_bip324;
    call!(ellswift_xdh(ctx, &raw mut shared, &encoded, &encoded, secret, 0 => c_int, hash, NULL));
    keep!(probe: shared, public);
}

fn signing(probe: &mut Probe, ctx: Pointer, secret: &[u8; 32]) {
    let (entropy, pair, mut signatures) = (probe.bytes(1), pair(ctx, secret).0, [[0u8; 65]; 4]);
    call!(ecdsa_sign(ctx, &raw mut signatures[0], MESSAGE, secret, NULL, NULL));
    call!(ecdsa_sign_recoverable(ctx, &raw mut signatures[1], MESSAGE, secret, NULL, &entropy));
    call!(schnorrsig_sign32(ctx, &raw mut signatures[2], MESSAGE, &pair, &entropy));
    call!(schnorrsig_sign_custom(ctx, &raw mut signatures[3], MESSAGE, 5 => usize, &pair, NULL));
    keep!(probe: signatures);
}

fn musig(probe: &mut Probe, ctx: Pointer, secret: &[u8; 32]) {
    let ((pair, public), mut entropy) = (pair(ctx, secret), probe.bytes(1));
    let ([mut first, mut second, mut nonce, mut sum], mut cache) = ([[0u8; 132]; 4], [0u8; 197]);
    let (mut session, mut partial) = ([0u8; 133], [0u8; 36]);
    call!(musig_pubkey_agg(ctx, NULL, &raw mut cache, &[&public], 1 => usize));
    call!(musig_nonce_gen_counter(ctx, &raw mut first, &raw mut nonce, 3 => u64, &pair, NULL, NULL, NULL));
    let (secnonce, pubnonce) = (&raw mut second, &raw mut nonce);
    call!(musig_nonce_gen(ctx, secnonce, pubnonce, &raw mut entropy, secret, &public, MESSAGE, &cache, NULL));
    call!(musig_nonce_agg(ctx, &raw mut sum, &[&nonce], 1 => usize));
    call!(musig_nonce_process(ctx, &raw mut session, &sum, MESSAGE, &cache));
    call!(musig_partial_sign(ctx, &raw mut partial, secnonce, &pair, &cache, &session));
    keep!(probe: first, partial);
}

fn payment(probe: &mut Probe, ctx: Pointer, secret: &[u8; 32]) {
    #[repr(C)]
    struct Recipient([[u8; 64]; 2], usize);

    let ((pair, public), outpoint) = (pair(ctx, secret), &[1u8; 36]);
    let (recipient, mut output, mut x_only) = (Recipient([public; 2], 0), [0u8; 64], [0u8; 64]);
    let (outputs, mut recipients) = (&[&raw mut output], [&recipient]);
    let (pairs, secrets) = (&[&pair, &pair], &[secret]);
    call!(silentpayments_sender_create_outputs(
        ctx, outputs, &raw mut recipients, 1 => usize, outpoint, pairs, 2 => usize, secrets, 1 => usize
    ));

    let (mut label, mut tweak, mut summary) = ([0u8; 68], [0u8; 32], [0u8; 101]);
    call!(silentpayments_recipient_label_create(ctx, &raw mut label, &raw mut tweak, secret, 1 => u32));
    call!(keypair_xonly_pub(ctx, &raw mut x_only, NULL, &pair));
    call!(silentpayments_recipient_prevouts_summary_create(
        ctx, &raw mut summary, outpoint, &[&x_only; 2], 2 => usize, &[&public], 1 => usize
    ));
    let (mut found, mut count) = ([0u32; 42], 0u32);
    call!(silentpayments_recipient_scan_outputs(
        ctx, &[&raw mut found], &raw mut count, outputs, 1 => usize, secret, &summary, &public, NULL, NULL
    ));
    assert_eq!(count, 1);
    keep!(probe: output, tweak);
}
