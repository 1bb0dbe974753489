/* Keys, signatures and batches. */

#include "harness.h"

#define SECRET KNOWN("secret_key")
#define PUBLIC KNOWN("public_key")
#define DIGEST KNOWN("digest")

static void is_key_of(const uint8_t public_key[33], const uint8_t secret_key[32]) {
    uint8_t expected[33];
    OK(fastk1_public_key_create(secret_key, 32, expected, &error));
    SAME(public_key, 33, ARRAY(expected));
}

static void secret_and_public_arithmetic_agree(void) {
    uint8_t secret[32], other[32], key[33], full[65], pair[66];
    is_key_of(known("public_key").data, known("secret_key").data);
    OK(fastk1_secret_key_add_tweak(SECRET, DIGEST, secret, &error));
    OK(fastk1_public_key_add_tweak(PUBLIC, DIGEST, key, &error));
    is_key_of(key, secret);
    OK(fastk1_public_key_create(DIGEST, pair, &error));
    OK(fastk1_public_key_compress(PUBLIC, pair + 33, &error));
    OK(fastk1_public_key_sum(ARRAY(pair), key, &error));
    is_key_of(key, secret);
    OK(fastk1_secret_key_negate(SECRET, secret, &error));
    OK(fastk1_public_key_negate(PUBLIC, pair, &error));
    is_key_of(pair, secret);
    FAILS(fastk1_public_key_sum(ARRAY(pair), key, &error), INVALID, "infinity");
    pair[33] = 9;
    FAILS(fastk1_public_key_sum(ARRAY(pair), key, &error), INVALID, "public_keys, item 1");

    OK(fastk1_secret_key_mul_tweak(SECRET, DIGEST, secret, &error));
    OK(fastk1_public_key_mul_tweak(PUBLIC, DIGEST, key, &error));
    is_key_of(key, secret);
    OK(fastk1_public_key_decompress(PUBLIC, full, &error));
    OK(fastk1_ecdh_x(DIGEST, ARRAY(full), secret, &error));
    SAME(ARRAY(secret), key + 1, 32);
    OK(fastk1_ecdh(DIGEST, PUBLIC, secret, &error));
    OK(fastk1_sha256(ARRAY(key), other, &error));
    SAME(ARRAY(secret), ARRAY(other));

    OK(fastk1_secret_key_generate(secret, &error));
    OK(fastk1_secret_key_generate(other, &error));
    CHECK(!same(ARRAY(secret), ARRAY(other)));
    FAILS(fastk1_public_key_create((uint8_t[32]){0}, 32, key, &error), INVALID, "secret_key: ");
}

static void a_taproot_key_signs_for_its_output(void) {
    for (size_t root_len = 0; root_len <= 32; root_len += 32) {
        uint8_t secret[32], output[33];
        bool is_odd;
        OK(fastk1_taproot_secret_key(SECRET, known("digest").data, root_len, secret, &error));
        OK(fastk1_taproot_output_key(KNOWN("x_only_key"), known("digest").data, root_len, output + 1, &is_odd, &error));
        output[0] = 2 + is_odd;
        is_key_of(output, secret);
    }
}

