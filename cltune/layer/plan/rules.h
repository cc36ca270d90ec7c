/* Chooses the step of a launch that has no row. */
#ifndef CLTUNE_PLAN_RULES_H
#define CLTUNE_PLAN_RULES_H

#include <stdbool.h>
#include <stdint.h>

#include "driver/devices.h"
#include "driver/launch.h"
#include "plan/states.h"
#include "plan/steps.h"

/* `index` is the step's place among those of its family. */
typedef struct {
    Step *step;
    LineKind kind;
    int index;
    bool has_family;
} Choice;

Choice choose_rule(const Launch *launch, const LaunchKey *key, const DeviceInfo *device, const Scope *call);
void spool_choice(const Choice *choice, uint64_t slot);

#endif
