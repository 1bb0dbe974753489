/* Mnemonics, extended keys, addresses and silent payments. */

#include "harness.h"
#include <stdio.h>

#define BTC TEXT("BTC")
#define SEGWIT TEXT("p2wpkh")

static void mnemonics_are_made_and_checked(void) {
    uint8_t seed[64];
    fastk1_buffer words, entropy;
    OK(fastk1_mnemonic_from_entropy(TEXT("english"), (uint8_t[16]){0}, 16, &words, &error));
    TAKE_TEXT(words, known_text("mnemonic"));
    OK(fastk1_mnemonic_generate(TEXT("simplified_chinese"), 24, &words, &error));
    OK(fastk1_mnemonic_to_entropy(STRING(words), words.len, &entropy, &error));
    CHECK(entropy.len == 32 && !same(BYTES(entropy), (uint8_t[32]){0}, 32));
    DROP(words);
    DROP(entropy);
    FAILS(fastk1_mnemonic_generate(TEXT("latin"), 12, &words, &error), ARGUMENT, "language: it must be one of");
    FAILS(fastk1_mnemonic_generate(TEXT("english"), 13, &words, &error), INVALID, "13");
    FAILS(fastk1_mnemonic_to_seed(known_text("mnemonic"), strlen(known_text("mnemonic")) - 2, NONE, seed, &error),
          INVALID, "word 12");
}

static void a_range_of_children_ends_in_the_known_address(fastk1_xpub *account) {
    char descriptor[200];
    fastk1_xpub *branch, *parsed;
    fastk1_buffer text, kind, keys, addresses;
    OK(fastk1_xpub_encode(account, BTC, SEGWIT, &text, &error));
    CHECK(!strncmp(STRING(text), "zpub", 4));
    OK(fastk1_xpub_parse(BTC, STRING(text), text.len, &parsed, &kind, &error));
    TAKE_TEXT(kind, "p2wpkh");
    DROP(text);
    FAILS(fastk1_xpub_derive(parsed, TEXT("0'"), &branch, &error), INVALID, "hardened");
    OK(fastk1_xpub_derive(parsed, TEXT("0"), &branch, &error));
    OK(fastk1_xpub_children(branch, 3, 5, &keys, &error));
    OK(fastk1_address_from_key_batch(BTC, SEGWIT, BYTES(keys), &addresses, &error));
    CHECK(keys.len == 5 * 33 && !strcmp(strrchr(STRING(addresses), '\n') + 1, known_text("address")));
    DROP(keys);
    FAILS(fastk1_xpub_children(branch, 0, 1000001, &keys, &error), ARGUMENT, "over the limit");
    FAILS(fastk1_xpub_children(branch, UINT32_MAX, 2, &keys, &error), ARGUMENT, "2^31");

    OK(fastk1_xpub_encode(account, BTC, NONE, &text, &error));
    snprintf(descriptor, sizeof descriptor, "wpkh(%s/0/*)", STRING(text));
    DROP(text);
    OK(fastk1_descriptor_addresses(BTC, TEXT(descriptor), 3, 5, &text, &error));
    TAKE_TEXT(text, STRING(addresses));
    DROP(addresses);
    fastk1_xpub_free(branch);
    fastk1_xpub_free(parsed);
}

