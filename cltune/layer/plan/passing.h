/* Gives a wrapper's kernel the arguments that the program's has. The result is 0, or a refusal. */
#ifndef CLTUNE_PLAN_PASSING_H
#define CLTUNE_PLAN_PASSING_H

#include "driver/opencl.h"
#include "plan/steps.h"
#include "plan/wrappers.h"

cl_int pass_arguments(Instance *instance, cl_kernel own, const Range *range, const Step *step);

#endif
