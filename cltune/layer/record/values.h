/* Tells cltune which arguments have the same value at every call of a launch, also at calls that are not offered. */
#ifndef CLTUNE_RECORD_VALUES_H
#define CLTUNE_RECORD_VALUES_H

#include "driver/opencl.h"
#include "plan/states.h"

void note_values(cl_kernel kernel, LaunchState *state);

#endif
