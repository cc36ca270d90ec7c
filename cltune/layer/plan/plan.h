/* Reads the plan that Python compiles from a table. The layer itself decides nothing about a launch. */
#ifndef CLTUNE_PLAN_PLAN_H
#define CLTUNE_PLAN_PLAN_H

#include <stdbool.h>

typedef struct {
    bool records, times, alternates;
} Switches;

/* Gives NULL, or else what is wrong with the plan. Nothing is taken from it then. */
const char *read_plan(const char *path, const char *table_path, Switches *switches);
bool is_selected(const char *kernel);
bool is_kept(const char *id);

#endif
