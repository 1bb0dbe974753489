/* The rules that every function shares. */

#include "harness.h"
#include <pthread.h>

static void bad_pointers_and_lengths_are_refused(void) {
    uint8_t out[64] = {0};
    const uint8_t *key = known("secret_key").data;
    FAILS(fastk1_ecdsa_sign(key, 31, KNOWN("digest"), out, &error), ARGUMENT, known_text("error"));
    FAILS(fastk1_ecdsa_sign(key, 32, NULL, 32, out, &error), ARGUMENT, "digest: the pointer is null");
    FAILS(fastk1_ecdsa_sign(key, 32, NONE, out, &error), ARGUMENT, "digest: it has 0 bytes");
    FAILS(fastk1_ecdsa_sign(key, 32, KNOWN("digest"), NULL, &error), ARGUMENT, "signature: the pointer is null");
    FAILS(fastk1_sha256(key, SIZE_MAX, out, &error), ARGUMENT, "overflows");
    FAILS(fastk1_sha256(key, SIZE_MAX / 2 + 1, out, &error), ARGUMENT, "overflows");
    FAILS(fastk1_sha256((const uint8_t *)(UINTPTR_MAX - 8), 32, out, &error), ARGUMENT, "overflows");
    FAILS(fastk1_xpriv_secret_key(NULL, out, &error), ARGUMENT, "xpriv: the handle is null");
    FAILS(fastk1_mnemonic_to_seed(TEXT("\xff"), NONE, out, &error), ARGUMENT, "mnemonic: it is not UTF-8");
    FAILS(fastk1_public_key_sum(key, 32, out, &error), ARGUMENT, "not a multiple of 33");
    FAILS(fastk1_public_key_negate(key, 32, out, &error), ARGUMENT, "not 33 or 65");
    FAILS(fastk1_schnorr_sign(key, 32, NONE, key, 16, out, &error), ARGUMENT, "entropy: it has 16 bytes");
    CHECK(fastk1_ecdsa_sign(NULL, 32, NULL, 32, NULL, NULL) == FASTK1_ERROR_ARGUMENT);
    SAME(ARRAY(out), (uint8_t[64]){0}, 64);

    uint32_t labels[2] = {0};
    const uint32_t *askew = (const uint32_t *)((uintptr_t)labels + 1);
    fastk1_scanner *scanner = NULL;
    FAILS(fastk1_scanner_new(key, 32, KNOWN("public_key"), askew, 1, &scanner, &error), ARGUMENT, "not aligned");
    FAILS(fastk1_scanner_new(key, 32, KNOWN("public_key"), labels, SIZE_MAX / 4 + 2, &scanner, &error), ARGUMENT,
          "labels: the length");
    CHECK(scanner == NULL);
}

static void an_output_may_overlap_an_input_and_a_failure_keeps_it(void) {
    uint8_t key[32] = {[31] = 2}, too_large[32];
    memset(too_large, 0xff, 32);
    OK(fastk1_secret_key_add_tweak(ARRAY(key), ARRAY(key), key, NULL));
    FAILS(fastk1_secret_key_add_tweak(ARRAY(key), ARRAY(too_large), key, &error), INVALID, "tweak");
    SAME(ARRAY(key), (uint8_t[32]){[31] = 4}, 32);
}

static void freeing_nothing_is_harmless(void) {
    fastk1_buffer buffer = {0};
    DROP(buffer);
    OK(fastk1_public_key_create_batch(NONE, &buffer, &error));
    TAKE_TEXT(buffer, "");
    CHECK(buffer.data == NULL && buffer.len == 0);
    fastk1_buffer_free(NULL);
    fastk1_xpriv_free(NULL);
}

static void each_status_has_its_own_text(void) {
    for (int32_t a = -1; a <= FASTK1_ERROR_V1_PEER; a++) {
        for (int32_t b = -1; b < a; b++) CHECK(strcmp(fastk1_status_text(a), fastk1_status_text(b)) != 0);
    }
    CHECK(strchr(fastk1_version(), '.') != NULL);
}

enum { THREADS = 4, ROUNDS = 8 };
static fastk1_schnorr_signer *shared_signer;
static fastk1_queue *shared_queue;

static void *sign_and_push(void *thread) {
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t signature[64];
        uint64_t index;
        OK(fastk1_schnorr_signer_sign(shared_signer, thread, 1, NONE, signature, &error));
        OK(fastk1_queue_push_schnorr(shared_queue, KNOWN("x_only_key"), thread, 1, ARRAY(signature), &index, &error));
    }
    return NULL;
}

static void threads_share_handles(void) {
    pthread_t threads[THREADS];
    uint8_t names[THREADS] = {0, 1, 2, 3}, all_valid[THREADS * ROUNDS];
    fastk1_buffer verdicts;
    OK(fastk1_schnorr_signer_new(KNOWN("secret_key"), &shared_signer, &error));
    OK(fastk1_queue_new(&shared_queue, &error));
    for (int i = 0; i < THREADS; i++) CHECK(!pthread_create(threads + i, NULL, sign_and_push, names + i));
    for (int i = 0; i < THREADS; i++) CHECK(!pthread_join(threads[i], NULL));
    OK(fastk1_queue_run(shared_queue, &verdicts, &error));
    memset(all_valid, 1, sizeof all_valid);
    TAKE(verdicts, ARRAY(all_valid));
    fastk1_queue_free(shared_queue);
    fastk1_schnorr_signer_free(shared_signer);
}

void test_boundary(void) {
    bad_pointers_and_lengths_are_refused();
    an_output_may_overlap_an_input_and_a_failure_keeps_it();
    freeing_nothing_is_harmless();
    each_status_has_its_own_text();
    threads_share_handles();
}
