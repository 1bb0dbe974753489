/* Runs every test of libfastk1. Its one argument is the file of known answers. */

#include "harness.h"
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local fastk1_error error;

static atomic_int checks;
static struct {
    char name[32], text[512];
    fastk1_buffer bytes;
} answers[64];
static size_t answer_count;

void check(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nthe last error was: %s\n", file, line, condition, error.message);
        _Exit(1);
    }
    error.message[0] = 0;
    checks++;
}

bool same(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
    return a_len == b_len && (a_len == 0 || !memcmp(a, b, a_len));
}

static size_t find(const char *name) {
    for (size_t i = 0; i < answer_count; i++) {
        if (!strcmp(answers[i].name, name)) return i;
    }
    fprintf(stderr, "there is no known answer for %s\n", name);
    _Exit(1);
}

const char *known_text(const char *name) { return answers[find(name)].text; }

fastk1_buffer known(const char *name) { return answers[find(name)].bytes; }

static void read_answers(FILE *file) {
    char line[600];
    while (answer_count < 64 && fgets(line, sizeof line, file)) {
        char *text = answers[answer_count].text;
        if (sscanf(line, "%31[a-z_] = %511[^\n]", answers[answer_count].name, text) != 2) continue;
        fastk1_buffer bytes = {calloc(strlen(text) / 2, 1), strlen(text) / 2};
        for (size_t i = 0; i < bytes.len; i++) sscanf(text + 2 * i, "%2hhx", bytes.data + i);
        answers[answer_count++].bytes = bytes;
    }
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    CHECK(file != NULL);
    read_answers(file);
    fclose(file);

    test_boundary();
    test_signatures();
    test_wallets();
    test_protocols();
    test_proofs();
    printf("libfastk1 %s: all %d checks passed\n", fastk1_version(), checks);
    return 0;
}
