/* MuSig2 (BIP-327), in the order of a session: aggregate the keys, exchange nonces, then exchange partial
 * signatures. Two partial signatures from one secret nonce give the secret key away. The rules at the top
 * of secp256k1.h apply. */

#ifndef SECP256K1_MUSIG_H
#define SECP256K1_MUSIG_H

#include "secp256k1_extrakeys.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The aggregate key with its tweaks, and what gives each signer's weight. */
typedef struct secp256k1_musig_keyagg_cache {
    unsigned char data[197];
} secp256k1_musig_keyagg_cache;

/* A signer's secret between the rounds. Unlike other structs it must NEVER be copied or stored. */
typedef struct secp256k1_musig_secnonce {
    unsigned char data[132];
} secp256k1_musig_secnonce;

/* A signer's message in the first round. */
typedef struct secp256k1_musig_pubnonce {
    unsigned char data[132];
} secp256k1_musig_pubnonce;

/* The sum of the public nonces. */
typedef struct secp256k1_musig_aggnonce {
    unsigned char data[132];
} secp256k1_musig_aggnonce;

/* What follows from the aggregate key, the aggregate nonce and the message. It holds no secret. */
typedef struct secp256k1_musig_session {
    unsigned char data[133];
} secp256k1_musig_session;

/* A signer's message in the second round. */
typedef struct secp256k1_musig_partial_sig {
    unsigned char data[36];
} secp256k1_musig_partial_sig;

/* Aggregates one or more keys, whose order matters: see secp256k1_ec_pubkey_sort. Either output may be
 * NULL. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_pubkey_agg(
    const secp256k1_context *ctx, secp256k1_xonly_pubkey *agg_pk, secp256k1_musig_keyagg_cache *keyagg_cache,
    const secp256k1_pubkey *const *pubkeys, size_t count
) FASTK1_NONNULL((1, 4));

/* Gives the aggregate key with its tweaks and its parity. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_pubkey_get(
    const secp256k1_context *ctx, secp256k1_pubkey *agg_pk, const secp256k1_musig_keyagg_cache *keyagg_cache
) FASTK1_NONNULL((1, 2, 3));

/* Adds tweak times G to the key, as BIP-32 does, and gives the result unless `output` is NULL. A tweak of
 * n or more, or a sum at infinity, fails and leaves the cache as it was. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_pubkey_ec_tweak_add(
    const secp256k1_context *ctx, secp256k1_pubkey *output, secp256k1_musig_keyagg_cache *keyagg_cache,
    const unsigned char *tweak32
) FASTK1_NONNULL((1, 3, 4));

/* The same after making y even, as Taproot does. The tweak is not hashed here. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_pubkey_xonly_tweak_add(
    const secp256k1_context *ctx, secp256k1_pubkey *output, secp256k1_musig_keyagg_cache *keyagg_cache,
    const unsigned char *tweak32
) FASTK1_NONNULL((1, 3, 4));

/* Makes the nonce of the signer with `pubkey`. `session_secrand32` must be secret, random and never used
 * before; success zeroes it, and zeros fail. `seckey` and the last three may be NULL, but each one that is
 * given limits the harm of a weak generator. An invalid `seckey` fails. Needs a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_nonce_gen(
    const secp256k1_context *ctx, secp256k1_musig_secnonce *secnonce, secp256k1_musig_pubnonce *pubnonce,
    unsigned char *session_secrand32, const unsigned char *seckey, const secp256k1_pubkey *pubkey,
    const unsigned char *msg32, const secp256k1_musig_keyagg_cache *keyagg_cache,
    const unsigned char *extra_input32
) FASTK1_NONNULL((1, 2, 3, 4, 6));

/* The same from a counter, which must NEVER repeat for this key on any device. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_nonce_gen_counter(
    const secp256k1_context *ctx, secp256k1_musig_secnonce *secnonce, secp256k1_musig_pubnonce *pubnonce,
    uint64_t counter, const secp256k1_keypair *keypair, const unsigned char *msg32,
    const secp256k1_musig_keyagg_cache *keyagg_cache, const unsigned char *extra_input32
) FASTK1_NONNULL((1, 2, 3, 5));

/* Reads two compressed points. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_pubnonce_parse(
    const secp256k1_context *ctx, secp256k1_musig_pubnonce *nonce, const unsigned char *in66
) FASTK1_NONNULL((1, 2, 3));

/* Writes two compressed points. */
SECP256K1_API int secp256k1_musig_pubnonce_serialize(
    const secp256k1_context *ctx, unsigned char *out66, const secp256k1_musig_pubnonce *nonce
) FASTK1_NONNULL((1, 2, 3));

