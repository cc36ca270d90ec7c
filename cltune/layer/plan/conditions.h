/* Conditions on a call's by-value arguments. They must agree with cltune/model/arguments.py. */
#ifndef CLTUNE_PLAN_CONDITIONS_H
#define CLTUNE_PLAN_CONDITIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "objects/arguments.h"

typedef struct Conditions Conditions;

/* Takes a list with commas. Equal lists give one result, which is never freed. It is NULL if the list is wrong. */
const Conditions *parse_conditions(const char *list);

/* The caller holds the lock. */
bool all_hold(const Conditions *conditions, const Arguments *arguments);

/* By choice: a launch has few steps, and those of one rule mostly have the same conditions. */
enum { MOST_TESTS = 12 };

/* The conditions that were tested to choose a step. A call with the same outcomes gets the same step. */
typedef struct {
    unsigned count;
    const Conditions *tested[MOST_TESTS];
    bool held[MOST_TESTS];
} Tests;

/* Says whether the conditions hold for this kernel's arguments, and notes that. NULL stands for no condition. */
bool test(Tests *tests, const Conditions *conditions, cl_kernel kernel);

/* The caller holds the lock. */
bool has_same_outcomes(const Tests *tests, const Arguments *arguments);

#endif
