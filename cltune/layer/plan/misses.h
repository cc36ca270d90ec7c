/* Warns when the table is of no use. While `is_awaiting_match`, every enqueue is a miss. */
#ifndef CLTUNE_PLAN_MISSES_H
#define CLTUNE_PLAN_MISSES_H

#include <stdatomic.h>
#include <stdbool.h>

#include "objects/programs.h"

extern atomic_bool is_awaiting_match;

void watch_for_misses(const char *table);
void note_first_launch(const char *id, const KernelIdentity *identity, bool is_in_plan);
void note_miss(void);

#endif