static void derivation_gives_the_known_address(void) {
    uint8_t seed[64], secret[32], key[33], other[33], fingerprint[4];
    fastk1_xpriv *master, *account, *leaf;
    fastk1_xpub *xpub;
    fastk1_buffer text, kind;
    OK(fastk1_mnemonic_to_seed(TEXT(known_text("mnemonic")), TEXT(known_text("passphrase")), seed, &error));
    OK(fastk1_xpriv_from_seed(ARRAY(seed), &master, &error));
    OK(fastk1_xpriv_encode(master, BTC, NONE, &text, &error));
    fastk1_xpriv_free(master);
    FAILS(fastk1_xpriv_parse(TEXT("TESTNET"), STRING(text), text.len, &master, &kind, &error), INVALID, "version");
    OK(fastk1_xpriv_parse(TEXT("btc"), STRING(text), text.len, &master, &kind, &error));
    TAKE_TEXT(kind, "");
    DROP(text);

    OK(fastk1_xpriv_derive(master, TEXT(known_text("path")), &leaf, &error));
    OK(fastk1_xpriv_secret_key(leaf, secret, &error));
    OK(fastk1_public_key_create(ARRAY(secret), other, &error));
    OK(fastk1_xpriv_to_xpub(leaf, &xpub, &error));
    OK(fastk1_xpub_public_key(xpub, key, &error));
    SAME(ARRAY(key), ARRAY(other));
    OK(fastk1_address_from_key(BTC, SEGWIT, ARRAY(key), &text, &error));
    TAKE_TEXT(text, known_text("address"));
    /* The fingerprint and the script both start with the key's HASH160. */
    OK(fastk1_xpub_fingerprint(xpub, fingerprint, &error));
    OK(fastk1_address_to_script(BTC, TEXT(known_text("address")), &text, &error));
    SAME(ARRAY(fingerprint), text.data + 2, 4);
    DROP(text);
    fastk1_xpub_free(xpub);

    OK(fastk1_xpriv_derive(master, TEXT("m/84h/0h/0h"), &account, &error));
    fastk1_xpriv *unrelated;
    FAILS(fastk1_xpriv_derive(account, TEXT("m/84h/0h/0h/0/0"), &unrelated, &error), INVALID, "already at depth 3");
    OK(fastk1_xpriv_to_xpub(account, &xpub, &error));
    a_range_of_children_ends_in_the_known_address(xpub);
    fastk1_xpub_free(xpub);
    fastk1_xpriv_free(account);
    fastk1_xpriv_free(leaf);
    fastk1_xpriv_free(master);
}

static void addresses_and_wif_belong_to_their_coins(void) {
    uint8_t secret[32], full[65];
    bool is_compressed = false;
    fastk1_buffer text, other;
    OK(fastk1_wif_encode(TEXT("LTC"), KNOWN("secret_key"), &text, &error));
    FAILS(fastk1_wif_parse(BTC, STRING(text), text.len, secret, &is_compressed, &error), INVALID, "another network");
    OK(fastk1_wif_parse(TEXT("LTC"), STRING(text), text.len, secret, &is_compressed, &error));
    CHECK(is_compressed && same(ARRAY(secret), KNOWN("secret_key")));
    DROP(text);

    OK(fastk1_address_from_script(BTC, KNOWN("spent_script"), &text, &error));
    OK(fastk1_address_from_key(BTC, SEGWIT, KNOWN("public_key"), &other, &error));
    TAKE_TEXT(other, STRING(text));
    OK(fastk1_address_check(BTC, STRING(text), text.len, &error));
    FAILS(fastk1_address_check(BTC, STRING(text), text.len - 1, &error), INVALID, "checksum");
    DROP(text);
    FAILS(fastk1_address_from_key(TEXT("DOGE"), SEGWIT, KNOWN("public_key"), &text, &error), INVALID, "p2wpkh");
    FAILS(fastk1_address_from_key(TEXT("XYZ"), SEGWIT, KNOWN("public_key"), &text, &error), ARGUMENT, "coin: ");

    OK(fastk1_public_key_decompress(KNOWN("public_key"), full, &error));
    FAILS(fastk1_address_from_key(BTC, SEGWIT, ARRAY(full), &text, &error), INVALID, "p2wpkh");
    OK(fastk1_address_from_key(BTC, TEXT("p2pkh"), ARRAY(full), &text, &error));
    OK(fastk1_address_from_key(BTC, TEXT("p2pkh"), KNOWN("public_key"), &other, &error));
    CHECK(!same(BYTES(text), BYTES(other)));
    DROP(text);
    DROP(other);
    OK(fastk1_address_from_key(TEXT("ETH"), TEXT("eip55"), ARRAY(full), &text, &error));
    FAILS(fastk1_address_to_script(TEXT("ETH"), STRING(text), text.len, &other, &error), INVALID, "accounts");
    FAILS(fastk1_address_to_script(TEXT("ZEN"), TEXT("zngWJRgpBa45KUeRuCmdMsqti4ohhe9sVwC"), &other, &error), INVALID,
          "name a block");
    DROP(text);
}

