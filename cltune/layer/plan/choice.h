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

Choice choose_row(const char *id, const Launch *launch, const LaunchKey *key, const Scope *call);
Choice choose_rule(const Launch *launch, const LaunchKey *key, const char *target, const Scope *call);
void spool_choice(const Choice *choice, uint64_t slot);

#endif
