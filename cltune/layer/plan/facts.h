/* Measures the facts that guards name. */
#ifndef CLTUNE_PLAN_FACTS_H
#define CLTUNE_PLAN_FACTS_H

#include <stdbool.h>
#include <stdint.h>

#include "driver/launch.h"
#include "driver/opencl.h"
#include "plan/states.h"
#include "plan/steps.h"

bool measure(const char *fact, const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found);
bool is_fact_of_kernel(const char *fact); /* Under a wrapper, such a fact is measured on the wrapper's kernel. */
bool is_number_fact(const char *fact, uint64_t *index);
bool is_within_limits(const Launch *launch, cl_device_id device);
bool is_timed(const Launch *launch);

#endif
