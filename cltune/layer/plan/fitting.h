/* Fits a group to a launch's shape. It must agree with `fitted` in cltune/model/configuration.py. */
#ifndef CLTUNE_PLAN_FITTING_H
#define CLTUNE_PLAN_FITTING_H

#include <stddef.h>

#include "driver/launch.h"
#include "plan/steps.h"

size_t largest_divisor(size_t size, size_t most);

/* Gives a step like this one with a local size for this launch, or NULL if there is no memory. It is never freed. */
Step *fitted_step(const Step *step, const Launch *launch);

#endif
