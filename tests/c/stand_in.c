/* A layer that stands in for faults and for a Mali, on top of a real driver, and logs the enqueues that pass.
 *   STAND_IN_LOG     the log file
 *   STAND_IN_REFUSE  a local size along x that is refused
 *   STAND_IN_MALI    the device's name; it then has Arm's extensions, and a wbsm of 1 looks twice as fast
 *   STAND_IN_NAME    the device's name, and nothing more
 *   STAND_IN_VERSION the device's version
 *   STAND_IN_DRIVER  the driver's version
 *   STAND_IN_FALSE   a local size along x whose events say that it takes a microsecond
 *   STAND_IN_MEMORY  the device's memory, in bytes
 *   STAND_IN_ITEMS   groups of more items than this are refused, whatever the driver reports
 *   STAND_IN_FATAL   exit, hang or lose: what a local size of 32 along x does to the process or to its context
 *   STAND_IN_WIDTH   the device's limit along y
 *   STAND_IN_UNITS   the device's compute units
 *   STAND_IN_CLOCK   kernels' event times are made up, so that no load on the machine can change what a test sees
 *   STAND_IN_WIDE    on that clock, groups of over 64 items are slow: "argument" if argument 1 is the int 3, and "cold" if
 *                    the memory of argument 0 was not used by one of the last few launches
 *   STAND_IN_NO_PROFILING  queues with profiling are refused
 *   STAND_IN_RECORDABLE  every queue says that it is one of Qualcomm's recordable ones
 *   STAND_IN_TICK    all event times are divided by this; 0 stops the clock */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/opencl.h"

#define ARM_EXTENSIONS "cl_arm_non_uniform_work_group_size cl_arm_scheduling_controls"

typedef void (*Entry)(void);
static Calls real;
static cl_int (*real_profile)(cl_event, QUERY), wbsm;
static cl_context lost;

/* The made-up times of the latest events. */
enum { EVENTS_KEPT = 1 << 14 };
static struct { cl_event event; cl_ulong start, end; size_t width; } times[EVENTS_KEPT];
static size_t events;
static cl_ulong now = 1000000;

/* The first two arguments of the latest kernels, and the memory of the latest launches. */
enum { KERNELS_KEPT = 64, CACHED = 8 };
typedef struct { cl_kernel kernel; void *memory; cl_int number; } Arguments;
static Arguments arguments[KERNELS_KEPT];
static void *cached[CACHED];
static size_t kernels, launches;

static Arguments *arguments_of(cl_kernel kernel)
{
    for (size_t at = 0; at < KERNELS_KEPT; at++)
        if (arguments[at].kernel == kernel) return &arguments[at];
    return memcpy(&arguments[kernels++ % KERNELS_KEPT], &(Arguments){.kernel = kernel}, sizeof(Arguments));
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (value && index == 0 && size == sizeof(void *)) memcpy(&arguments_of(kernel)->memory, value, size);
    if (value && index == 1 && size == sizeof(cl_int)) memcpy(&arguments_of(kernel)->number, value, size);
    return real.SetKernelArg(kernel, index, size, value);
}

static int are_wide_groups_slow(cl_kernel kernel)
{
    const char *when = getenv("STAND_IN_WIDE");
    if (!when || !strcmp(when, "argument")) return when && arguments_of(kernel)->number == 3;
    int is_cold = 1;
    for (size_t at = 0; at < CACHED; at++) is_cold &= cached[at] != arguments_of(kernel)->memory;
    cached[launches++ % CACHED] = arguments_of(kernel)->memory;
    return is_cold;
}

static cl_int answer(const void *bytes, size_t size, size_t room, void *value, size_t *size_out)
{
    if (value && room < size) return CL_INVALID_VALUE;
    if (value) memcpy(value, bytes, size);
    if (size_out) *size_out = size;
    return CL_SUCCESS;
}

