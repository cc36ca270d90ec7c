/* What counts.c and counts_file.c share. */
#ifndef CLTUNE_COUNTS_H
#define CLTUNE_COUNTS_H

#include "plan.h"

/* The enqueues of one id that the file does not have yet. Tallies are never freed. */
typedef struct Tally { struct Tally *older; Counter unwritten[OUTCOMES]; char id[]; } Tally;

/* Gives NULL, or else why the file is as it was. The tallies then keep their counts. */
const char *add_to_counts_file(const char *path, Tally *newest);

#endif
