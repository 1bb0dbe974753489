// Calls every function of the C library on the back end that is named. `c_abi.rs` writes fixtures.h.

#include <assert.h>
#include <fastk1_gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixtures.h"

static fastk1_gpu_engine *engine;
static fastk1_gpu_error error;
static uint8_t verdicts[3], out[2][65];
static const uint8_t ZEROS[65];

#define BYTES(array) ((fastk1_gpu_bytes){array, sizeof array})
#define SET(field, array) memcpy(field, array, sizeof field)
#define HOLDS(bytes, array) assert(!memcmp(bytes, array, sizeof array))
#define OK(call) ((call) == FASTK1_GPU_OK ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, error.message), abort()))
#define FAILS(call, status, words) assert((call) == FASTK1_GPU_ERROR_##status && strstr(error.message, words))
#define VALID_THEN_NOT(call) (memset(verdicts, 9, 3), OK(call), assert(!memcmp(verdicts, "\1\0\11", 3)))

// A batch call, written with ENGINE, ITEMS, COUNT and OUT, refuses bad arguments and takes an empty batch.
#define GUARDED(items, call)                                                           \
    for (int step = 0; step < 5; step++) {                                             \
        const char *words[] = {"engine: the pointer is null", "items: the pointer is null", "overflows", "null"}; \
        const fastk1_gpu_engine *ENGINE = step == 0 ? NULL : engine;                   \
        void *ITEMS = step == 1 || step == 4 ? NULL : (void *)items;                   \
        size_t COUNT = step == 2 ? SIZE_MAX / 2 : step < 4;                            \
        uint8_t *OUT = step >= 3 ? NULL : out[0];                                      \
        step < 4 ? FAILS(call, ARGUMENT, words[step]) : OK(call);                      \
    }

static void lifecycle(const char *name) {
    assert(fastk1_gpu_abi_version() >= FASTK1_GPU_ABI_VERSION && strchr(fastk1_gpu_version(), '.'));
    assert(!strcmp(fastk1_gpu_status_text(FASTK1_GPU_OK), "success") && fastk1_gpu_status_text(-5));
    assert(!fastk1_gpu_backend_name(-1) && !fastk1_gpu_backend_name(FASTK1_GPU_BACKEND_AUTO + 1));
    int32_t backend = 0;
    while (strcmp(fastk1_gpu_backend_name(backend), name)) backend++;
    assert(backend == (strcmp(name, "cpu") ? FASTK1_GPU_BACKEND_OPENCL : FASTK1_GPU_BACKEND_CPU));

    size_t count = 99, opened = 99;
    uint32_t first = 0, absent = 1000;
    fastk1_gpu_device listed, device;
    OK(fastk1_gpu_backend_devices(backend, NULL, 0, &count, &error));
    assert((count == 0) == (backend == FASTK1_GPU_BACKEND_CPU));
    OK(fastk1_gpu_backend_devices(backend, &listed, 1, &count, &error));
    FAILS(fastk1_gpu_backend_devices(backend, NULL, 1, &count, &error), ARGUMENT, "devices");
    FAILS(fastk1_gpu_engine_new(77, NULL, 0, &engine, &error), ARGUMENT, "77");
    FAILS(fastk1_gpu_engine_new(backend, &absent, 1, &engine, &error), ARGUMENT, "no device 1000");
    assert(fastk1_gpu_engine_new(backend, NULL, 0, NULL, NULL) == FASTK1_GPU_ERROR_ARGUMENT);
    if (fastk1_gpu_backend_devices(FASTK1_GPU_BACKEND_HIP, NULL, 0, &opened, NULL))
        FAILS(fastk1_gpu_engine_new(FASTK1_GPU_BACKEND_HIP, NULL, 0, &engine, &error), UNAVAILABLE, "hip");
    assert(!engine);

    OK(fastk1_gpu_engine_new(backend, &first, count > 0, &engine, &error));
    assert(fastk1_gpu_engine_backend(engine) == backend && fastk1_gpu_engine_backend(NULL) == -1);
    OK(fastk1_gpu_engine_passed_over(engine, &error));
    OK(fastk1_gpu_engine_devices(engine, &device, 1, &opened, &error));
    assert(opened == (count > 0));
    assert(!opened || (device.backend == backend && device.memory && !strcmp(device.name, listed.name)));
}

