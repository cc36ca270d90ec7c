/* The parameters of one clEnqueueNDRangeKernel. */
#ifndef CLTUNE_DRIVER_LAUNCH_H
#define CLTUNE_DRIVER_LAUNCH_H

#include <stddef.h>

#include "driver/opencl.h"

typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
} Launch;

#endif