/* Adds one or more public nonces. Whoever does this need not be trusted. */
SECP256K1_API int secp256k1_musig_nonce_agg(
    const secp256k1_context *ctx, secp256k1_musig_aggnonce *aggnonce,
    const secp256k1_musig_pubnonce *const *pubnonces, size_t count
) FASTK1_NONNULL((1, 2, 3));

/* Reads two compressed points, with 33 zeros for infinity. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_aggnonce_parse(
    const secp256k1_context *ctx, secp256k1_musig_aggnonce *nonce, const unsigned char *in66
) FASTK1_NONNULL((1, 2, 3));

/* Writes that encoding. */
SECP256K1_API int secp256k1_musig_aggnonce_serialize(
    const secp256k1_context *ctx, unsigned char *out66, const secp256k1_musig_aggnonce *nonce
) FASTK1_NONNULL((1, 2, 3));

/* Starts the second round. Apply every tweak before this. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_nonce_process(
    const secp256k1_context *ctx, secp256k1_musig_session *session, const secp256k1_musig_aggnonce *aggnonce,
    const unsigned char *msg32, const secp256k1_musig_keyagg_cache *keyagg_cache
) FASTK1_NONNULL((1, 2, 3, 4, 5));

/* Makes a partial signature, without verifying it. The secret nonce is zeroed even on failure, and is
 * illegal if it is used up or was made for another key. */
SECP256K1_API int secp256k1_musig_partial_sign(
    const secp256k1_context *ctx, secp256k1_musig_partial_sig *partial_sig,
    secp256k1_musig_secnonce *secnonce, const secp256k1_keypair *keypair,
    const secp256k1_musig_keyagg_cache *keyagg_cache, const secp256k1_musig_session *session
) FASTK1_NONNULL((1, 2, 3, 4, 5, 6));

/* Reads an integer below n. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_partial_sig_parse(
    const secp256k1_context *ctx, secp256k1_musig_partial_sig *sig, const unsigned char *in32
) FASTK1_NONNULL((1, 2, 3));

/* Writes that integer. */
SECP256K1_API int secp256k1_musig_partial_sig_serialize(
    const secp256k1_context *ctx, unsigned char *out32, const secp256k1_musig_partial_sig *sig
) FASTK1_NONNULL((1, 2, 3));

/* Says whether a signer's partial signature is right, to find who spoiled a session. The nonce and the key
 * must be those that went into the aggregates. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_musig_partial_sig_verify(
    const secp256k1_context *ctx, const secp256k1_musig_partial_sig *partial_sig,
    const secp256k1_musig_pubnonce *pubnonce, const secp256k1_pubkey *pubkey,
    const secp256k1_musig_keyagg_cache *keyagg_cache, const secp256k1_musig_session *session
) FASTK1_NONNULL((1, 2, 3, 4, 5, 6));

/* Adds one or more partial signatures into a BIP-340 signature. Success does not mean that it is valid. */
SECP256K1_API int secp256k1_musig_partial_sig_agg(
    const secp256k1_context *ctx, unsigned char *sig64, const secp256k1_musig_session *session,
    const secp256k1_musig_partial_sig *const *partial_sigs, size_t count
) FASTK1_NONNULL((1, 2, 3, 4));

#ifdef __cplusplus
}
#endif

#endif
