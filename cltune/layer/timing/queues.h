/* Gives every queue profiling, and hides that. */
#ifndef CLTUNE_TIMING_QUEUES_H
#define CLTUNE_TIMING_QUEUES_H

#include "driver/extension_calls.h"
#include "driver/opencl.h"
#include "timing/pending.h"

void hook_queues(Calls *hooks);

/* This gives NULL for a queue that was not seen being made, or that is not timed. */
PendingList *pending_list_of(cl_command_queue handle);

DECLARE_FOLLOWER(CreateCommandQueueWithPropertiesKHR)

#endif
