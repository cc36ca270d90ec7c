/* A text's bytes grow as needed, and a NUL always follows them. Running out of memory sets `failed`, so callers check
 * once, at the end. */
#ifndef CLTUNE_BASE_TEXT_H
#define CLTUNE_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *bytes;
    size_t size, room;
    bool failed;
} Text;

void text_add(Text *text, const void *bytes, size_t size);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_hex(Text *text, const void *bytes, size_t size);
void text_sizes(Text *text, const size_t *sizes, unsigned count, const char *separator);
bool text_read(Text *text, const char *path);
const char *text_string(const Text *text);
void text_free(Text *text);
bool parse_number(const char *field, uint64_t *number);

#endif
