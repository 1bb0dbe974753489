/* What the tests share. A failed check prints its place and ends the program. */

#ifndef HARNESS_H
#define HARNESS_H

#include <fastk1.h>
#include <string.h>

/* Each of these is an input's pointer and length. */
#define ARRAY(array) (array), sizeof(array) / sizeof *(array)
#define TEXT(text) (text), strlen(text)
#define LITERAL(text) (const uint8_t *)(text), sizeof(text) - 1
#define BYTES(buffer) (buffer).data, (buffer).len
#define KNOWN(name) BYTES(known(name))
#define NONE NULL, 0

#define STRING(buffer) ((const char *)(buffer).data)

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == FASTK1_OK)
/* The call must pass `&error`. */
#define FAILS(call, status, words) CHECK((call) == FASTK1_ERROR_##status && strstr(error.message, words))
#define SAME(...) CHECK(same(__VA_ARGS__))

extern _Thread_local fastk1_error error;

void check(bool holds, const char *condition, const char *file, int line);
bool same(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len);

/* A known answer, as text and as bytes. The bytes are on the heap, so that reading past them is caught. */
const char *known_text(const char *name);
fastk1_buffer known(const char *name);

/* Requires a buffer to hold this text, and frees it. */
#define TAKE_TEXT(buffer, text) (CHECK((buffer).len == strlen(text) && !strcmp(STRING(buffer), text)), DROP(buffer))
/* Requires a buffer to hold these bytes, and frees it. */
#define TAKE(buffer, ...) (SAME(BYTES(buffer), __VA_ARGS__), DROP(buffer))
#define DROP(buffer) fastk1_buffer_free(&(buffer))

void test_boundary(void);
void test_signatures(void);
void test_wallets(void);
void test_protocols(void);
void test_proofs(void);

#endif
