/* A call's pattern says which of its pointers share memory. docs/formats.md specifies it. */
#ifndef CLTUNE_OBJECTS_PATTERNS_H
#define CLTUNE_OBJECTS_PATTERNS_H

#include "objects/arguments.h"

/* Equal patterns are one string, which is never freed. The caller holds the lock. */
const char *pattern_of(Arguments *arguments);

#endif
