/* Waits for a launch's inputs. */
#ifndef CLTUNE_RECORD_READINESS_H
#define CLTUNE_RECORD_READINESS_H

#include "driver/launch.h"
#include "driver/opencl.h"

void hook_events(Calls *hooks);
const char *wait_for_inputs(const Launch *launch);

#endif
