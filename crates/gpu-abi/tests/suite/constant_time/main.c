// Runs the named kernel on two items. Every buffer starts uninitialised, and only what is public gets a value. So
// Valgrind reports each branch and each address that depends on a secret.

static u32 *unknown(void) {
    void *(*volatile allocate)(size_t) = malloc;
    return allocate(1 << 16);
}

// The point with x = 1.
static void put_key(u32 *words) {
    memset(words, 0, 4 * COMPRESSED_WORDS);
    words[0] = 2;
    words[8] = swap_bytes(1);
}

int main(int count, char **arguments) {
    u32 *table = calloc(1 << 17, 1), *shared = calloc(64, 1), *input = unknown(), *tails = unknown();
    u32 spans[4] = {0, 96, 96, 96};
    const char *name = count == 2 ? arguments[1] : "";
    for (u32 i = 0; i < 2; i++) {
        if (strstr(name, "scan")) {
            put_key(input + i * COMPRESSED_WORDS);
            memset(tails, 0, 192);
            shared[8] = COMPRESSED_WORDS;
            shared[9] = 9;
        } else if (strstr(name, "ecdh")) {
            put_key(input + i * (8 + COMPRESSED_WORDS) + 8);
            shared[0] = COMPRESSED_WORDS;
        } else if (strstr(name, "packets")) {
            input[i * RECORD_WORDS + 15] = 5;
            input[i * RECORD_WORDS + 16] = 71;
        }
    }
#define RUN(kernel)                                                                \
    if (strcmp(name, #kernel) == 0) {                                              \
        kernel(table, shared, unknown(), input, spans, tails, unknown(), unknown(), 2, 1); \
        return 0;                                                                  \
    }
    RUN(scan_by_adding)
    RUN(scan_by_subtracting)
    RUN(public_keys)
    RUN(ecdh_sha256)
    RUN(encrypt_packets)
    RUN(decrypt_packets)
    return 1;
}
