/* Adds tallies to the file of counts. */
#ifndef CLTUNE_PLAN_COUNTS_FILE_H
#define CLTUNE_PLAN_COUNTS_FILE_H

#include "plan/counts.h"

/* Gives NULL, or else why the file is as it was. The tallies then keep their counts. */
const char *add_to_counts_file(const char *path, Tally *newest);

#endif