static void a_message_is_signed_by_each_scheme(void) {
    const char *cases[][2] = {{"BTC", "p2pkh"}, {"BTC", "p2tr"}, {"ETH", "eip55"}};
    for (size_t i = 0; i < 3; i++) {
        const char *coin = cases[i][0];
        fastk1_buffer at, signature;
        OK(fastk1_address_from_key(TEXT(coin), TEXT(cases[i][1]), KNOWN("public_key"), &at, &error));
        FAILS(fastk1_message_sign(TEXT(coin), TEXT(STRING(at)), KNOWN("digest"), NONE, &signature, &error),
              INVALID, "key");
        OK(fastk1_message_sign(TEXT(coin), TEXT(STRING(at)), KNOWN("secret_key"), LITERAL("hi"), &signature, &error));
        OK(fastk1_message_verify(TEXT(coin), TEXT(STRING(at)), LITERAL("hi"), TEXT(STRING(signature)), &error));
        FAILS(fastk1_message_verify(TEXT(coin), TEXT(STRING(at)), NONE, TEXT(STRING(signature)), &error), VERIFY,
              "not match");
        DROP(at);
        DROP(signature);
    }
}

static void a_sender_and_a_transaction_give_the_known_row(void) {
    const char *to = known_text("labelled_address");
    uint32_t kinds[] = {FASTK1_INPUT_COMPRESSED, FASTK1_INPUT_INELIGIBLE}, lengths[] = {22};
    uint8_t outpoints[72], secrets[64] = {0};
    fastk1_buffer tweak, keys;
    memset(outpoints, 0xff, 72);
    memcpy(outpoints, known("outpoint").data, 36);
    memcpy(secrets, known("secret_key").data, 32);
#define SEND(coin, to) fastk1_silent_payment_send(TEXT(coin), TEXT(to), ARRAY(outpoints), ARRAY(kinds), \
      ARRAY(secrets), &keys, &error)
    OK(SEND("BTC", to));
    TAKE(keys, known("outputs").data + 64, 32);
    FAILS(SEND("SIGNET", to), INVALID, "recipients, item 0: the address is for another network");
    FAILS(SEND("BTC", " "), ARGUMENT, "there are none");
    /* This key's y is odd, so a Taproot input stands for its negation. */
    kinds[0] = FASTK1_INPUT_TAPROOT;
    OK(SEND("BTC", to));
    fastk1_buffer from_taproot = keys;
    kinds[0] = FASTK1_INPUT_COMPRESSED;
    OK(fastk1_secret_key_negate(secrets, 32, secrets, &error));
    OK(SEND("BTC", to));
    TAKE(keys, BYTES(from_taproot));
    DROP(from_taproot);
    kinds[1] = 0;
    FAILS(SEND("BTC", to), ARGUMENT, "inputs, item 1");

    OK(fastk1_silent_payment_row(KNOWN("transaction"), ARRAY(lengths), KNOWN("spent_script"), &tweak, &keys, &error));
    TAKE(tweak, known("tweaks").data + 33, 33);
    TAKE(keys, known("outputs").data + 32, 64);
    FAILS(fastk1_silent_payment_row(KNOWN("stripped_transaction"), ARRAY(lengths), KNOWN("spent_script"), &tweak,
          &keys, &error),
          INVALID, "no witness");
    FAILS(fastk1_silent_payment_row(KNOWN("transaction"), NONE, NONE, &tweak, &keys, &error), ARGUMENT, "inputs has 1");
    lengths[0] = 1;
    OK(fastk1_silent_payment_row(KNOWN("transaction"), ARRAY(lengths), LITERAL("\x51"), &tweak, &keys, &error));
    TAKE(tweak, NONE);
    TAKE(keys, NONE);
}

