/* Collects times wherever the program learns that a command has ended. */
#ifndef CLTUNE_TIMING_WAITS_H
#define CLTUNE_TIMING_WAITS_H

#include "driver/opencl.h"

void hook_waits(Calls *hooks);

#endif
