/* Times builds, and the copying of host memory into new objects. */
#ifndef CLTUNE_TIMING_HOST_TIMES_H
#define CLTUNE_TIMING_HOST_TIMES_H

#include "driver/opencl.h"

void hook_host_times(Calls *hooks);

#endif
