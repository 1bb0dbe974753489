/* ElligatorSwift: public keys as 64 bytes that look random, as in BIP-324. The search for an encoding
 * takes a varying time. The rules at the top of secp256k1.h apply. */

#ifndef SECP256K1_ELLSWIFT_H
#define SECP256K1_ELLSWIFT_H

#include "secp256k1.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Derives an output, of any length, from the shared x and both encodings. Returns 1, or 0 to fail. */
typedef int (*secp256k1_ellswift_xdh_hash_function)(
    unsigned char *output, const unsigned char *x32, const unsigned char *ell_a64,
    const unsigned char *ell_b64, void *data
);

/* SHA256(prefix || ell_a64 || ell_b64 || x32), where `data` points to a prefix of 64 bytes. */
SECP256K1_API const secp256k1_ellswift_xdh_hash_function secp256k1_ellswift_xdh_hash_function_prefix;

/* BIP-324's shared secret, in 32 bytes. It ignores `data`. */
SECP256K1_API const secp256k1_ellswift_xdh_hash_function secp256k1_ellswift_xdh_hash_function_bip324;

/* Encodes a public key. The result looks random only to those who cannot guess `rnd32`. */
SECP256K1_API int secp256k1_ellswift_encode(
    const secp256k1_context *ctx, unsigned char *ell64, const secp256k1_pubkey *pubkey,
    const unsigned char *rnd32
) FASTK1_NONNULL((1, 2, 3, 4));

/* Decodes any 64 bytes. */
SECP256K1_API int secp256k1_ellswift_decode(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const unsigned char *ell64
) FASTK1_NONNULL((1, 2, 3));

/* Computes and encodes a secret key's public key. `auxrnd32` is further entropy, or NULL. Fails if the key
 * is invalid. Needs a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ellswift_create(
    const secp256k1_context *ctx, unsigned char *ell64, const unsigned char *seckey32,
    const unsigned char *auxrnd32
) FASTK1_NONNULL((1, 2, 3));

/* Hashes the x that two parties share. `party` is 0 if the secret key is that of `ell_a64`, and otherwise
 * it is that of `ell_b64`; this is not checked. Fails if the key is invalid or `hash` fails; the output
 * must then be ignored. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ellswift_xdh(
    const secp256k1_context *ctx, unsigned char *output, const unsigned char *ell_a64,
    const unsigned char *ell_b64, const unsigned char *seckey32, int party,
    secp256k1_ellswift_xdh_hash_function hash, void *data
) FASTK1_NONNULL((1, 2, 3, 4, 5, 7));

#ifdef __cplusplus
}
#endif

#endif
