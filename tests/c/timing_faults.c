/* A layer that stands in for what the real drivers here lack. It lets clSetCommandQueueProperty turn profiling on and off
 * for one queue at a time, and makes up event times: a kernel takes as many nanoseconds as its offset along x says, any
 * other command's clock ticks when it is read, and ten pass between commands. The device says that it is a GPU.
 * With NO_PROFILING set, it refuses queues that have profiling. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/opencl.h"

typedef void (*Entry)(void);
static Calls real;
static cl_command_queue latest_queue;
static cl_ulong latest_bits, now;

enum { EVENTS_KEPT = 1 << 14, INVALID_QUEUE_PROPERTIES = -35, DEVICE_TYPE_GPU = 4 };
static struct { cl_event event; cl_ulong start, end; } times[EVENTS_KEPT];
static size_t events;

static cl_int device_info(cl_device_id device, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = real.GetDeviceInfo(device, name, room, value, size_out);
    if (!status && value && name == CL_DEVICE_TYPE) *(cl_ulong *)value = DEVICE_TYPE_GPU;
    return status;
}

static cl_command_queue create(cl_context context, cl_device_id device, cl_ulong bits, cl_int *status)
{
    if (!getenv("NO_PROFILING") || !(bits & CL_QUEUE_PROFILING_ENABLE))
        return latest_queue = real.CreateCommandQueue(context, device, latest_bits = bits, status);
    if (status) *status = INVALID_QUEUE_PROPERTIES;
    return NULL;
}

/* PoCL 3.1 aborts when it is asked for a queue on the device, so the request is only shown. */
static cl_command_queue show_request(cl_context context, cl_device_id device, const cl_ulong *list, cl_int *status)
{
    fprintf(stderr, "asked for %lu\n", list[1]);
    return NULL;
}

static cl_int set_property(cl_command_queue queue, cl_ulong bits, cl_uint is_on, cl_ulong *old_bits)
{
    if (queue != latest_queue) return CL_INVALID_VALUE;
    *old_bits = latest_bits;
    latest_bits = is_on ? latest_bits | bits : latest_bits & ~bits;
    return CL_SUCCESS;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint count, const cl_event *waits, cl_event *event)
{
    cl_int status = real.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
    if (status || !event) return status;
    size_t at = events++ % EVENTS_KEPT;
    times[at].event = *event, times[at].start = now += 10, times[at].end = now += offset ? offset[0] : 0;
    return status;
}

static cl_int profile(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    if (!(latest_bits & CL_QUEUE_PROFILING_ENABLE)) return CL_PROFILING_INFO_NOT_AVAILABLE;
    static cl_ulong others;
    cl_ulong time = 0;
    for (size_t back = 1; !time && back <= events && back <= EVENTS_KEPT; back++) {
        size_t at = (events - back) % EVENTS_KEPT;
        if (times[at].event == event) time = name == CL_PROFILING_COMMAND_END ? times[at].end : times[at].start;
    }
    if (!time) time = ++others;
    memcpy(value, &time, sizeof time);
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out)
{
    Entry *table = memcpy(malloc(count * sizeof(Entry)), target, count * sizeof(Entry));
#define TAKE(result, name, parameters) real.name = target->cl##name;
    OPENCL_CALLS(TAKE)
    table[9] = (Entry)create, table[13] = (Entry)set_property, table[45] = (Entry)profile, table[59] = (Entry)enqueue;
    table[3] = (Entry)device_info, table[123] = (Entry)show_request;
    *count_out = count, *table_out = (const cl_icd_dispatch *)table;
    return CL_SUCCESS;
}

#include "both_loaders.h"

cl_int clGetLayerInfo(cl_uint name, size_t room, void *value, size_t *size_out)
{
    if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    if (value) *(cl_uint *)value = CL_LAYER_API_VERSION_100;
    if (size_out) *size_out = sizeof(cl_uint);
    return CL_SUCCESS;
}
