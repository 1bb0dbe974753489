/* Diffie-Hellman key agreement. The rules at the top of secp256k1.h apply. */

#ifndef SECP256K1_ECDH_H
#define SECP256K1_ECDH_H

#include "secp256k1.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Derives an output, of any length, from the shared point. Returns 1, or 0 to fail. */
typedef int (*secp256k1_ecdh_hash_function)(
    unsigned char *output, const unsigned char *x32, const unsigned char *y32, void *data
);

/* The SHA-256 of the compressed point, in 32 bytes. */
SECP256K1_API const secp256k1_ecdh_hash_function secp256k1_ecdh_hash_function_sha256;
SECP256K1_API const secp256k1_ecdh_hash_function secp256k1_ecdh_hash_function_default;

/* Multiplies the public key by the secret key and hashes the result. `hash` is given `data`, and is the
 * default if NULL. Fails if the secret key is invalid or `hash` fails; the output must then be ignored. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ecdh(
    const secp256k1_context *ctx, unsigned char *output, const secp256k1_pubkey *pubkey,
    const unsigned char *seckey, secp256k1_ecdh_hash_function hash, void *data
) FASTK1_NONNULL((1, 2, 3, 4));

#ifdef __cplusplus
}
#endif

#endif
