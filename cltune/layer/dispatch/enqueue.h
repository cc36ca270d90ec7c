/* The path of one enqueue. To follow a launch through the layer, start at enqueue.c. */
#ifndef CLTUNE_DISPATCH_ENQUEUE_H
#define CLTUNE_DISPATCH_ENQUEUE_H

#include "driver/opencl.h"

void hook_enqueues(Calls *hooks);

#endif
