/* Loads a program's wrappers while the driver builds the program itself, so that no enqueue waits for them. */
#ifndef CLTUNE_PLAN_PRELOADING_H
#define CLTUNE_PLAN_PRELOADING_H

/* Takes a line of the plan, less its first word: a program's digest, and the names of its wrappers. */
void add_preload(char *line);

#endif