static void a_scan_finds_the_known_payment(void) {
    uint32_t labels[] = {5}, counts[] = {1, 2}, output_index, label;
    uint64_t count, row;
    uint8_t key[32], tweak[32], prefixes[24];
    bool has_label;
    fastk1_scanner *scanner;
    fastk1_payments *payments;
    fastk1_buffer out;
    OK(fastk1_scanner_new(KNOWN("scan_secret_key"), KNOWN("spend_public_key"), ARRAY(labels), &scanner, &error));
    OK(fastk1_scanner_labelled_address(scanner, BTC, 5, &out, &error));
    TAKE_TEXT(out, known_text("labelled_address"));
    FAILS(fastk1_scanner_labelled_address(scanner, BTC, 6, &out, &error), ARGUMENT, "would miss");
    OK(fastk1_scanner_address(scanner, TEXT("SIGNET"), &out, &error));
    CHECK(!strncmp(STRING(out), "tsp1", 4) && !strncmp(STRING(out) + 4, known_text("labelled_address") + 3, 50));
    DROP(out);

    OK(fastk1_scanner_scan(scanner, KNOWN("tweaks"), ARRAY(counts), KNOWN("outputs"), &payments, &error));
    OK(fastk1_payments_count(payments, &count, &error));
    OK(fastk1_payments_get(payments, 0, &row, &output_index, key, tweak, &has_label, &label, &error));
    CHECK(count == 1 && row == 1 && output_index == 1 && has_label && label == 5);
    SAME(ARRAY(key), known("outputs").data + 64, 32);
    SAME(ARRAY(tweak), KNOWN("payment_tweak"));
    FAILS(fastk1_payments_get(payments, 1, &row, &output_index, key, tweak, &has_label, &label, &error), ARGUMENT,
          "index");
    fastk1_payments_free(payments);

    for (int i = 0; i < 3; i++) memcpy(prefixes + 8 * i, known("outputs").data + 32 * i, 8);
    OK(fastk1_scanner_scan_prefixes(scanner, KNOWN("tweaks"), ARRAY(counts), ARRAY(prefixes), &out, &error));
    TAKE(out, LITERAL("\0\1"));
    /* Each tweak has three scripts: without a label, for change, and for label 5. */
    OK(fastk1_scanner_filter_scripts(scanner, KNOWN("tweaks"), &out, &error));
    int matches = 0;
    for (size_t i = 3 * 34; i < out.len; i += 34) matches += same(out.data + i + 2, 32, ARRAY(key));
    CHECK(out.len == 6 * 34 && matches == 1);
    DROP(out);
    counts[0] = UINT32_MAX;
    FAILS(fastk1_scanner_scan(scanner, KNOWN("tweaks"), ARRAY(counts), KNOWN("outputs"), &payments, &error), ARGUMENT,
          "outputs has 3 items");
    FAILS(fastk1_scanner_scan(scanner, (uint8_t[33]){0}, 33, (uint32_t[]){0}, 1, NONE, &payments, &error), INVALID,
          "tweaks, item 0");
    fastk1_scanner_free(scanner);
}

void test_wallets(void) {
    mnemonics_are_made_and_checked();
    derivation_gives_the_known_address();
    addresses_and_wif_belong_to_their_coins();
    a_message_is_signed_by_each_scheme();
    a_sender_and_a_transaction_give_the_known_row();
    a_scan_finds_the_known_payment();
}
