/* Chooses a launch's step: that of a row, or else that of a rule. */
#ifndef CLTUNE_PLAN_CHOICE_H
#define CLTUNE_PLAN_CHOICE_H

#include <stdbool.h>
#include <stdint.h>

#include "driver/launch.h"
#include "plan/states.h"
#include "plan/steps.h"

/* `index` is the step's place among those of its name. */
typedef struct {
    Step *step;
    LineKind kind;
    int index;
    bool has_family;
} Choice;

/* Sets the state's rows to those that the plan has for this id. */
void find_rows(LaunchState *state, const char *id);

/* Each takes the first step that suits the call, or with `after` the first that follows that one. */
Choice choose_row(LaunchState *state, const Launch *launch, const Step *after);
Choice choose_rule(LaunchState *state, const Launch *launch, const Step *after);

void take_step(LaunchState *state, Step *step, const Launch *launch);

/* For a wrapper that the driver has refused. It says whether a row's fallback has taken its place. */
bool take_fallback(LaunchState *state, const Step *refused, const Launch *launch);
void take_next_rule(LaunchState *state, const Step *refused, const Launch *launch);

void spool_choice(const Choice *choice, uint64_t slot);

#endif
