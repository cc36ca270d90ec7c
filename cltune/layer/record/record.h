/* Writes a launch's inputs to the spool, or else the reason why not. */
#ifndef CLTUNE_RECORD_RECORD_H
#define CLTUNE_RECORD_RECORD_H

#include "driver/launch.h"
#include "plan/states.h"
#include "record/inputs.h"

void record_inputs(const Launch *launch, const LaunchState *state, Inputs *inputs);

#endif
