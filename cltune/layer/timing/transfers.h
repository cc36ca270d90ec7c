/* Times the commands that move or fill memory. */
#ifndef CLTUNE_TIMING_TRANSFERS_H
#define CLTUNE_TIMING_TRANSFERS_H

#include "driver/opencl.h"

void hook_transfers(Calls *hooks);

#endif
