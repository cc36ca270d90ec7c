/* Passes a launch to the driver. */
#ifndef CLTUNE_PLAN_SEND_H
#define CLTUNE_PLAN_SEND_H

#include "driver/launch.h"
#include "driver/opencl.h"
#include "plan/states.h"
#include "plan/steps.h"

cl_int send_unchanged(const Launch *launch);
cl_int send_step(const Step *step, const Launch *launch, LaunchState *state);

#endif
