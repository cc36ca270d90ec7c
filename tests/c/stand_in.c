/* A layer that stands in for faults and for a Mali, on top of a real driver, and logs the enqueues that pass.
 *   STAND_IN_LOG     the log file
 *   STAND_IN_REFUSE  a local size along x that is refused
 *   STAND_IN_MALI    the device's name; it then has cl_arm_scheduling_controls, and a wbsm of 1 looks twice as fast
 *   STAND_IN_MEMORY  the device's memory, in bytes
 *   STAND_IN_ITEMS   groups of more items than this are refused, whatever the driver reports
 *   STAND_IN_FATAL   exit, hang or lose: what a local size of 32 along x does to the process or to its context
 *   STAND_IN_WIDTH   the device's limit along y
 *   STAND_IN_CLOCK   event times are made up, so that no load on the machine can change what a test sees */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "opencl.h"

typedef void (*Entry)(void);
static Calls real;
static cl_int (*real_profile)(cl_event, QUERY), wbsm;
static cl_context lost;

/* The made-up times of the latest events. */
enum { EVENTS_KEPT = 1 << 14 };
static struct { cl_event event; cl_ulong start, end; } times[EVENTS_KEPT];
static size_t events;
static cl_ulong now;

static cl_int answer(const void *bytes, size_t size, size_t room, void *value, size_t *size_out)
{
    if (value && room < size) return OCL_INVALID_VALUE;
    if (value) memcpy(value, bytes, size);
    if (size_out) *size_out = size;
    return OCL_SUCCESS;
}

static cl_int device_info(cl_device_id device, cl_uint name, size_t room, void *value, size_t *size_out)
{
    const char *mali = getenv("STAND_IN_MALI"), *memory = getenv("STAND_IN_MEMORY");
    const char *text = !mali ? NULL : name == OCL_DEVICE_NAME ? mali : name == 0x1030 ? "cl_arm_scheduling_controls" : NULL;
    cl_ulong number = mali && name == 0x41E4 ? 4 : memory && name == 0x101F ? (cl_ulong)atol(memory) : 0;
    if (getenv("STAND_IN_WIDTH") && name == 0x1005)
        return answer((size_t[3]){1024, (size_t)atol(getenv("STAND_IN_WIDTH")), 64}, 3 * sizeof(size_t), room, value, size_out);
    if (text) return answer(text, strlen(text) + 1, room, value, size_out);
    if (number) return answer(&number, sizeof number, room, value, size_out);
    return real.GetDeviceInfo(device, name, room, value, size_out);
}

static cl_int exec_info(cl_kernel kernel, cl_uint name, size_t size, const void *value)
{
    if (!getenv("STAND_IN_MALI") || name != 0x41E6) return real.SetKernelExecInfo(kernel, name, size, value);
    if (size != sizeof wbsm) return OCL_INVALID_VALUE;
    wbsm = *(const cl_int *)value;
    return OCL_SUCCESS;
}

static cl_int profile(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    if (!getenv("STAND_IN_MALI") && !getenv("STAND_IN_CLOCK")) return real_profile(event, name, room, value, size_out);
    cl_ulong time = 0;
    for (size_t back = 1; !time && back <= events && back <= EVENTS_KEPT; back++) {
        size_t at = (events - back) % EVENTS_KEPT;
        if (times[at].event == event) time = name == 0x1283 ? times[at].end : times[at].start;
    }
    return answer(&time, sizeof time, room, value, size_out);
}

/* Each item costs a nanosecond and each group sixteen. The made-up driver picks the widest divisor up to 64. */
static cl_ulong made_up_ns(cl_uint dimensions, const size_t *global, const size_t *local)
{
    if (getenv("STAND_IN_MALI")) return wbsm == 1 ? 50000 : 100000;
    cl_ulong items = 1, group = local ? 1 : 64;
    for (cl_uint axis = 0; axis < dimensions; axis++) items *= global[axis], group *= local ? local[axis] : 1;
    while (!local && global[0] % group) group--;
    return 1000 + items + 16 * (items / group);
}

static cl_int fault(cl_command_queue queue, cl_uint dimensions, const size_t *local)
{
    const char *refused = getenv("STAND_IN_REFUSE"), *most = getenv("STAND_IN_ITEMS"), *fatal = getenv("STAND_IN_FATAL");
    size_t items = 1;
    for (cl_uint axis = 0; local && axis < dimensions && axis < 3; axis++) items *= local[axis];
    cl_context context = NULL;
    if (fatal) real.GetCommandQueueInfo(queue, OCL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (fatal && local && local[0] == 32) {
        if (!strcmp(fatal, "exit")) _exit(9);
        if (!strcmp(fatal, "hang")) sleep(100);
        lost = context;
    }
    if ((context && context == lost) || (most && local && items > (size_t)atol(most))) return -5;
    return refused && local && local[0] == (size_t)atol(refused) ? -54 : OCL_SUCCESS;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint count, const cl_event *waits, cl_event *event)
{
    cl_int status = fault(queue, dimensions, local);
    if (!status) status = real.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
    if (status) return status;
    if (event) {
        size_t at = events++ % EVENTS_KEPT;
        times[at].event = *event, times[at].start = ++now, times[at].end = now += made_up_ns(dimensions, global, local);
    }
    char name[256] = "";
    real.GetKernelInfo(kernel, OCL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    FILE *log = fopen(getenv("STAND_IN_LOG"), "a");
    fprintf(log, "%s %zu %zu %zu %d\n", name, offset ? offset[0] : 0, global[0], local ? local[0] : 0, wbsm);
    return fclose(log);
}

cl_int clInitLayer(cl_uint count, const Entry *target, cl_uint *count_out, const Entry **table_out)
{
    Entry *table = memcpy(malloc(count * sizeof(Entry)), target, count * sizeof(Entry));
#define TAKE(place, result, name, parameters) real.name = (result(*) parameters)target[place];
    OPENCL_CALLS(TAKE)
    real_profile = (cl_int(*)(cl_event, QUERY))target[45];
    table[3] = (Entry)device_info, table[45] = (Entry)profile, table[59] = (Entry)enqueue, table[135] = (Entry)exec_info;
    *count_out = count, *table_out = table;
    return OCL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint count, const Entry *target, cl_uint *count_out, const Entry **table_out, void *unused)
{
    return clInitLayer(count, target, count_out, table_out);
}

cl_int clDeinitLayer(void) { return OCL_SUCCESS; }

cl_int clGetLayerInfo(cl_uint name, size_t room, void *value, size_t *size_out)
{
    return name == OCL_LAYER_API_VERSION ? answer(&(cl_uint){100}, sizeof(cl_uint), room, value, size_out) : OCL_INVALID_VALUE;
}
