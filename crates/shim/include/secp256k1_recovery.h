/* ECDSA signatures from which the public key can be recovered. The rules at the top of secp256k1.h apply. */

#ifndef SECP256K1_RECOVERY_H
#define SECP256K1_RECOVERY_H

#include "secp256k1.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A signature with its recovery id. */
typedef struct secp256k1_ecdsa_recoverable_signature {
    unsigned char data[65];
} secp256k1_ecdsa_recoverable_signature;

/* Reads r and s, of 32 bytes each, and fails if either is n or more. An id outside 0 to 3 is illegal. */
SECP256K1_API int secp256k1_ecdsa_recoverable_signature_parse_compact(
    const secp256k1_context *ctx, secp256k1_ecdsa_recoverable_signature *sig, const unsigned char *input64,
    int recid
) FASTK1_NONNULL((1, 2, 3));

/* Writes r and s, of 32 bytes each, and the id. */
SECP256K1_API int secp256k1_ecdsa_recoverable_signature_serialize_compact(
    const secp256k1_context *ctx, unsigned char *output64, int *recid,
    const secp256k1_ecdsa_recoverable_signature *sig
) FASTK1_NONNULL((1, 2, 3, 4));

/* Drops the id. */
SECP256K1_API int secp256k1_ecdsa_recoverable_signature_convert(
    const secp256k1_context *ctx, secp256k1_ecdsa_signature *sig,
    const secp256k1_ecdsa_recoverable_signature *sigin
) FASTK1_NONNULL((1, 2, 3));

/* secp256k1_ecdsa_sign, keeping the id. Needs a full context. */
SECP256K1_API int secp256k1_ecdsa_sign_recoverable(
    const secp256k1_context *ctx, secp256k1_ecdsa_recoverable_signature *sig, const unsigned char *msghash32,
    const unsigned char *seckey, secp256k1_nonce_function nonces, const void *data
) FASTK1_NONNULL((1, 2, 3, 4));

/* Finds the key under which the signature is valid. A high s is accepted. Nearly every signature gives
 * some key, so compare it with the one that you expect. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ecdsa_recover(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const secp256k1_ecdsa_recoverable_signature *sig,
    const unsigned char *msghash32
) FASTK1_NONNULL((1, 2, 3, 4));

#ifdef __cplusplus
}
#endif

#endif