static void scans(void) {
    fastk1_gpu_scanner *scanner;
    uint32_t label = 7;
    FAILS(fastk1_gpu_scanner_new(ZEROS, OTHER, NULL, 0, &scanner, &error), INVALID, "scan_key");
    FAILS(fastk1_gpu_scanner_new(SECRET, ZEROS, NULL, 0, &scanner, &error), INVALID, "spend_key");
    OK(fastk1_gpu_scanner_new(SECRET, OTHER, &label, 1, &scanner, &error));
    fastk1_gpu_row rows[3] = {{OUTPUTS, 2, {0}}, {NULL, 0, {0}}, {OUTPUTS, 2, {0}}};
    SET(rows[1].tweak, TWEAK), SET(rows[2].tweak, TWEAK);

    fastk1_gpu_found found;
    for (int prefixes = 0; prefixes < 2; prefixes++) {
        if (prefixes) rows[2].output_count = 8;
        OK(prefixes ? fastk1_gpu_scan_prefixes(engine, scanner, rows, 3, &found, &error)
                    : fastk1_gpu_scan(engine, scanner, rows, 3, &found, &error));
        assert(found.payment_count == 1 && found.bad_row_count == 1 && found.bad_rows[0] == 0);
        assert(found.payments->row == 2 && found.payments->output_index == (prefixes ? 4 : 1) && found.payments->label == 7);
        assert(!memcmp(found.payments->output_key, OUTPUTS + 32, 32));
        assert(!memcmp(found.payments->tweak, prefixes ? ZEROS : SPEND_TWEAK, 32));
        fastk1_gpu_found_free(&found);
        assert(!found.payments && !found.payment_count);
        fastk1_gpu_found_free(&found);
    }
    rows[1].output_count = 1;
    FAILS(fastk1_gpu_scan(engine, scanner, rows, 2, &found, &error), ARGUMENT, "item 1: outputs: the pointer is null");
    rows[0].output_count = SIZE_MAX / 8;
    FAILS(fastk1_gpu_scan_prefixes(engine, scanner, rows, 1, &found, &error), ARGUMENT, "item 0: outputs: the length overflows");
    FAILS(fastk1_gpu_scan(engine, NULL, NULL, 0, &found, &error), ARGUMENT, "scanner");
    FAILS(fastk1_gpu_scan(engine, scanner, NULL, 0, NULL, &error), ARGUMENT, "found");
    fastk1_gpu_scanner_free(scanner), fastk1_gpu_scanner_free(NULL), fastk1_gpu_found_free(NULL);
}

