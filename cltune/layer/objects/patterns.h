/* A call's pattern says which of its pointers share memory, and which of its numbers are 1. docs/formats.md specifies
 * it. */
#ifndef CLTUNE_OBJECTS_PATTERNS_H
#define CLTUNE_OBJECTS_PATTERNS_H

#include <stdbool.h>

#include "objects/arguments.h"

/* Equal patterns are one string, which is never freed. The caller holds the lock. */
const char *pattern_of(Arguments *arguments);

/* A question mark in `wanted` stands for any number. */
bool pattern_matches(const char *wanted, const char *pattern);

#endif
