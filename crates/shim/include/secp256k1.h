/* The core of libsecp256k1 0.8.0's API, as fastk1 implements it: contexts, keys and ECDSA.
 *
 * These rules hold in every header unless a function says otherwise:
 *
 * - A function returns 1 for success and 0 for failure.
 * - A number at the end of a pointer's name is its length in bytes. A secret key has 32. Integers are
 *   big-endian.
 * - No pointer may be NULL. An argument that breaks a rule is "illegal": the context's illegal callback runs,
 *   and by default aborts. If it returns, the call fails.
 * - A struct with only `data` is opaque. It may be copied, but use the functions to compare, store or send it.
 *   One that a failed call has zeroed, or that was never filled, is illegal as an input.
 * - "Needs a full context" rules out secp256k1_context_static.
 * - Any number of threads may share a context through const pointers. A function that takes it without const
 *   needs it to itself.
 * - Time and addresses do not depend on secret keys, tweaks or nonces, beyond whether they are in range. */

#ifndef SECP256K1_H
#define SECP256K1_H

#include <stddef.h>
#include <stdint.h>

#ifndef SECP256K1_BUILD
#define SECP256K1_NO_BUILD
#endif

#ifndef SECP256K1_API
#define SECP256K1_API extern
#endif

#ifdef __GNUC__
#define SECP256K1_WARN_UNUSED_RESULT __attribute__((__warn_unused_result__))
#define SECP256K1_DEPRECATED(message) __attribute__((__deprecated__(message)))
#else
#define SECP256K1_WARN_UNUSED_RESULT
#define SECP256K1_DEPRECATED(message)
#endif

/* Takes the positions of arguments, in a second pair of brackets. */
#if defined(__GNUC__) && !defined(SECP256K1_BUILD)
#define FASTK1_NONNULL(positions) __attribute__((__nonnull__ positions))
#else
#define FASTK1_NONNULL(positions)
#endif
#define SECP256K1_ARG_NONNULL(position) FASTK1_NONNULL((position))

/* The bits of the flags below. */
#define SECP256K1_FLAGS_TYPE_MASK ((1 << 8) - 1)
#define SECP256K1_FLAGS_TYPE_CONTEXT (1 << 0)
#define SECP256K1_FLAGS_TYPE_COMPRESSION (1 << 1)
#define SECP256K1_FLAGS_BIT_COMPRESSION (1 << 8)
#define SECP256K1_FLAGS_BIT_CONTEXT_VERIFY (1 << 8)
#define SECP256K1_FLAGS_BIT_CONTEXT_SIGN (1 << 9)
#define SECP256K1_FLAGS_BIT_CONTEXT_DECLASSIFY (1 << 10)

/* For a new context. VERIFY and SIGN are older names that mean the same as NONE. DECLASSIFY is illegal. */
#define SECP256K1_CONTEXT_NONE (SECP256K1_FLAGS_TYPE_CONTEXT)
#define SECP256K1_CONTEXT_VERIFY (SECP256K1_FLAGS_TYPE_CONTEXT | SECP256K1_FLAGS_BIT_CONTEXT_VERIFY)
#define SECP256K1_CONTEXT_SIGN (SECP256K1_FLAGS_TYPE_CONTEXT | SECP256K1_FLAGS_BIT_CONTEXT_SIGN)
#define SECP256K1_CONTEXT_DECLASSIFY (SECP256K1_FLAGS_TYPE_CONTEXT | SECP256K1_FLAGS_BIT_CONTEXT_DECLASSIFY)

/* For secp256k1_ec_pubkey_serialize. */
#define SECP256K1_EC_COMPRESSED (SECP256K1_FLAGS_TYPE_COMPRESSION | SECP256K1_FLAGS_BIT_COMPRESSION)
#define SECP256K1_EC_UNCOMPRESSED (SECP256K1_FLAGS_TYPE_COMPRESSION)

/* The first byte of an encoded public key. */
#define SECP256K1_TAG_PUBKEY_EVEN 0x02
#define SECP256K1_TAG_PUBKEY_ODD 0x03
#define SECP256K1_TAG_PUBKEY_UNCOMPRESSED 0x04
#define SECP256K1_TAG_PUBKEY_HYBRID_EVEN 0x06
#define SECP256K1_TAG_PUBKEY_HYBRID_ODD 0x07

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the illegal callback and the blinding. */
typedef struct secp256k1_context_struct secp256k1_context;

/* A public key. */
typedef struct secp256k1_pubkey {
    unsigned char data[64];
} secp256k1_pubkey;

/* An ECDSA signature. */
typedef struct secp256k1_ecdsa_signature {
    unsigned char data[64];
} secp256k1_ecdsa_signature;

