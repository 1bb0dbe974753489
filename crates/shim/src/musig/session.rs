//! The second round.

use super::keys::{Cache, StoredCache};
use super::nonces::{Nonce, load_aggregate, load_public, take_secret};
use crate::context::{Context, Ctx};
use crate::ffi::{In, Out, Status, clear, status};
use crate::keypair::{self, Pair};
use crate::opaque::{Fields, Pubkey, join, load_key, store_key};
use fastk1_group::Scalar;
use fastk1_hash::Sha256;
use fastk1_keys::PublicKey;
use fastk1_multiparty::PartialSignature;
use fastk1_multiparty::backend::{Equation, Round, sum_of_partials};
use fastk1_musig2::backend::BINDING_TAG;

/// `secp256k1_musig_session`.
type StoredSession = [u8; 133];

/// `secp256k1_musig_partial_sig`.
type Partial = [u8; 36];

const SESSION: [u8; 4] = [0x9d, 0xed, 0xe9, 0x17];
const PARTIAL: [u8; 4] = [0xeb, 0xfb, 0x1a, 0x32];

struct Session {
    nonce_is_odd: bool,
    nonce_x: [u8; 32],
    binding: Scalar,
    challenge: Scalar,
    /// What the key's tweaks add to the signature.
    tweak_term: Scalar,
}

impl Session {
    fn store(round: &Round) -> StoredSession {
        let (nonce, scalars) = round.parts();
        let (parity, scalars) = (nonce.y().is_odd().unwrap_u8(), scalars.map(|scalar| scalar.to_bytes()));
        join(&[&SESSION, &[parity], &nonce.x().to_bytes(), scalars.as_flattened()])
    }

    fn load(ctx: &Context, bytes: StoredSession) -> Option<Self> {
        let mut fields = Fields::after(ctx, &SESSION, &bytes)?;
        let ([parity], nonce_x) = (fields.take(), fields.take());
        let [binding, challenge, tweak_term] = [(); 3].map(|()| Scalar::from_bytes_reduced(&fields.take()));
        Some(Session { nonce_is_odd: parity != 0, nonce_x, binding, challenge, tweak_term })
    }

    fn equation(&self, cache: &Cache, signer: &PublicKey) -> Equation {
        let weight = self.challenge * cache.weight(signer);
        Equation { negate_nonce: self.nonce_is_odd, binding: self.binding, weight }
    }
}

fn store_partial(partial: PartialSignature) -> Partial {
    join(&[&PARTIAL, &partial.to_bytes()])
}

fn load_partial(ctx: &Context, bytes: Partial) -> Option<PartialSignature> {
    let partial = PartialSignature::from_bytes(&Fields::after(ctx, &PARTIAL, &bytes)?.take());
    ctx.expect(partial.ok(), c"a partial signature's struct is damaged")
}

export!(
    fn secp256k1_musig_nonce_process(
        ctx: Ctx,
        session: Out<StoredSession>,
        aggnonce: In<Nonce>,
        msg32: In<[u8; 32]>,
        keyagg_cache: In<StoredCache>,
    ) -> Status {
        given!(ctx: session, aggnonce, msg32, keyagg_cache);
        let (cache, nonce) = (Cache::load(&ctx, keyagg_cache.get())?, load_aggregate(&ctx, aggnonce.get())?);
        let round = Round::new(&cache.key, Sha256::tagged(BINDING_TAG), &nonce, None, &msg32.get());
        session.set(Session::store(&round));
        Some(())
    }

    #[guard(Single)]
    fn secp256k1_musig_partial_sign(
        ctx: Ctx,
        partial_sig: Out<Partial>,
        secnonce: Out<Nonce>,
        keypair: In<Pair>,
        keyagg_cache: In<StoredCache>,
        session: In<StoredSession>,
    ) -> Status {
        given!(ctx: secnonce);
        let (nonces, signer) = take_secret(&ctx, secnonce)?;
        given!(ctx: partial_sig, keypair, keyagg_cache, session);
        let pair = keypair::load(&ctx, keypair.get())?;
        ctx.require(signer == store_key(pair.public_key()), c"the secret nonce was made for another key")?;
        let cache = Cache::load(&ctx, keyagg_cache.get())?;
        let equation = Session::load(&ctx, session.get())?.equation(&cache, &pair.public_key());
        partial_sig.set(store_partial(fastk1_multiparty::hazmat::sign_with_nonces(
            &equation,
            &nonces,
            pair.secret_key(),
        )));
        Some(())
    }

    fn secp256k1_musig_partial_sig_verify(
        ctx: Ctx,
        partial_sig: In<Partial>,
        pubnonce: In<Nonce>,
        pubkey: In<Pubkey>,
        keyagg_cache: In<StoredCache>,
        session: In<StoredSession>,
    ) -> Status {
        given!(ctx: partial_sig, pubnonce, pubkey, keyagg_cache, session);
        let (session, nonce) = (Session::load(&ctx, session.get())?, load_public(&ctx, pubnonce.get())?);
        let (signer, cache) = (load_key(&ctx, pubkey.get())?, Cache::load(&ctx, keyagg_cache.get())?);
        let partial = load_partial(&ctx, partial_sig.get())?;
        status(session.equation(&cache, &signer).holds_vartime(&signer, &nonce, &partial))
    }

    fn secp256k1_musig_partial_sig_agg(
        ctx: Ctx,
        sig64: Out<[u8; 64]>,
        session: In<StoredSession>,
        partial_sigs: *const In<Partial>,
        count: usize,
    ) -> Status {
        given!(ctx: sig64, session, partial_sigs[count]);
        let (mut partials, session) = (ctx.some_entries(partial_sigs)?, Session::load(&ctx, session.get())?);
        let s = partials.try_fold(session.tweak_term, |sum, partial| {
            Some(sum + sum_of_partials([&load_partial(&ctx, partial.get())?]))
        })?;
        sig64.set(join(&[&session.nonce_x, &s.to_bytes()]));
        Some(())
    }

    fn secp256k1_musig_partial_sig_parse(ctx: Ctx, sig: Out<Partial>, in32: In<[u8; 32]>) -> Status {
        given!(ctx: sig, in32);
        clear(sig);
        sig.set(store_partial(PartialSignature::from_bytes(&in32.get()).ok()?));
        Some(())
    }

    fn secp256k1_musig_partial_sig_serialize(ctx: Ctx, out32: Out<[u8; 32]>, sig: In<Partial>) -> Status {
        given!(ctx: out32, sig);
        out32.set(load_partial(&ctx, sig.get())?.to_bytes());
        Some(())
    }
);
