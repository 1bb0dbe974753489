/* Contexts in the caller's memory, which must be aligned for any type and left alone until the context is
 * destroyed. The rules at the top of secp256k1.h apply. */

#ifndef SECP256K1_PREALLOCATED_H
#define SECP256K1_PREALLOCATED_H

#include "secp256k1.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The bytes that a new context needs. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT size_t secp256k1_context_preallocated_size(unsigned int flags);

/* Makes a full context at the start of the memory. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT secp256k1_context *secp256k1_context_preallocated_create(
    void *memory, unsigned int flags
) FASTK1_NONNULL((1));

/* The bytes that a copy of this full context needs. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT size_t secp256k1_context_preallocated_clone_size(
    const secp256k1_context *ctx
) FASTK1_NONNULL((1));

/* Copies a full context to the start of the memory. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT secp256k1_context *secp256k1_context_preallocated_clone(
    const secp256k1_context *ctx, void *memory
) FASTK1_NONNULL((1, 2));

/* Wipes a context from one of these functions. The caller may then free the memory. */
SECP256K1_API void secp256k1_context_preallocated_destroy(secp256k1_context *ctx) FASTK1_NONNULL((1));

#ifdef __cplusplus
}
#endif

#endif