static void signatures(void) {
    fastk1_gpu_ecdsa_item ecdsa[2];
    fastk1_gpu_recovery_item recovery[2];
    fastk1_gpu_schnorr_item schnorr[2];
    fastk1_gpu_taproot_item taproot[2];
    fastk1_gpu_frost_item frost[2];
    for (int i = 0; i < 2; i++) {
        ecdsa[i].public_key = i ? BYTES(OTHER) : BYTES(PUBLIC_LONG);
        SET(ecdsa[i].digest, MESSAGE), SET(ecdsa[i].signature, ECDSA);
        SET(recovery[i].digest, MESSAGE), SET(recovery[i].signature, ECDSA);
        recovery[i].recovery_id = i ? 4 : RECOVERY_ID[0];
        schnorr[i].message = taproot[i].script = (fastk1_gpu_bytes){i ? NULL : MESSAGE, i ? 0 : 32};
        SET(schnorr[i].public_key, PUBLIC + 1), SET(schnorr[i].signature, SCHNORR);
        taproot[i].control_block = BYTES(CONTROL_BLOCK), SET(taproot[i].output_key, OUTPUT_KEY);
        SET(frost[i].share, PUBLIC), SET(frost[i].nonce, NONCE), SET(frost[i].partial, PARTIAL);
        SET(frost[i].binding, MESSAGE), SET(frost[i].weight, SECRET), frost[i].negate_nonce = !i;
    }
    VALID_THEN_NOT(fastk1_gpu_verify_ecdsa(engine, ecdsa, 2, verdicts, &error));
    VALID_THEN_NOT(fastk1_gpu_verify_schnorr(engine, schnorr, 2, verdicts, &error));
    VALID_THEN_NOT(fastk1_gpu_verify_taproot(engine, taproot, 2, verdicts, &error));
    VALID_THEN_NOT(fastk1_gpu_verify_frost_partials(engine, frost, 2, verdicts, &error));
    memset(out, 1, sizeof out);
    OK(fastk1_gpu_recover_ecdsa(engine, recovery, 2, (uint8_t *)out, &error));
    HOLDS(out[0], PUBLIC_LONG), HOLDS(out[1], ZEROS);

    GUARDED(ecdsa, fastk1_gpu_verify_ecdsa(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(recovery, fastk1_gpu_recover_ecdsa(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(schnorr, fastk1_gpu_verify_schnorr(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(taproot, fastk1_gpu_verify_taproot(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(frost, fastk1_gpu_verify_frost_partials(ENGINE, ITEMS, COUNT, OUT, &error))
    schnorr[1].message.len = 1, verdicts[0] = 9;
    FAILS(fastk1_gpu_verify_schnorr(engine, schnorr, 2, verdicts, &error), ARGUMENT, "item 1: message");
    assert(verdicts[0] == 9);
}

static void keys(void) {
    fastk1_gpu_bytes encodings[2] = {BYTES(PUBLIC), BYTES(MESSAGE)};
    memset(out, 1, sizeof out);
    OK(fastk1_gpu_validate_keys(engine, encodings, 2, (uint8_t *)out, &error));
    HOLDS(out[0], PUBLIC_LONG), HOLDS(out[1], ZEROS);
    OK(fastk1_gpu_public_keys(engine, SECRET, 1, out[1], &error));
    HOLDS(out[1], PUBLIC_LONG);
    FAILS(fastk1_gpu_public_keys(engine, ZEROS, 1, out[1], &error), INVALID, "item 0: secret key");

    fastk1_gpu_ecdh_item ecdh[2] = {{BYTES(OTHER), {0}}, {BYTES(ZEROS), {0}}};
    SET(ecdh[0].secret_key, SECRET), SET(ecdh[1].secret_key, SECRET);
    VALID_THEN_NOT(fastk1_gpu_ecdh_sha256(engine, ecdh, 2, out[0], verdicts, &error));
    HOLDS(out[0], SHARED);

    fastk1_gpu_term terms[2] = {{BYTES(PUBLIC), {0}}, {BYTES(OTHER), {0}}};
    OK(fastk1_gpu_multi_mul_vartime(engine, terms, 2, out[0], &error));
    HOLDS(out[0], ZEROS);
    SET(terms[0].scalar, MESSAGE), SET(terms[1].scalar, SECRET);
    OK(fastk1_gpu_multi_mul_vartime(engine, terms, 2, out[0], &error));
    HOLDS(out[0], SUM);
    terms[1].point.len--;
    FAILS(fastk1_gpu_multi_mul_vartime(engine, terms, 2, out[0], &error), INVALID, "item 1: point");
    memset(terms[0].scalar, 0xff, 32);
    FAILS(fastk1_gpu_multi_mul_vartime(engine, terms, 1, out[0], &error), INVALID, "item 0: scalar");

    GUARDED(encodings, fastk1_gpu_validate_keys(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(SECRET, fastk1_gpu_public_keys(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(ecdh, fastk1_gpu_ecdh_sha256(ENGINE, ITEMS, COUNT, OUT, verdicts, &error))
}

static void proofs(void) {
    fastk1_gpu_bulletproofs *bulletproofs;
    FAILS(fastk1_gpu_bulletproofs_new(5000, &bulletproofs, &error), ARGUMENT, "capacity");
    OK(fastk1_gpu_bulletproofs_new(8, &bulletproofs, &error));
    fastk1_gpu_knowledge_item knowledge[2];
    fastk1_gpu_dleq_item dleq[2];
    fastk1_gpu_range_item range[3];
    for (int i = 0; i < 2; i++) {
        knowledge[i].message = (fastk1_gpu_bytes){MESSAGE, 32 - i};
        SET(knowledge[i].base, OTHER), SET(knowledge[i].product, PRODUCT), SET(knowledge[i].proof, KNOWLEDGE);
        dleq[i].generator = i ? OTHER : NULL, dleq[i].message = MESSAGE;
        SET(dleq[i].public_key, PUBLIC), SET(dleq[i].base, OTHER), SET(dleq[i].share, PRODUCT), SET(dleq[i].proof, DLEQ);
        // Empty extra data is not the same as none.
        range[i + 1] = (fastk1_gpu_range_item){BYTES(RANGE), {i ? MESSAGE : NULL, 0}, COMMITMENT, 1, 8};
    }
    VALID_THEN_NOT(fastk1_gpu_verify_knowledge(engine, knowledge, 2, verdicts, &error));
    VALID_THEN_NOT(fastk1_gpu_verify_dleq(engine, dleq, 2, verdicts, &error));
    range[0] = range[1], range[0].commitments = ZEROS;
    OK(fastk1_gpu_verify_range_proofs(engine, bulletproofs, range, 3, verdicts, &error));
    assert(!memcmp(verdicts, "\0\1\0", 3));

    GUARDED(knowledge, fastk1_gpu_verify_knowledge(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(dleq, fastk1_gpu_verify_dleq(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(range, fastk1_gpu_verify_range_proofs(ENGINE, bulletproofs, ITEMS, COUNT, OUT, &error))
    range[0].bits = 7;
    FAILS(fastk1_gpu_verify_range_proofs(engine, bulletproofs, range, 1, verdicts, &error), ARGUMENT, "bits");
    fastk1_gpu_bulletproofs_free(bulletproofs), fastk1_gpu_bulletproofs_free(NULL);
}

static void symmetric(void) {
    static uint8_t large[(1 << 24) + 1];
    fastk1_gpu_bytes messages[3] = {{NULL, 0}, BYTES(MESSAGE), BYTES(large)};
    OK(fastk1_gpu_hash160(engine, messages, 2, out[0], &error)), HOLDS(out[0] + 20, HASH160);
    OK(fastk1_gpu_sha256d(engine, messages, 2, out[0], &error)), HOLDS(out[0] + 32, SHA256D);
    OK(fastk1_gpu_tagged_hash(engine, (const uint8_t *)"tag", 3, messages, 2, out[0], &error)), HOLDS(out[0] + 32, TAGGED);
    FAILS(fastk1_gpu_hash160(engine, messages, 3, out[0], &error), ARGUMENT, "over the limit");
    GUARDED(messages, fastk1_gpu_hash160(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(messages, fastk1_gpu_sha256d(ENGINE, ITEMS, COUNT, OUT, &error))
    GUARDED(messages, fastk1_gpu_tagged_hash(ENGINE, NULL, 0, ITEMS, COUNT, OUT, &error))

    uint8_t texts[2][32], sealed[32];
    fastk1_gpu_packet packets[2];
    for (int i = 0; i < 2; i++) SET(texts[i], MESSAGE), packets[i] = (fastk1_gpu_packet){SECRET, BYTES(OTHER), texts[i], 32, {1}, {0}};
    OK(fastk1_gpu_encrypt_packets(engine, packets, 2, &error));
    SET(sealed, texts[1]), packets[1].associated.len--;
    assert(memcmp(sealed, MESSAGE, 32));
    VALID_THEN_NOT(fastk1_gpu_decrypt_packets(engine, packets, 2, verdicts, &error));
    HOLDS(texts[0], MESSAGE), HOLDS(texts[1], sealed);
    GUARDED(packets, fastk1_gpu_decrypt_packets(ENGINE, ITEMS, COUNT, OUT, &error))
    packets[1].key = NULL;
    FAILS(fastk1_gpu_encrypt_packets(engine, packets, 2, &error), ARGUMENT, "item 1: key");
    HOLDS(texts[0], MESSAGE);
}

int main(int count, char **arguments) {
    assert(count == 2);
    lifecycle(arguments[1]), scans(), signatures(), keys(), proofs(), symmetric();
    printf("passed on %s\n", fastk1_gpu_backend_name(fastk1_gpu_engine_backend(engine)));
    fastk1_gpu_engine_free(engine), fastk1_gpu_engine_free(NULL);
    return 0;
}