static void ecdsa_gives_the_known_answers(void) {
    uint8_t digest[32], signature[64], key[33];
    uint32_t id;
    fastk1_buffer der;
    OK(fastk1_sha256(KNOWN("message"), digest, &error));
    SAME(ARRAY(digest), DIGEST);
    OK(fastk1_ecdsa_sign(SECRET, DIGEST, signature, &error));
    SAME(ARRAY(signature), KNOWN("ecdsa_signature"));
    OK(fastk1_ecdsa_verify(PUBLIC, DIGEST, ARRAY(signature), &error));
    FAILS(fastk1_ecdsa_verify(PUBLIC, KNOWN("entropy"), ARRAY(signature), &error), VERIFY, "signature");
    OK(fastk1_ecdsa_to_der(ARRAY(signature), &der, &error));

    /* Negating s as if it were a key makes it high. */
    OK(fastk1_secret_key_negate(signature + 32, 32, signature + 32, &error));
    FAILS(fastk1_ecdsa_verify(PUBLIC, DIGEST, ARRAY(signature), &error), VERIFY, "above half");
    OK(fastk1_ecdsa_normalize(ARRAY(signature), signature, &error));
    SAME(ARRAY(signature), KNOWN("ecdsa_signature"));
    memset(signature, 0, 64);
    FAILS(fastk1_ecdsa_verify(PUBLIC, DIGEST, ARRAY(signature), &error), INVALID, "signature: ");
    FAILS(fastk1_ecdsa_from_der(der.data, der.len - 1, signature, &error), INVALID, "DER");
    OK(fastk1_ecdsa_from_der(BYTES(der), signature, &error));
    SAME(ARRAY(signature), KNOWN("ecdsa_signature"));
    DROP(der);

    for (digest[0] = 0; digest[0] < 8; digest[0]++) {
        OK(fastk1_ecdsa_sign_low_r(SECRET, ARRAY(digest), signature, &error));
        OK(fastk1_ecdsa_verify(PUBLIC, ARRAY(digest), ARRAY(signature), &error));
        CHECK(signature[0] < 0x80);
        OK(fastk1_ecdsa_sign_recoverable(SECRET, ARRAY(digest), signature, &id, &error));
        OK(fastk1_ecdsa_recover(ARRAY(digest), ARRAY(signature), id, key, &error));
        SAME(ARRAY(key), PUBLIC);
    }
    FAILS(fastk1_ecdsa_recover(ARRAY(digest), ARRAY(signature), 256, key, &error), ARGUMENT, "recovery_id");
}

static void schnorr_gives_the_known_answers(void) {
    uint8_t key[32], signature[64], other[64];
    OK(fastk1_schnorr_public_key(SECRET, key, &error));
    SAME(ARRAY(key), KNOWN("x_only_key"));
    OK(fastk1_schnorr_sign(SECRET, KNOWN("message"), KNOWN("entropy"), signature, &error));
    SAME(ARRAY(signature), KNOWN("schnorr_signature"));
    FAILS(fastk1_schnorr_verify(ARRAY(key), NONE, ARRAY(signature), &error), VERIFY, "signature");
    OK(fastk1_schnorr_sign(SECRET, NONE, NONE, signature, &error));
    OK(fastk1_schnorr_sign(SECRET, NONE, NONE, other, &error));
    OK(fastk1_schnorr_verify(ARRAY(key), NONE, ARRAY(signature), &error));
    CHECK(!same(ARRAY(signature), ARRAY(other)));
}

enum { N = 11 };
/* Each test spoils items 2 and 7. */
static const uint8_t all_but_two[N] = {1, 1, 0, 1, 1, 1, 1, 0, 1, 1, 1};

static void ecdsa_batches_keep_each_item_in_its_place(void) {
    uint8_t secrets[N * 32] = {0}, digests[N * 32] = {0}, ids[N], signature[64];
    fastk1_buffer keys, signatures, recovered, verdicts;
    for (int i = 0; i < N; i++) secrets[32 * i] = digests[32 * i + 1] = i + 1;
    OK(fastk1_public_key_create_batch(ARRAY(secrets), &keys, &error));
    OK(fastk1_ecdsa_sign_batch(ARRAY(secrets), ARRAY(digests), &signatures, &error));
    for (int i = 0; i < N; i++) {
        uint32_t id;
        OK(fastk1_ecdsa_sign_recoverable(secrets + 32 * i, 32, digests + 32 * i, 32, signature, &id, &error));
        SAME(ARRAY(signature), signatures.data + 64 * i, 64);
        is_key_of(keys.data + 33 * i, secrets + 32 * i);
        ids[i] = id;
    }
    memset(keys.data + 33 * 2, 0, 33);
    signatures.data[64 * 7 + 63] ^= 1;
    OK(fastk1_ecdsa_verify_batch(BYTES(keys), ARRAY(digests), BYTES(signatures), &verdicts, &error));
    TAKE(verdicts, ARRAY(all_but_two));

    ids[2] = 4;
    memset(signatures.data + 64 * 7, 0, 64);
    memset(keys.data + 33 * 7, 0, 33);
    OK(fastk1_ecdsa_recover_batch(ARRAY(digests), BYTES(signatures), ARRAY(ids), &recovered, &verdicts, &error));
    TAKE(verdicts, ARRAY(all_but_two));
    TAKE(recovered, BYTES(keys));

    FAILS(fastk1_ecdsa_verify_batch(BYTES(keys), ARRAY(digests), signatures.data, 64, &verdicts, &error), ARGUMENT,
          "digests has 11 items, but signatures has 1");
    secrets[32 * 3] = 0;
    FAILS(fastk1_ecdsa_sign_batch(ARRAY(secrets), ARRAY(digests), &verdicts, &error), INVALID, "item 3");
    DROP(keys);
    DROP(signatures);
}

