/* The curve's part of silent payments (BIP-352). The caller picks a transaction's eligible inputs, and
 * passes them in two lists: Taproot inputs, and the others. One list may be NULL with a count of 0.
 * `outpoint36` is the least serialised outpoint among ALL its inputs, eligible or not; any other loses the
 * payment. The rules at the top of secp256k1.h apply. */

#ifndef SECP256K1_SILENTPAYMENTS_H
#define SECP256K1_SILENTPAYMENTS_H

#include "secp256k1_extrakeys.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most outputs that one transaction may pay to one scan key. */
#define SECP256K1_SILENTPAYMENTS_RECIPIENT_GROUP_LIMIT 2323

/* An address's two keys. `index` is the recipient's position in the sender's list. */
typedef struct secp256k1_silentpayments_recipient {
    secp256k1_pubkey scan_pubkey;
    secp256k1_pubkey spend_pubkey;
    size_t index;
} secp256k1_silentpayments_recipient;

/* A point that tells one of a wallet's addresses from the others. */
typedef struct secp256k1_silentpayments_label {
    unsigned char data[68];
} secp256k1_silentpayments_label;

/* What a scan needs of a transaction's inputs. It holds no secret. */
typedef struct secp256k1_silentpayments_prevouts_summary {
    unsigned char data[101];
} secp256k1_silentpayments_prevouts_summary;

/* A payment. Its secret key is the spend key's plus `tweak`. `label` is valid only if `found_with_label`. */
typedef struct secp256k1_silentpayments_found_output {
    secp256k1_xonly_pubkey output;
    unsigned char tweak[32];
    int found_with_label;
    secp256k1_silentpayments_label label;
} secp256k1_silentpayments_found_output;

/* Returns the 32-byte tweak of one of the wallet's labels, or NULL for any other point. The tweak must
 * last until the next call, or the scan's end. */
typedef const unsigned char *(*secp256k1_silentpayments_label_lookup)(
    const unsigned char *label33, const void *label_context
);

/* Writes each recipient's Taproot key to the output at its index. Every one must go into the transaction.
 * The pointers in `recipients` may be reordered. Fails if a secret key is invalid, the keys cancel, or a
 * scan key is past the limit. Needs a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_silentpayments_sender_create_outputs(
    const secp256k1_context *ctx, secp256k1_xonly_pubkey **outputs,
    const secp256k1_silentpayments_recipient **recipients, size_t count, const unsigned char *outpoint36,
    const secp256k1_keypair *const *keypairs, size_t keypair_count, const unsigned char *const *seckeys,
    size_t seckey_count
) FASTK1_NONNULL((1, 2, 3, 5));

/* Computes label number `m` and its tweak. Number 0 is for change. Fails if the scan key is invalid. Needs
 * a full context. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_silentpayments_recipient_label_create(
    const secp256k1_context *ctx, secp256k1_silentpayments_label *label, unsigned char *label_tweak32,
    const unsigned char *scan_key32, uint32_t m
) FASTK1_NONNULL((1, 2, 3, 4));

/* Reads a compressed point. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_silentpayments_recipient_label_parse(
    const secp256k1_context *ctx, secp256k1_silentpayments_label *label, const unsigned char *in33
) FASTK1_NONNULL((1, 2, 3));

/* Writes a compressed point, which is what a lookup is given. */
SECP256K1_API int secp256k1_silentpayments_recipient_label_serialize(
    const secp256k1_context *ctx, unsigned char *out33, const secp256k1_silentpayments_label *label
) FASTK1_NONNULL((1, 2, 3));

/* Adds a label to the spend key, for an address. Fails if they cancel. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_silentpayments_recipient_create_labeled_spend_pubkey(
    const secp256k1_context *ctx, secp256k1_pubkey *labeled, const secp256k1_pubkey *spend_pubkey,
    const secp256k1_silentpayments_label *label
) FASTK1_NONNULL((1, 2, 3, 4));

/* Sums the inputs' public keys. Fails if they cancel; such a transaction pays nobody. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_silentpayments_recipient_prevouts_summary_create(
    const secp256k1_context *ctx, secp256k1_silentpayments_prevouts_summary *summary,
    const unsigned char *outpoint36, const secp256k1_xonly_pubkey *const *xonly_pubkeys, size_t xonly_count,
    const secp256k1_pubkey *const *pubkeys, size_t count
) FASTK1_NONNULL((1, 2, 3));

/* Finds a wallet's payments among one or more Taproot outputs, given in the transaction's order.
 * `found_outputs` also has `count` entries, of which the first `*n_found` are filled. `spend_pubkey` has
 * no label. `lookup` and `label_context` are NULL for a wallet without labels. Fails if the scan key is
 * invalid. */
SECP256K1_API SECP256K1_WARN_UNUSED_RESULT int secp256k1_silentpayments_recipient_scan_outputs(
    const secp256k1_context *ctx, secp256k1_silentpayments_found_output **found_outputs, uint32_t *n_found,
    const secp256k1_xonly_pubkey *const *tx_outputs, size_t count, const unsigned char *scan_key32,
    const secp256k1_silentpayments_prevouts_summary *summary, const secp256k1_pubkey *spend_pubkey,
    secp256k1_silentpayments_label_lookup lookup, const void *label_context
) FASTK1_NONNULL((1, 2, 3, 4, 6, 7, 8));

#ifdef __cplusplus
}
#endif

#endif
