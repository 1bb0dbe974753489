/* The keys of BIP-340 and Taproot. A parity is 0 for an even y and 1 for an odd one. The rules at the top
 * of secp256k1.h apply. */

#ifndef SECP256K1_EXTRAKEYS_H
#define SECP256K1_EXTRAKEYS_H

#include "secp256k1.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A public key whose y is even, so that its x alone encodes it. */
typedef struct secp256k1_xonly_pubkey {
    unsigned char data[64];
} secp256k1_xonly_pubkey;

/* A secret key with its public key. Wipe it after use. */
typedef struct secp256k1_keypair {
    unsigned char data[96];
} secp256k1_keypair;

/* Reads an x. Fails if no point has it. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_xonly_pubkey_parse(
    const secp256k1_context *ctx, secp256k1_xonly_pubkey *pubkey, const unsigned char *input32
) FASTK1_NONNULL((1, 2, 3));

/* Writes the x. */
SECP256K1_API int secp256k1_xonly_pubkey_serialize(
    const secp256k1_context *ctx, unsigned char *output32, const secp256k1_xonly_pubkey *pubkey
) FASTK1_NONNULL((1, 2, 3));

/* Compares the encodings, with a result like memcmp's. */
SECP256K1_API int secp256k1_xonly_pubkey_cmp(
    const secp256k1_context *ctx, const secp256k1_xonly_pubkey *a, const secp256k1_xonly_pubkey *b
) FASTK1_NONNULL((1, 2, 3));

/* Drops a key's parity, and reports it unless `parity` is NULL. */
SECP256K1_API int secp256k1_xonly_pubkey_from_pubkey(
    const secp256k1_context *ctx, secp256k1_xonly_pubkey *xonly_pubkey, int *parity,
    const secp256k1_pubkey *pubkey
) FASTK1_NONNULL((1, 2, 4));

/* Adds tweak times G. Fails if the tweak is n or more, or the sum is infinity. The tweak is not hashed
 * here. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_xonly_pubkey_tweak_add(
    const secp256k1_context *ctx, secp256k1_pubkey *output_pubkey,
    const secp256k1_xonly_pubkey *internal_pubkey, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 3, 4));

/* Says whether secp256k1_xonly_pubkey_tweak_add gives this x and parity. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_xonly_pubkey_tweak_add_check(
    const secp256k1_context *ctx, const unsigned char *tweaked32, int tweaked_parity,
    const secp256k1_xonly_pubkey *internal_pubkey, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 4, 5));

/* Computes the public key. Fails if the secret key is invalid. Needs a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_keypair_create(
    const secp256k1_context *ctx, secp256k1_keypair *keypair, const unsigned char *seckey
) FASTK1_NONNULL((1, 2, 3));

/* Copies out the secret key. */
SECP256K1_API int secp256k1_keypair_sec(
    const secp256k1_context *ctx, unsigned char *seckey, const secp256k1_keypair *keypair
) FASTK1_NONNULL((1, 2, 3));

/* Copies out the public key. */
SECP256K1_API int secp256k1_keypair_pub(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const secp256k1_keypair *keypair
) FASTK1_NONNULL((1, 2, 3));

/* Gives the x-only public key, and its parity unless `parity` is NULL. */
SECP256K1_API int secp256k1_keypair_xonly_pub(
    const secp256k1_context *ctx, secp256k1_xonly_pubkey *pubkey, int *parity,
    const secp256k1_keypair *keypair
) FASTK1_NONNULL((1, 2, 4));

/* Changes the pair into the one that signs for the result of secp256k1_xonly_pubkey_tweak_add. Where that
 * fails, this fails and zeroes the pair. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_keypair_xonly_tweak_add(
    const secp256k1_context *ctx, secp256k1_keypair *keypair, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 3));

#ifdef __cplusplus
}
#endif

#endif