/* Writes a nonce for an ECDSA signature and returns 1, or returns 0 to make signing fail. `attempt` counts
 * the nonces that were unusable. `algo16` is NULL when the library calls. The nonce must be secret, and
 * must differ for each message. */
typedef int (*secp256k1_nonce_function)(
    unsigned char *nonce32, const unsigned char *msg32, const unsigned char *key32,
    const unsigned char *algo16, void *data, unsigned int attempt
);

/* Runs SHA-256's compression over blocks at any alignment, updating eight words of state. */
typedef void (*secp256k1_sha256_compression_function)(
    uint32_t *state, const unsigned char *blocks64, size_t n_blocks
);

/* A context that needs no creation. It serves every function that does not need a full one, and cannot be
 * cloned, changed or destroyed. */
SECP256K1_API const secp256k1_context *const secp256k1_context_static;

/* Aborts if SHA-256 gives a wrong answer. Creating a context does this too. */
SECP256K1_API void secp256k1_selftest(void);

/* Allocates a full context. Pass SECP256K1_CONTEXT_NONE. Flags of another kind abort, and so does a lack
 * of memory. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT secp256k1_context *secp256k1_context_create(unsigned int flags);

/* Allocates a copy of a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT secp256k1_context *secp256k1_context_clone(
    const secp256k1_context *ctx
) FASTK1_NONNULL((1));

/* Wipes and frees a context from one of the two functions above. */
SECP256K1_API void secp256k1_context_destroy(secp256k1_context *ctx) FASTK1_NONNULL((1));

/* Sets what is called, with a reason and `data`, for an illegal argument. NULL restores the default, which
 * prints the reason and aborts. The callback must return or end the process. */
SECP256K1_API void secp256k1_context_set_illegal_callback(
    secp256k1_context *ctx, void (*fun)(const char *message, void *data), const void *data
) FASTK1_NONNULL((1));

/* Accepts a callback for internal errors. This library has none that a context could report, so it is
 * never called. */
SECP256K1_API void secp256k1_context_set_error_callback(
    secp256k1_context *ctx, void (*fun)(const char *message, void *data), const void *data
) FASTK1_NONNULL((1));

/* Tests a compression function, which is illegal if it is wrong. This library then goes on with its own,
 * which uses the CPU's SHA instructions where there are any. NULL is allowed. Needs a full context. */
SECP256K1_API void secp256k1_context_set_sha256_compression(
    secp256k1_context *ctx, secp256k1_sha256_compression_function compress
) FASTK1_NONNULL((1));

/* Mixes random bytes into the blinding of this context's multiples of G, as a defence against power
 * analysis. No result changes. NULL removes the blinding. Needs a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_context_randomize(
    secp256k1_context *ctx, const unsigned char *seed32
) FASTK1_NONNULL((1));

/* Says whether the bytes are an integer from 1 to n - 1, where n is the group's order. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_seckey_verify(
    const secp256k1_context *ctx, const unsigned char *seckey
) FASTK1_NONNULL((1, 2));

/* Negates a secret key. An invalid one fails and becomes zero. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_seckey_negate(
    const secp256k1_context *ctx, unsigned char *seckey
) FASTK1_NONNULL((1, 2));

/* Adds a tweak to a secret key. An invalid key, a tweak of n or more, or a sum of zero fails and leaves
 * zero. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_seckey_tweak_add(
    const secp256k1_context *ctx, unsigned char *seckey, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 3));

/* Multiplies a secret key by a tweak. An invalid key, or a tweak outside 1 to n - 1, fails and leaves
 * zero. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_seckey_tweak_mul(
    const secp256k1_context *ctx, unsigned char *seckey, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 3));

/* Computes a secret key's public key. Fails if the secret key is invalid. Needs a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_pubkey_create(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const unsigned char *seckey
) FASTK1_NONNULL((1, 2, 3));

/* Reads a compressed key of 33 bytes, or an uncompressed or hybrid one of 65. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_pubkey_parse(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const unsigned char *input, size_t input_len
) FASTK1_NONNULL((1, 2, 3));

/* Writes 33 bytes for SECP256K1_EC_COMPRESSED, or 65 for SECP256K1_EC_UNCOMPRESSED. `*output_len` holds
 * the room, which must suffice, and receives the length. */
SECP256K1_API int secp256k1_ec_pubkey_serialize(
    const secp256k1_context *ctx, unsigned char *output, size_t *output_len, const secp256k1_pubkey *pubkey,
    unsigned int flags
) FASTK1_NONNULL((1, 2, 3, 4));