static cl_int device_info(cl_device_id device, cl_uint name, size_t room, void *value, size_t *size_out)
{
    const char *mali = getenv("STAND_IN_MALI"), *memory = getenv("STAND_IN_MEMORY");
    const char *text = !mali ? NULL : name == CL_DEVICE_NAME ? mali : name == CL_DEVICE_EXTENSIONS ? ARM_EXTENSIONS : NULL;
    cl_ulong number = mali && name == 0x41E4 ? 4 : memory && name == 0x101F ? (cl_ulong)atol(memory) : 0;
    if (getenv("STAND_IN_WIDTH") && name == 0x1005)
        return answer((size_t[3]){1024, (size_t)atol(getenv("STAND_IN_WIDTH")), 64}, 3 * sizeof(size_t), room, value, size_out);
    if (getenv("STAND_IN_UNITS") && name == CL_DEVICE_MAX_COMPUTE_UNITS)
        return answer(&(cl_uint){(cl_uint)atol(getenv("STAND_IN_UNITS"))}, sizeof(cl_uint), room, value, size_out);
    if (name == CL_DEVICE_NAME && !mali) text = getenv("STAND_IN_NAME");
    if (name == CL_DEVICE_VERSION) text = getenv("STAND_IN_VERSION");
    if (name == CL_DRIVER_VERSION) text = getenv("STAND_IN_DRIVER");
    if (text) return answer(text, strlen(text) + 1, room, value, size_out);
    if (number) return answer(&number, sizeof number, room, value, size_out);
    return real.GetDeviceInfo(device, name, room, value, size_out);
}

static cl_command_queue queue_with(cl_context context, cl_device_id device, const cl_ulong *list, cl_int *status)
{
    for (const cl_ulong *at = list; at && *at && getenv("STAND_IN_NO_PROFILING"); at += 2)
        if (*at == CL_QUEUE_PROPERTIES && at[1] & CL_QUEUE_PROFILING_ENABLE) {
            if (status) *status = CL_INVALID_QUEUE_PROPERTIES;
            return NULL;
        }
    return real.CreateCommandQueueWithProperties(context, device, list, status);
}

static cl_int queue_info(cl_command_queue queue, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = real.GetCommandQueueInfo(queue, name, room, value, size_out);
    if (!status && value && name == CL_QUEUE_PROPERTIES && getenv("STAND_IN_RECORDABLE")) *(cl_ulong *)value |= 1 << 30;
    return status;
}

static cl_int exec_info(cl_kernel kernel, cl_uint name, size_t size, const void *value)
{
    if (!getenv("STAND_IN_MALI") || name != 0x41E6) return real.SetKernelExecInfo(kernel, name, size, value);
    if (size != sizeof wbsm) return CL_INVALID_VALUE;
    wbsm = *(const cl_int *)value;
    return CL_SUCCESS;
}

/* A real driver refuses Arm's option, and has non-uniform work-groups under OpenCL C 3.0 if at all. */
static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, ProgramCallback callback,
                    void *data)
{
    static const char ARM_OPTION[] = "-cl-arm-non-uniform-work-group-size";
    const char *at = options ? strstr(options, ARM_OPTION) : NULL;
    char changed[4096];
    if (at) snprintf(changed, sizeof changed, "%.*s-cl-std=CL3.0%s", (int)(at - options), options, at + strlen(ARM_OPTION));
    return real.BuildProgram(program, count, devices, at ? changed : options, callback, data);
}

static cl_int profile(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_ulong time = 0;
    cl_uint command = 0;
    cl_int status = real_profile(event, name, sizeof time, &time, NULL);
    if (status) return status;
    real.GetEventInfo(event, 0x11D1, sizeof command, &command, NULL);
    int is_due = command == 0x11F0 && (getenv("STAND_IN_MALI") || getenv("STAND_IN_CLOCK"));
    int is_false = command == 0x11F0 && getenv("STAND_IN_FALSE") && name == 0x1283;
    for (size_t back = 1; is_false && back <= events && back <= EVENTS_KEPT; back++) {
        size_t at = (events - back) % EVENTS_KEPT;
        if (times[at].event != event) continue;
        if (times[at].width == (size_t)atol(getenv("STAND_IN_FALSE"))) real_profile(event, 0x1282, sizeof time, &time, NULL), time += 1000;
        is_false = 0;
    }
    for (size_t back = 1; is_due && back <= events && back <= EVENTS_KEPT; back++) {
        size_t at = (events - back) % EVENTS_KEPT;
        if (times[at].event == event) time = name == 0x1283 ? times[at].end : times[at].start, is_due = 0;
    }
    if (getenv("STAND_IN_TICK")) time = atol(getenv("STAND_IN_TICK")) ? time / (cl_ulong)atol(getenv("STAND_IN_TICK")) : 0;
    return answer(&time, sizeof time, room, value, size_out);
}

