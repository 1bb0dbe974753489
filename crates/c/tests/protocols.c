/* BIP-324, FROST, adaptors and ECIES. */

#define _POSIX_C_SOURCE 200809L
#include "harness.h"
#include <sys/wait.h>
#include <unistd.h>

#define MAGIC "\xf9\xbe\xb4\xd9"
#define SECRET KNOWN("secret_key")
#define PUBLIC KNOWN("public_key")
#define MESSAGE KNOWN("message")

/* Hands over and frees what the peer sent, and returns the reply. */
static fastk1_buffer reply(fastk1_transport *transport, fastk1_buffer received, bool completes) {
    uint64_t taken;
    bool is_complete;
    fastk1_buffer to_send;
    OK(fastk1_transport_handshake(transport, BYTES(received), &taken, &to_send, &is_complete, &error));
    CHECK(taken == received.len && is_complete == completes);
    DROP(received);
    return to_send;
}

static void a_transport_carries_packets_until_one_is_changed(void) {
    uint8_t ids[2][32], stream[64];
    uint64_t taken;
    bool is_complete;
    fastk1_transport *alice, *bob;
    fastk1_buffer first, packet, contents;
    OK(fastk1_transport_new(FASTK1_ROLE_RESPONDER, LITERAL(MAGIC), &bob, &first, &error));
    TAKE(first, NONE);
    OK(fastk1_transport_new(FASTK1_ROLE_INITIATOR, LITERAL(MAGIC), &alice, &first, &error));
    FAILS(fastk1_transport_encrypt(alice, NONE, &packet, &error), STATE, "not complete");
    packet = reply(bob, reply(alice, reply(bob, first, false), true), true);
    TAKE(packet, NONE);
    FAILS(fastk1_transport_handshake(bob, NONE, &taken, &packet, &is_complete, &error), STATE, "over");
    OK(fastk1_transport_session_id(alice, ids[0], &error));
    OK(fastk1_transport_session_id(bob, ids[1], &error));
    SAME(ARRAY(ids[0]), ARRAY(ids[1]));

    /* A refused call does not advance the cipher. Then come a decoy of 21 bytes and a packet of 25. */
    FAILS(fastk1_transport_encrypt(alice, NONE, NULL, &error), ARGUMENT, "packet");
    OK(fastk1_transport_encrypt_decoy(alice, LITERAL("x"), &packet, &error));
    memcpy(stream, packet.data, packet.len);
    DROP(packet);
    OK(fastk1_transport_encrypt(alice, LITERAL("hello"), &packet, &error));
    memcpy(stream + 21, packet.data, packet.len);
    DROP(packet);
    OK(fastk1_transport_decrypt(bob, stream, 30, &taken, &contents, &is_complete, &error));
    CHECK(taken == 30 && !is_complete);
    TAKE(contents, NONE);
    OK(fastk1_transport_decrypt(bob, stream + 30, 34, &taken, &contents, &is_complete, &error));
    CHECK(taken == 16 && is_complete);
    TAKE_TEXT(contents, "hello");

    OK(fastk1_transport_encrypt(bob, MESSAGE, &packet, &error));
    packet.data[5] ^= 1;
    FAILS(fastk1_transport_decrypt(alice, BYTES(packet), &taken, &contents, &is_complete, &error), VERIFY, "tag");
    FAILS(fastk1_transport_decrypt(alice, BYTES(packet), &taken, &contents, &is_complete, &error), STATE, "ended");
    DROP(packet);
    fastk1_transport_free(alice);
    fastk1_transport_free(bob);

    FAILS(fastk1_transport_new(0, LITERAL(MAGIC), &bob, &first, &error), ARGUMENT, "role");
    OK(fastk1_transport_new(FASTK1_ROLE_RESPONDER, LITERAL(MAGIC), &bob, &first, &error));
    DROP(first);
    FAILS(fastk1_transport_handshake(bob, LITERAL(MAGIC "version\0\0\0\0\0"), &taken, &first, &is_complete, &error),
          V1_PEER, "v1");
    fastk1_transport_free(bob);
}

