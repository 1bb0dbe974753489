/* Commitments and zero-knowledge proofs. */

#include "harness.h"

#define FIRST KNOWN("secret_key")
#define SECOND KNOWN("entropy")

static void commitments_open_and_balance(void) {
    uint8_t both[66], blinding[32], change[33], sum[33];
    OK(fastk1_pedersen_commit(UINT64_MAX - 1, FIRST, sum, &error));
    SAME(ARRAY(sum), KNOWN("commitment"));
    OK(fastk1_pedersen_verify_opening(ARRAY(sum), UINT64_MAX - 1, FIRST, &error));
    FAILS(fastk1_pedersen_verify_opening(ARRAY(sum), 1, FIRST, &error), VERIFY, "not match");

    /* 100 in; 30 and 60 out; a fee of 10. */
    OK(fastk1_pedersen_commit(100, FIRST, sum, &error));
    OK(fastk1_pedersen_commit(30, SECOND, both, &error));
    OK(fastk1_pedersen_blinding_sum(FIRST, SECOND, blinding, &error));
    OK(fastk1_pedersen_commit(60, ARRAY(blinding), both + 33, &error));
    OK(fastk1_pedersen_verify_balance(ARRAY(sum), ARRAY(both), 10, &error));
    FAILS(fastk1_pedersen_verify_balance(ARRAY(sum), ARRAY(both), 11, &error), VERIFY, "plus the fee");
    OK(fastk1_pedersen_sum(ARRAY(sum), both, 33, change, &error));
    OK(fastk1_pedersen_verify_opening(ARRAY(change), 70, ARRAY(blinding), &error));

    OK(fastk1_pedersen_blinding_sum(FIRST, FIRST, blinding, &error));
    SAME(ARRAY(blinding), (uint8_t[32]){0}, 32);
    FAILS(fastk1_pedersen_switch(1, ARRAY(blinding), blinding, &error), INVALID, "zero");
    OK(fastk1_pedersen_switch(1, FIRST, both, &error));
    OK(fastk1_pedersen_switch(2, FIRST, both + 32, &error));
    CHECK(!same(both, 32, both + 32, 32) && !same(both, 32, FIRST));
}

static void range_proofs_verify_alone_and_in_batches(fastk1_bulletproofs *tables) {
    uint64_t values[] = {200, 7};
    uint8_t blindings[64] = {1, [32] = 2}, commitments[3 * 33], proofs[2000];
    fastk1_buffer proof, verdicts;
    for (int i = 0; i < 3; i++) {
        OK(fastk1_pedersen_commit(values[i % 2], blindings + 32 * (i % 2), 32, commitments + 33 * i, &error));
    }
    FAILS(fastk1_bulletproofs_prove(tables, ARRAY(values), ARRAY(blindings), 4, NONE, &proof, &error), INVALID,
          "value 0");
    FAILS(fastk1_bulletproofs_prove(tables, ARRAY(values), ARRAY(blindings), 9, NONE, &proof, &error), ARGUMENT,
          "bits");
    OK(fastk1_bulletproofs_prove(tables, ARRAY(values), ARRAY(blindings), 8, LITERAL("data"), &proof, &error));
    OK(fastk1_bulletproofs_verify(tables, commitments, 66, 8, LITERAL("data"), BYTES(proof), &error));
    FAILS(fastk1_bulletproofs_verify(tables, commitments, 66, 8, NONE, BYTES(proof), &error), VERIFY, "not match");
    DROP(proof);

    /* A malformed proof, one for another commitment, and a valid one. */
    OK(fastk1_bulletproofs_prove(tables, values, 1, blindings, 32, 8, NONE, &proof, &error));
    uint32_t lengths[] = {0, proof.len, proof.len};
    memcpy(proofs, proof.data, proof.len);
    memcpy(proofs + proof.len, proof.data, proof.len);
    OK(fastk1_bulletproofs_verify_batch(tables, ARRAY(commitments), 8, ARRAY(lengths), proofs, 2 * proof.len,
          &verdicts, &error));
    TAKE(verdicts, LITERAL("\0\0\1"));
    DROP(proof);
}

static void only_the_nonce_rewinds(fastk1_bulletproofs *tables) {
    uint8_t message[20] = "for the rent", found[20];
    uint64_t value;
    fastk1_buffer proof;
    OK(fastk1_bulletproofs_prove_rewindable(tables, UINT64_MAX - 1, FIRST, NONE, SECOND, ARRAY(message), &proof,
          &error));
    OK(fastk1_bulletproofs_verify(tables, KNOWN("commitment"), 64, NONE, BYTES(proof), &error));
    OK(fastk1_bulletproofs_rewind(tables, KNOWN("commitment"), NONE, BYTES(proof), SECOND, &value, found, &error));
    CHECK(value == UINT64_MAX - 1 && same(ARRAY(found), ARRAY(message)));
    FAILS(fastk1_bulletproofs_rewind(tables, KNOWN("commitment"), NONE, BYTES(proof), FIRST, &value, found,
          &error), VERIFY, "nonce");
    DROP(proof);
}

static void proofs_of_logarithms_are_bound_to_their_messages(void) {
    uint8_t product[33], other[33], knowledge[66], dleq[64];
#define BASE KNOWN("spend_public_key")
    OK(fastk1_knowledge_prove(FIRST, NONE, KNOWN("message"), product, knowledge, &error));
    SAME(ARRAY(product), KNOWN("public_key"));
    OK(fastk1_knowledge_verify(NONE, ARRAY(product), KNOWN("message"), ARRAY(knowledge), &error));
    FAILS(fastk1_knowledge_verify(NONE, ARRAY(product), NONE, ARRAY(knowledge), &error), VERIFY, "not match");
    OK(fastk1_knowledge_prove(FIRST, BASE, NONE, other, knowledge, &error));
    OK(fastk1_knowledge_verify(BASE, ARRAY(other), NONE, ARRAY(knowledge), &error));

    OK(fastk1_dleq_prove(FIRST, BASE, KNOWN("digest"), product, dleq, &error));
    SAME(ARRAY(product), ARRAY(other));
    OK(fastk1_dleq_verify(KNOWN("public_key"), BASE, ARRAY(product), KNOWN("digest"), ARRAY(dleq), &error));
    FAILS(fastk1_dleq_verify(KNOWN("public_key"), BASE, ARRAY(product), NONE, ARRAY(dleq), &error), VERIFY,
          "not match");
}

void test_proofs(void) {
    fastk1_bulletproofs *tables;
    FAILS(fastk1_bulletproofs_new(UINT32_MAX, &tables, &error), ARGUMENT, "1024");
    OK(fastk1_bulletproofs_new(64, &tables, &error));
    commitments_open_and_balance();
    range_proofs_verify_alone_and_in_batches(tables);
    only_the_nonce_rewinds(tables);
    proofs_of_logarithms_are_bound_to_their_messages();
    fastk1_bulletproofs_free(tables);
}
