/* Bitcoin Core's script interpreter over every input of a block: one build on the drop-in, and the stock one.
 *
 * Arguments: those two builds; the drop-in's shared library; the block; and the outputs that it spends, in order,
 * each as a value of 8 bytes, a length of 4, and a script. */

#define _GNU_SOURCE
#include "turns.h"
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_INPUTS = 25000 };

/* The interpreter's `UTXO`. */
static struct spent { const unsigned char *script; uint32_t length; int64_t value; } spent[MOST_INPUTS];

static struct input { unsigned char *tx; size_t length, first, count; } inputs[MOST_INPUTS];

static bool (*interpreters[2])(const unsigned char *, size_t, const struct spent *, size_t, size_t);

static unsigned char *at, *end;

static void open_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && (at = malloc(1 << 23)));
    end = at + fread(at, 1, 1 << 23, file);
    REQUIRE(feof(file) && fclose(file) == 0);
}

static unsigned char *take(size_t count) {
    REQUIRE(count <= (size_t)(end - at));
    return (at += count) - count;
}

static uint64_t integer(size_t length) {
    const unsigned char *bytes = take(length);
    uint64_t value = 0;
    while (length--) value = value << 8 | bytes[length];
    return value;
}

static uint64_t compact_size(void) {
    uint64_t first = integer(1);
    return first < 253 ? first : integer(2 << (first - 253));
}

/* Passes over a transaction, and returns the number of its inputs. */
static size_t skip_transaction(void) {
    take(4);
    size_t count = compact_size();
    bool has_witnesses = count == 0;
    if (has_witnesses) take(1), count = compact_size();
    for (size_t i = 0; i < count; i++) take(36), take(compact_size() + 4);
    for (size_t outputs = compact_size(); outputs; outputs--) take(8), take(compact_size());
    for (size_t i = 0; has_witnesses && i < count; i++) {
        for (size_t items = compact_size(); items; items--) take(compact_size());
    }
    take(4);
    return count;
}

/* Returns the number of inputs after the coinbase. */
static size_t read_block(const char *block, const char *outputs) {
    size_t total = 0;
    open_file(block);
    take(80);
    size_t transactions = compact_size();
    for (skip_transaction(); --transactions;) {
        struct input input = {.tx = at, .first = total};
        input.count = skip_transaction();
        input.length = at - input.tx;
        REQUIRE(total + input.count <= MOST_INPUTS);
        while (total < input.first + input.count) inputs[total++] = input;
    }
    REQUIRE(at == end);
    open_file(outputs);
    for (size_t i = 0; i < total; i++) {
        spent[i].value = integer(8);
        spent[i].length = integer(4);
        spent[i].script = take(spent[i].length);
    }
    REQUIRE(at == end);
    return total;
}

static bool is_valid(int side, size_t i) {
    const struct input *input = &inputs[i];
    return interpreters[side](input->tx, input->length, &spent[input->first], input->count, i - input->first);
}

static void verify(int side, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) REQUIRE(is_valid(side, i));
}

/* The inputs of small transactions, where parsing the transaction for each input does not hide the curve. */
static size_t small[MOST_INPUTS];

static void verify_small(int side, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) REQUIRE(is_valid(side, small[i]));
}

int main(int argc, char **argv) {
    REQUIRE(argc == 6);
    void *builds[2];
    for (int side = 0; side < 2; side++) {
        REQUIRE(builds[side] = dlopen(argv[1 + side], RTLD_NOW | RTLD_LOCAL));
        REQUIRE(interpreters[side] = dlsym(builds[side], "verify_input"));
    }
    Dl_info found;
    REQUIRE(dladdr(dlsym(builds[OURS], "secp256k1_ecdsa_verify"), &found));
    REQUIRE(strcmp(found.dli_fname, argv[3]) == 0);
    REQUIRE(dlsym(builds[THEIRS], "secp256k1_ecdsa_verify") == NULL);

    size_t total = read_block(argv[4], argv[5]), refused = 0;
    for (int side = 0; side < 2; side++) verify(side, 0, total);

    /* Every signature covers the lock time, so only an input without one survives a change to it. */
    for (size_t i = 0; i < total; i++) {
        unsigned char *lock_time = &inputs[i].tx[inputs[i].length - 4];
        *lock_time ^= 1;
        bool valid = is_valid(OURS, i);
        REQUIRE(valid == is_valid(THEIRS, i));
        *lock_time ^= 1;
        refused += !valid;
    }
    REQUIRE(refused > total / 2);
    printf("\nBoth builds accept all %zu inputs, and refuse the same %zu once altered.\n", total, refused);
    printf("The first takes its curve from %s.\n", found.dli_fname);

    size_t small_count = 0;
    for (size_t i = 0; i < total; i++) {
        if (inputs[i].length < 1000) small[small_count++] = i;
    }
    printf("%zu inputs are in small transactions, of under 1,000 bytes.\n", small_count);

    print_heading();
    print_row("script_input", verify, total, 32);
    print_row("script_small", verify_small, small_count, 32);
    return 0;
}
