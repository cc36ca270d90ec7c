/* Reads the named fields of a step. spool/plan_file.py writes them. */
#ifndef CLTUNE_PLAN_STEP_FIELDS_H
#define CLTUNE_PLAN_STEP_FIELDS_H

#include "plan/steps.h"

/* Takes a line of the plan, less its first word. The result is never freed, and is NULL if the line is wrong. */
Step *parse_step(LineKind kind, const char *line);

#endif
