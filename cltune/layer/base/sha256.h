/* SHA-256, in lower-case hex. */
#ifndef CLTUNE_BASE_SHA256_H
#define CLTUNE_BASE_SHA256_H

#include <stddef.h>

#include "base/text.h"

typedef struct {
    char hex[65];
} Digest;

Digest sha256(const void *bytes, size_t size);

/* A checked file starts with a line that holds the digest of the rest. The result is that rest, or NULL if it is
 * damaged. */
char *checked_contents(const Text *file, size_t *size);

#endif