/* Compares the compressed encodings, with a result like memcmp's. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_pubkey_cmp(
    const secp256k1_context *ctx, const secp256k1_pubkey *a, const secp256k1_pubkey *b
) FASTK1_NONNULL((1, 2, 3));

/* Puts the pointers in the order of secp256k1_ec_pubkey_cmp. */
SECP256K1_API int secp256k1_ec_pubkey_sort(
    const secp256k1_context *ctx, const secp256k1_pubkey **pubkeys, size_t count
) FASTK1_NONNULL((1, 2));

/* Negates a public key. */
SECP256K1_API int secp256k1_ec_pubkey_negate(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey
) FASTK1_NONNULL((1, 2));

/* Adds tweak times G to a public key. A tweak of n or more, or a sum at infinity, fails and zeroes the
 * key. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_pubkey_tweak_add(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 3));

/* Multiplies a public key by a tweak. A tweak outside 1 to n - 1 fails and zeroes the key. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_pubkey_tweak_mul(
    const secp256k1_context *ctx, secp256k1_pubkey *pubkey, const unsigned char *tweak32
) FASTK1_NONNULL((1, 2, 3));

/* Adds one or more public keys. Fails if the sum is infinity. `out` must not be one of them. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ec_pubkey_combine(
    const secp256k1_context *ctx, secp256k1_pubkey *out, const secp256k1_pubkey *const *ins, size_t count
) FASTK1_NONNULL((1, 2, 3));

/* Reads r and s, of 32 bytes each. Fails if either is n or more, and then leaves a signature that never
 * verifies. */
SECP256K1_API int secp256k1_ecdsa_signature_parse_compact(
    const secp256k1_context *ctx, secp256k1_ecdsa_signature *sig, const unsigned char *input64
) FASTK1_NONNULL((1, 2, 3));

/* Reads strict DER. An integer that is out of range is accepted, and gives a signature that never
 * verifies. */
SECP256K1_API int secp256k1_ecdsa_signature_parse_der(
    const secp256k1_context *ctx, secp256k1_ecdsa_signature *sig, const unsigned char *input, size_t input_len
) FASTK1_NONNULL((1, 2, 3));

/* Writes r and s, of 32 bytes each. */
SECP256K1_API int secp256k1_ecdsa_signature_serialize_compact(
    const secp256k1_context *ctx, unsigned char *output64, const secp256k1_ecdsa_signature *sig
) FASTK1_NONNULL((1, 2, 3));

/* Writes at most 72 bytes of DER. `*output_len` holds the room and receives the length, even if the call
 * fails for lack of room. */
SECP256K1_API int secp256k1_ecdsa_signature_serialize_der(
    const secp256k1_context *ctx, unsigned char *output, size_t *output_len,
    const secp256k1_ecdsa_signature *sig
) FASTK1_NONNULL((1, 2, 3, 4));

/* Returns whether s was above n/2, and writes the signature with the lower of s and n - s. `sigout` may be
 * NULL, or `sigin` itself. */
SECP256K1_API int secp256k1_ecdsa_signature_normalize(
    const secp256k1_context *ctx, secp256k1_ecdsa_signature *sigout, const secp256k1_ecdsa_signature *sigin
) FASTK1_NONNULL((1, 3));

/* Says whether the signature is valid and has a low s. Hash the message yourself: anyone can forge a
 * signature on a hash that they may choose. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_ecdsa_verify(
    const secp256k1_context *ctx, const secp256k1_ecdsa_signature *sig, const unsigned char *msghash32,
    const secp256k1_pubkey *pubkey
) FASTK1_NONNULL((1, 2, 3, 4));

/* RFC 6979 with SHA-256. Its `data` is NULL, or 32 bytes of further entropy. */
SECP256K1_API const secp256k1_nonce_function secp256k1_nonce_function_rfc6979;
SECP256K1_API const secp256k1_nonce_function secp256k1_nonce_function_default;

/* Signs with a low s. `nonces` is given `data`, and is RFC 6979 if NULL. Fails if the key is invalid or
 * `nonces` fails. Needs a full context. */
SECP256K1_API int secp256k1_ecdsa_sign(
    const secp256k1_context *ctx, secp256k1_ecdsa_signature *sig, const unsigned char *msghash32,
    const unsigned char *seckey, secp256k1_nonce_function nonces, const void *data
) FASTK1_NONNULL((1, 2, 3, 4));

/* BIP-340's tagged hash: SHA256(SHA256(tag) || SHA256(tag) || msg). */
SECP256K1_API int secp256k1_tagged_sha256(
    const secp256k1_context *ctx, unsigned char *hash32, const unsigned char *tag, size_t tag_len,
    const unsigned char *msg, size_t msg_len
) FASTK1_NONNULL((1, 2, 3, 5));

#ifdef __cplusplus
}
#endif

#endif
