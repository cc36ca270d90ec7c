/* The arguments that were compiled into a specialised wrapper, which is right only for calls that pass these values. */
#ifndef CLTUNE_PLAN_CONSTANTS_H
#define CLTUNE_PLAN_CONSTANTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "objects/arguments.h"

typedef struct {
    uint64_t index, size, bits;
} Constant;

typedef struct {
    size_t count;
    Constant *items;
} Constants;

/* Takes INDEX:SIZE:BITS for each, with commas between, and cuts the text up. The result is never freed. */
bool parse_constants(char *text, Constants *constants);

/* Gives its size, or 0 if it is no number. A `__local` argument counts as its number of bytes. */
size_t read_number(const Argument *argument, uint64_t *bits);

/* The caller holds the lock. */
bool are_passed(const Constants *constants, const Arguments *arguments);

#endif
