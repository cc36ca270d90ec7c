/* Compares facts with guards. */
#ifndef CLTUNE_PLAN_GUARDS_H
#define CLTUNE_PLAN_GUARDS_H

#include <stdbool.h>
#include <stdint.h>

#include "driver/launch.h"
#include "plan/states.h"
#include "plan/steps.h"

const Guard *failed_guard(const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found);
bool lacks_wrapper(const Step *step, const Launch *launch, const LaunchKey *key);
bool passes_guards(const Step *step, const Launch *launch, LaunchState *state);

#endif