static void two_of_three_sign_and_a_nonce_signs_once(void) {
    uint32_t signers[] = {2, 0}, participant;
    uint8_t key[33], public_nonces[2 * 66], partials[2 * 32], signature[65];
    int child;
    fastk1_buffer stored, shares;
    fastk1_frost_group *group;
    fastk1_frost_nonce *nonces[2];
    FAILS(fastk1_frost_deal(SECRET, 4, 3, &stored, &shares, &error), INVALID, "4 of 3");
    FAILS(fastk1_frost_deal(SECRET, 2, UINT32_MAX, &stored, &shares, &error), INVALID, "4096");
    OK(fastk1_frost_deal(SECRET, 2, 3, &stored, &shares, &error));
    FAILS(fastk1_frost_group_parse(stored.data, stored.len - 1, &group, &error), INVALID, "length");
    OK(fastk1_frost_group_parse(BYTES(stored), &group, &error));
    OK(fastk1_frost_group_public_key(group, key, &error));
    SAME(ARRAY(key), PUBLIC);
#define SHARE(i) shares.data + 79 * signers[i], 79
#define SESSION ARRAY(signers), ARRAY(public_nonces), MESSAGE
#define SIGN(i) fastk1_frost_nonce_sign(nonces[i], group, SHARE(i), SESSION, partials + 32 * i, &error)
    for (int i = 0; i < 2; i++) {
        OK(fastk1_frost_group_verify_share(group, SHARE(i), &participant, &error));
        CHECK(participant == signers[i]);
        OK(fastk1_frost_nonce_new(SHARE(i), nonces + i, public_nonces + 66 * i, &error));
    }
    if (fork() == 0) {
        FAILS(SIGN(0), STATE, "another process");
        _exit(0);
    }
    CHECK(wait(&child) > 0 && child == 0);
    for (int i = 0; i < 2; i++) {
        OK(SIGN(i));
        FAILS(SIGN(i), STATE, "used up");
        fastk1_frost_nonce_free(nonces[i]);
        OK(fastk1_frost_group_verify_partial(group, SESSION, signers[i], partials + 32 * i, 32, &error));
    }
    OK(fastk1_frost_group_aggregate(group, SESSION, ARRAY(partials), signature, &error));
    OK(fastk1_frost_verify(PUBLIC, MESSAGE, ARRAY(signature), &error));
    FAILS(fastk1_frost_verify(PUBLIC, NONE, ARRAY(signature), &error), VERIFY, "signature");
    partials[31] ^= 1;
    FAILS(fastk1_frost_group_verify_partial(group, SESSION, 2, partials, 32, &error), VERIFY, "participant 2");
    FAILS(fastk1_frost_group_aggregate(group, SESSION, ARRAY(partials), signature, &error), VERIFY, "participant 2");
    DROP(stored);
    DROP(shares);

    /* Another dealing of the same key has other shares. */
    OK(fastk1_frost_deal(SECRET, 2, 3, &stored, &shares, &error));
    FAILS(fastk1_frost_group_verify_share(group, SHARE(0), &participant, &error), VERIFY, "share");
    DROP(stored);
    DROP(shares);
    fastk1_frost_group_free(group);
}

static void an_adapted_signature_gives_the_secret_away(void) {
    uint8_t point[33], ecdsa[162], schnorr[65], signature[64], extracted[2][32];
    OK(fastk1_public_key_create(KNOWN("entropy"), point, &error));

    OK(fastk1_ecdsa_adaptor_sign(SECRET, KNOWN("digest"), ARRAY(point), ecdsa, &error));
    OK(fastk1_ecdsa_adaptor_verify(PUBLIC, KNOWN("digest"), ARRAY(point), ARRAY(ecdsa), &error));
    FAILS(fastk1_ecdsa_adaptor_verify(PUBLIC, KNOWN("digest"), PUBLIC, ARRAY(ecdsa), &error), VERIFY, "this point");
    OK(fastk1_ecdsa_adaptor_adapt(ARRAY(ecdsa), KNOWN("entropy"), signature, &error));
    OK(fastk1_ecdsa_verify(PUBLIC, KNOWN("digest"), ARRAY(signature), &error));
    OK(fastk1_ecdsa_adaptor_extract(ARRAY(ecdsa), ARRAY(signature), ARRAY(point), extracted[0], &error));
    SAME(ARRAY(extracted[0]), KNOWN("entropy"));

    OK(fastk1_schnorr_adaptor_sign(SECRET, MESSAGE, ARRAY(point), schnorr, &error));
    OK(fastk1_schnorr_adaptor_verify(KNOWN("x_only_key"), MESSAGE, ARRAY(point), ARRAY(schnorr), &error));
    FAILS(fastk1_schnorr_adaptor_verify(KNOWN("x_only_key"), MESSAGE, PUBLIC, ARRAY(schnorr), &error), VERIFY,
          "not match");
    OK(fastk1_schnorr_adaptor_adapt(ARRAY(schnorr), KNOWN("entropy"), signature, &error));
    OK(fastk1_schnorr_verify(KNOWN("x_only_key"), MESSAGE, ARRAY(signature), &error));
    OK(fastk1_schnorr_adaptor_extract(ARRAY(schnorr), ARRAY(signature), ARRAY(point), extracted[1], &error));
    SAME(ARRAY(extracted[1]), KNOWN("entropy"));
}

static void only_the_key_decrypts(void) {
    fastk1_buffer first, second, message;
    OK(fastk1_ecies_encrypt(PUBLIC, MESSAGE, &first, &error));
    OK(fastk1_ecies_encrypt(PUBLIC, MESSAGE, &second, &error));
    CHECK(first.len == 97 + known("message").len && !same(BYTES(first), BYTES(second)));
    OK(fastk1_ecies_decrypt(SECRET, BYTES(first), &message, &error));
    TAKE(message, MESSAGE);
    FAILS(fastk1_ecies_decrypt(KNOWN("entropy"), BYTES(first), &message, &error), VERIFY, "another key");
    FAILS(fastk1_ecies_decrypt(SECRET, first.data, 96, &message, &error), INVALID, "96");
    DROP(first);
    DROP(second);
}

void test_protocols(void) {
    a_transport_carries_packets_until_one_is_changed();
    two_of_three_sign_and_a_nonce_signs_once();
    an_adapted_signature_gives_the_secret_away();
    only_the_key_decrypts();
}
