/* Pays a silent-payment address, finds the payment, and signs for it. */

#include <fastk1.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fastk1_error error;

static void check(int32_t status) {
    if (status != FASTK1_OK) {
        fprintf(stderr, "%s: %s\n", fastk1_status_text(status), error.message);
        exit(1);
    }
}

/* Writes a transaction with one P2WPKH input and one Taproot output. Nothing reads its signature here, so that is
 * one byte. */
static size_t write_transaction(uint8_t *out, const uint8_t outpoint[36], const uint8_t input_key[33],
                                const uint8_t output_key[32]) {
    const struct { const void *bytes; size_t length; } parts[] = {
        {"\2\0\0\0" "\0\1" "\1", 7}, {outpoint, 36}, {"\0" "\xff\xff\xff\xff", 5},
        {"\1" "\x10\x27\0\0\0\0\0\0" "\x22\x51\x20", 12}, {output_key, 32},
        {"\2" "\1\x30" "\x21", 4}, {input_key, 33}, {"\0\0\0\0", 4},
    };
    size_t length = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        memcpy(out + length, parts[i].bytes, parts[i].length);
        length += parts[i].length;
    }
    return length;
}

int main(void) {
    /* The recipient publishes one address. */
    uint8_t scan_key[32], spend_key[32], spend_public_key[33];
    fastk1_scanner *scanner;
    fastk1_buffer address;
    check(fastk1_secret_key_generate(scan_key, &error));
    check(fastk1_secret_key_generate(spend_key, &error));
    check(fastk1_public_key_create(spend_key, 32, spend_public_key, &error));
    check(fastk1_scanner_new(scan_key, 32, spend_public_key, 33, NULL, 0, &scanner, &error));
    check(fastk1_scanner_address(scanner, "BTC", 3, &address, &error));
    printf("paying %s\n", (const char *)address.data);

    /* The payer spends one coin. */
    uint8_t coin_key[32], coin_public_key[33], outpoint[36] = {1}, transaction[256];
    uint32_t kind = FASTK1_INPUT_COMPRESSED;
    fastk1_buffer coin_address, coin_script, paid_key;
    check(fastk1_secret_key_generate(coin_key, &error));
    check(fastk1_public_key_create(coin_key, 32, coin_public_key, &error));
    check(fastk1_address_from_key("BTC", 3, "p2wpkh", 6, coin_public_key, 33, &coin_address, &error));
    check(fastk1_address_to_script("BTC", 3, (const char *)coin_address.data, coin_address.len, &coin_script, &error));
    check(fastk1_silent_payment_send("BTC", 3, (const char *)address.data, address.len, outpoint, 36, &kind, 1,
                                     coin_key, 32, &paid_key, &error));
    size_t length = write_transaction(transaction, outpoint, coin_public_key, paid_key.data);

    /* The recipient sees the transaction. A real scan takes hundreds of rows in each call. */
    uint32_t script_length = (uint32_t)coin_script.len;
    fastk1_buffer tweak, outputs;
    fastk1_payments *payments;
    check(fastk1_silent_payment_row(transaction, length, &script_length, 1, coin_script.data, coin_script.len,
                                    &tweak, &outputs, &error));
    uint32_t output_count = (uint32_t)(outputs.len / 32);
    check(fastk1_scanner_scan(scanner, tweak.data, tweak.len, &output_count, 1, outputs.data, outputs.len, &payments,
                              &error));

    uint64_t count, row;
    check(fastk1_payments_count(payments, &count, &error));
    for (uint64_t i = 0; i < count; i++) {
        uint8_t output_key[32], key[32], sighash[32] = {2}, signature[64];
        uint32_t output_index, label;
        bool has_label;
        check(fastk1_payments_get(payments, i, &row, &output_index, output_key, key, &has_label, &label, &error));
        check(fastk1_secret_key_add_tweak(spend_key, 32, key, 32, key, &error));
        check(fastk1_schnorr_sign(key, 32, sighash, 32, NULL, 0, signature, &error));
        check(fastk1_schnorr_verify(output_key, 32, sighash, 32, signature, 64, &error));
        printf("found Taproot output %u, and signed for it\n", (unsigned)output_index);
    }

    fastk1_buffer *buffers[] = {&address, &coin_address, &coin_script, &paid_key, &tweak, &outputs};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) fastk1_buffer_free(buffers[i]);
    fastk1_payments_free(payments);
    fastk1_scanner_free(scanner);
    return 0;
}
