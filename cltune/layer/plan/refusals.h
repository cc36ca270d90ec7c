/* Says why a step was not applied. */
#ifndef CLTUNE_PLAN_REFUSALS_H
#define CLTUNE_PLAN_REFUSALS_H

#include <stdint.h>

#include "driver/opencl.h"
#include "plan/states.h"
#include "plan/steps.h"

void refuse_step(LaunchState *state, const char *fact, int64_t found);
void announce_lost_wrapper(const Step *step, cl_int refusal);

#endif
