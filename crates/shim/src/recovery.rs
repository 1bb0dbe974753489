//! ECDSA signatures with a recovery id.

use crate::context::Ctx;
use crate::ecdsa::{self, NonceFunction, Sig};
use crate::ffi::{Data, In, Out, Status, set_or_clear};
use crate::opaque::{Fields, Pubkey, join, reverse_halves, store_key};
use core::ffi::c_int;
use fastk1_ecdsa::{RecoveryId, VerifyingKey};

/// `secp256k1_ecdsa_recoverable_signature`: a plain signature's struct, and the id.
type Recoverable = [u8; 65];

fn split(sig: Recoverable) -> (Sig, u8) {
    (Fields(&sig).take(), sig[64])
}

export!(
    fn secp256k1_ecdsa_recoverable_signature_parse_compact(
        ctx: Ctx,
        sig: Out<Recoverable>,
        input64: In<[u8; 64]>,
        recid: c_int,
    ) -> Status {
        given!(ctx: sig, input64);
        ctx.require((0..4).contains(&recid), c"the recovery id is not from 0 to 3")?;
        set_or_clear(sig, ecdsa::parse_compact(input64.get()).map(|sig| join(&[&sig, &[recid as u8]])))
    }

    fn secp256k1_ecdsa_recoverable_signature_serialize_compact(
        ctx: Ctx,
        output64: Out<[u8; 64]>,
        recid: Out<c_int>,
        sig: In<Recoverable>,
    ) -> Status {
        given!(ctx: output64, sig, recid);
        let (sig, id) = split(sig.get());
        recid.set(id.into());
        output64.set(reverse_halves(sig));
        Some(())
    }

    fn secp256k1_ecdsa_recoverable_signature_convert(
        ctx: Ctx,
        sig: Out<Sig>,
        sigin: In<Recoverable>,
    ) -> Status {
        given!(ctx: sig, sigin);
        sig.set(split(sigin.get()).0);
        Some(())
    }

    #[guard(Single)]
    fn secp256k1_ecdsa_sign_recoverable(
        ctx: Ctx,
        sig: Out<Recoverable>,
        msghash32: In<[u8; 32]>,
        seckey: In<[u8; 32]>,
        nonces: Option<NonceFunction>,
        data: Data,
    ) -> Status {
        ctx.require_full()?;
        given!(ctx: msghash32, sig, seckey);
        let signed = ecdsa::sign(&ctx, msghash32, seckey, nonces, data);
        set_or_clear(sig, signed.map(|(sig, id)| join(&[&sig, &[id.to_u8()]])))
    }

    fn secp256k1_ecdsa_recover(
        ctx: Ctx,
        pubkey: Out<Pubkey>,
        sig: In<Recoverable>,
        msghash32: In<[u8; 32]>,
    ) -> Status {
        given!(ctx: msghash32, sig, pubkey);
        let (sig, id) = split(sig.get());
        let parsed = ecdsa::load(sig).zip(RecoveryId::new(id).ok());
        let key = parsed.and_then(|(sig, id)| VerifyingKey::recover(&msghash32.get(), &sig, id).ok());
        set_or_clear(pubkey, key.map(|key| store_key(key.public_key())))
    }
);
