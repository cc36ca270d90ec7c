/* A layer that makes wrappers go wrong, or makes them win. It goes on top of stand_in.c.
 *   WRAPPER_FAULT  crash: compiling one ends the process; reject: none compiles; short: each runs only its first group
 *   WRAPPER_LOG    a file that gets a line for each wrapper that is compiled
 *   WIDEST_GROUP   for a launch in one dimension, the driver picks the widest divisor up to this
 *   CLOCK_FACTOR   event times are this many times as long, so that a small launch repays a wrapper under any load */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/opencl.h"

typedef void (*Entry)(void);
static Calls real;
static cl_int (*real_profile)(cl_event, QUERY);

static int is_fault(const char *name)
{
    return getenv("WRAPPER_FAULT") && !strcmp(getenv("WRAPPER_FAULT"), name);
}

static cl_program create(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *status)
{
    if (!strstr(texts[0], "void cltune_wrapper(")) return real.CreateProgramWithSource(context, count, texts, lengths, status);
    FILE *log = getenv("WRAPPER_LOG") ? fopen(getenv("WRAPPER_LOG"), "a") : NULL;
    if (log) fputs("compiled\n", log), fclose(log);
    if (is_fault("crash")) _exit(9);
    if (is_fault("reject")) return real.CreateProgramWithSource(context, 1, &(const char *){"#error rejected\n"}, NULL, status);
    return real.CreateProgramWithSource(context, count, texts, lengths, status);
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint count, const cl_event *waits, cl_event *event)
{
    char name[256] = "";
    real.GetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    if (is_fault("short") && !strcmp(name, "cltune_wrapper")) global = local;
    size_t group = !local && dimensions == 1 && getenv("WIDEST_GROUP") ? (size_t)atol(getenv("WIDEST_GROUP")) : 0;
    while (group && global[0] % group) group--;
    if (group) local = &group;
    return real.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
}

static cl_int profile(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = real_profile(event, name, room, value, size_out);
    cl_uint command = 0; /* Only kernels are slowed, or cltune would find the clock wrong and correct it. */
    real.GetEventInfo(event, 0x11D1, sizeof command, &command, NULL);
    if (!status && value && command == 0x11F0 && getenv("CLOCK_FACTOR")) *(cl_ulong *)value *= (cl_ulong)atol(getenv("CLOCK_FACTOR"));
    return status;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out)
{
    Entry *table = memcpy(malloc(count * sizeof(Entry)), target, count * sizeof(Entry));
#define TAKE(result, name, parameters) real.name = target->cl##name;
    OPENCL_CALLS(TAKE)
    real_profile = target->clGetEventProfilingInfo;
    table[26] = (Entry)create, table[45] = (Entry)profile, table[59] = (Entry)enqueue;
    *count_out = count, *table_out = (const cl_icd_dispatch *)table;
    return CL_SUCCESS;
}

#include "both_loaders.h"

cl_int clGetLayerInfo(cl_uint name, size_t room, void *value, size_t *size_out)
{
    if (name != CL_LAYER_API_VERSION || (value && room < sizeof(cl_uint))) return CL_INVALID_VALUE;
    if (value) *(cl_uint *)value = 100;
    if (size_out) *size_out = sizeof(cl_uint);
    return CL_SUCCESS;
}
