/* BIP-340 signatures. The rules at the top of secp256k1.h apply. */

#ifndef SECP256K1_SCHNORRSIG_H
#define SECP256K1_SCHNORRSIG_H

#include "secp256k1_extrakeys.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes a nonce and returns 1, or returns 0 to make signing fail. `key32` is the secret of the key with
 * an even y. The library passes "BIP0340/nonce" as `algo`. The nonce must be secret, and must differ for
 * each message and public key. */
typedef int (*secp256k1_nonce_function_hardened)(
    unsigned char *nonce32, const unsigned char *msg, size_t msg_len, const unsigned char *key32,
    const unsigned char *xonly_pk32, const unsigned char *algo, size_t algo_len, void *data
);

/* BIP-340's nonce, with `algo` as its tag. Its `data` is 32 bytes of entropy, or NULL for zeros. It fails
 * if `algo` is NULL. */
SECP256K1_API const secp256k1_nonce_function_hardened secp256k1_nonce_function_bip340;

/* A nonce function, which is BIP-340's if NULL, and its data. Start from the initialiser below. */
typedef struct secp256k1_schnorrsig_extraparams {
    unsigned char magic[4];
    secp256k1_nonce_function_hardened noncefp;
    void *ndata;
} secp256k1_schnorrsig_extraparams;

#define SECP256K1_SCHNORRSIG_EXTRAPARAMS_MAGIC {0xda, 0x6f, 0xb3, 0x8c}
#define SECP256K1_SCHNORRSIG_EXTRAPARAMS_INIT {SECP256K1_SCHNORRSIG_EXTRAPARAMS_MAGIC, NULL, NULL}

/* Signs 32 bytes. `aux_rand32` should be fresh and random, and may be NULL. The signature is not verified
 * here. Needs a full context. */
SECP256K1_API int secp256k1_schnorrsig_sign32(
    const secp256k1_context *ctx, unsigned char *sig64, const unsigned char *msg32,
    const secp256k1_keypair *keypair, const unsigned char *aux_rand32
) FASTK1_NONNULL((1, 2, 3, 4));

/* Signs a message of any length, which may be NULL if empty. `extraparams` may be NULL. Fails if the nonce
 * function fails or gives zero. Needs a full context. */
SECP256K1_API int secp256k1_schnorrsig_sign_custom(
    const secp256k1_context *ctx, unsigned char *sig64, const unsigned char *msg, size_t msg_len,
    const secp256k1_keypair *keypair, secp256k1_schnorrsig_extraparams *extraparams
) FASTK1_NONNULL((1, 2, 5));

/* Says whether the signature is valid. An empty message may be NULL. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_schnorrsig_verify(
    const secp256k1_context *ctx, const unsigned char *sig64, const unsigned char *msg, size_t msg_len,
    const secp256k1_xonly_pubkey *pubkey
) FASTK1_NONNULL((1, 2, 5));

#ifdef __cplusplus
}
#endif

#endif
