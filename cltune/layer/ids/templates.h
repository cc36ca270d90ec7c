/* Programs that differ only in some numbers share a template. A count of 0 means that the program has none. */
#ifndef CLTUNE_IDS_TEMPLATES_H
#define CLTUNE_IDS_TEMPLATES_H

#include <stddef.h>
#include <stdint.h>

#include "base/sha256.h"
#include "base/text.h"

enum { MAX_NUMBERS = 256 };
typedef struct {
    Digest digest;
    size_t count;
    uint64_t numbers[MAX_NUMBERS];
} Template;

void make_template(const Text *items, Template *template);

#endif