/* Each item costs a nanosecond and each group sixteen. The made-up driver picks the widest divisor up to 64. */
static cl_ulong made_up_ns(cl_kernel kernel, cl_uint dimensions, const size_t *global, const size_t *local)
{
    if (getenv("STAND_IN_MALI")) return wbsm == 1 ? 50000 : 100000;
    cl_ulong items = 1, group = local ? 1 : 64;
    for (cl_uint axis = 0; axis < dimensions; axis++) items *= global[axis], group *= local ? local[axis] : 1;
    while (!local && global[0] % group) group--;
    return 1000 + items * (are_wide_groups_slow(kernel) && group > 64 ? 3 : 1) + 16 * (items / group);
}

static cl_int fault(cl_command_queue queue, cl_uint dimensions, const size_t *local)
{
    const char *refused = getenv("STAND_IN_REFUSE"), *most = getenv("STAND_IN_ITEMS"), *fatal = getenv("STAND_IN_FATAL");
    size_t items = 1;
    for (cl_uint axis = 0; local && axis < dimensions && axis < 3; axis++) items *= local[axis];
    cl_context context = NULL;
    if (fatal) real.GetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (fatal && local && local[0] == 32) {
        if (!strcmp(fatal, "exit")) _exit(9);
        if (!strcmp(fatal, "hang")) sleep(100);
        lost = context;
    }
    if ((context && context == lost) || (most && local && items > (size_t)atol(most))) return -5;
    return refused && local && local[0] == (size_t)atol(refused) ? -54 : CL_SUCCESS;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint count, const cl_event *waits, cl_event *event)
{
    cl_int status = fault(queue, dimensions, local);
    if (!status) status = real.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
    if (status) return status;
    if (event) {
        size_t at = events++ % EVENTS_KEPT;
        times[at].width = local ? local[0] : 0;
        times[at].event = *event, times[at].start = ++now, times[at].end = now += made_up_ns(kernel, dimensions, global, local);
    }
    char name[256] = "";
    real.GetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    FILE *log = fopen(getenv("STAND_IN_LOG"), "a");
    fprintf(log, "%s %zu %zu %zu %d\n", name, offset ? offset[0] : 0, global[0], local ? local[0] : 0, wbsm);
    return fclose(log);
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out)
{
    Entry *table = memcpy(malloc(count * sizeof(Entry)), target, count * sizeof(Entry));
#define TAKE(result, name, parameters) real.name = target->cl##name;
    OPENCL_CALLS(TAKE)
    real_profile = target->clGetEventProfilingInfo;
    table[3] = (Entry)device_info, table[30] = (Entry)build, table[38] = (Entry)set_argument;
    table[45] = (Entry)profile, table[59] = (Entry)enqueue, table[135] = (Entry)exec_info;
    table[PLACE_OF(clCreateCommandQueueWithProperties)] = (Entry)queue_with;
    table[PLACE_OF(clGetCommandQueueInfo)] = (Entry)queue_info;
    *count_out = count, *table_out = (const cl_icd_dispatch *)table;
    return CL_SUCCESS;
}

#include "both_loaders.h"

cl_int clGetLayerInfo(cl_uint name, size_t room, void *value, size_t *size_out)
{
    return name == CL_LAYER_API_VERSION ? answer(&(cl_uint){100}, sizeof(cl_uint), room, value, size_out) : CL_INVALID_VALUE;
}
