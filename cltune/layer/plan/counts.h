/* Counts what became of each id's enqueues. There are no tallies unless it was started. */
#ifndef CLTUNE_PLAN_COUNTS_H
#define CLTUNE_PLAN_COUNTS_H

#include <stdbool.h>

#include "plan/states.h"
#include "spool/spool.h"

/* The enqueues of one id that the file does not have yet. Tallies are never freed. */
typedef struct Tally {
    struct Tally *older;
    Counter unwritten[OUTCOMES];
    char id[];
} Tally;

void start_counting(const char *name);
Tally *tally_for(const char *id);
void count_outcome(const LaunchState *state, bool was_step_left_out);

#endif