static void schnorr_batches_keep_each_item_in_its_place(void) {
    uint8_t keys[N * 32], messages[N * 32] = {0}, signature[64];
    fastk1_schnorr_signer *signer;
    fastk1_buffer signatures, verdicts;
    for (int i = 0; i < N; i++) {
        memcpy(keys + 32 * i, known("x_only_key").data, 32);
        messages[32 * i] = i;
    }
    OK(fastk1_schnorr_signer_new(SECRET, &signer, &error));
    OK(fastk1_schnorr_signer_sign(signer, KNOWN("message"), KNOWN("entropy"), signature, &error));
    SAME(ARRAY(signature), KNOWN("schnorr_signature"));
    OK(fastk1_schnorr_signer_sign_batch(signer, ARRAY(messages), NONE, &signatures, &error));
    memset(keys + 32 * 2, 0xff, 32);
    messages[32 * 7] = 0;
    OK(fastk1_schnorr_verify_batch(ARRAY(keys), ARRAY(messages), BYTES(signatures), &verdicts, &error));
    TAKE(verdicts, ARRAY(all_but_two));
    DROP(signatures);
    fastk1_schnorr_signer_free(signer);
}

static void a_queue_judges_mixed_items(void) {
    uint8_t high[64], tagged[32 + 32 + 3] = {[64] = 0xc0, 1, 0x51}, leaf[32], output[32], control[33];
    uint64_t index;
    bool is_odd;
    fastk1_queue *queue;
    fastk1_buffer low_der, high_der, verdicts;
    memcpy(high, known("ecdsa_signature").data, 64);
    OK(fastk1_ecdsa_to_der(ARRAY(high), &low_der, &error));
    OK(fastk1_secret_key_negate(high + 32, 32, high + 32, &error));
    OK(fastk1_ecdsa_to_der(ARRAY(high), &high_der, &error));
    /* A tree of one leaf, whose script is OP_1. */
    OK(fastk1_sha256(LITERAL("TapLeaf"), tagged, &error));
    memcpy(tagged + 32, tagged, 32);
    OK(fastk1_sha256(ARRAY(tagged), leaf, &error));
    OK(fastk1_taproot_output_key(KNOWN("x_only_key"), ARRAY(leaf), output, &is_odd, &error));
    control[0] = 0xc0 + is_odd;
    memcpy(control + 1, known("x_only_key").data, 32);

    OK(fastk1_queue_new(&queue, &error));
    OK(fastk1_queue_push_ecdsa(queue, PUBLIC, DIGEST, BYTES(low_der), &index, &error));
    OK(fastk1_queue_push_ecdsa(queue, PUBLIC, DIGEST, BYTES(high_der), &index, &error));
    OK(fastk1_queue_push_ecdsa_consensus(queue, PUBLIC, DIGEST, BYTES(high_der), &index, &error));
    OK(fastk1_queue_push_ecdsa_consensus(queue, NONE, DIGEST, NONE, &index, &error));
    OK(fastk1_queue_push_schnorr(queue, KNOWN("x_only_key"), KNOWN("message"), KNOWN("schnorr_signature"), &index,
          &error));
    OK(fastk1_queue_push_commitment(queue, ARRAY(output), LITERAL("\x51"), ARRAY(control), &index, &error));
    OK(fastk1_queue_push_commitment(queue, ARRAY(output), LITERAL("\x52"), ARRAY(control), &index, &error));
    CHECK(index == 6);
    OK(fastk1_queue_run(queue, &verdicts, &error));
    TAKE(verdicts, LITERAL("\1\0\1\0\1\1\0"));
    OK(fastk1_queue_run(queue, &verdicts, &error));
    TAKE(verdicts, NONE);
    fastk1_queue_free(queue);
    DROP(low_der);
    DROP(high_der);
}

void test_signatures(void) {
    secret_and_public_arithmetic_agree();
    a_taproot_key_signs_for_its_output();
    ecdsa_gives_the_known_answers();
    schnorr_gives_the_known_answers();
    ecdsa_batches_keep_each_item_in_its_place();
    schnorr_batches_keep_each_item_in_its_place();
    a_queue_judges_mixed_items();
}
