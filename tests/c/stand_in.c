/* A layer that stands in for faults and for a Mali, on top of a real driver, and logs the enqueues that pass.
 *   STAND_IN_LOG     the log file
 *   STAND_IN_REFUSE  a local size along x that is refused
 *   STAND_IN_MALI    the device's name; it then has cl_arm_scheduling_controls, and a wbsm of 1 looks twice as fast
 *   STAND_IN_MEMORY  the device's memory, in bytes */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "opencl.h"

typedef void (*Entry)(void);
static Calls real;
static cl_int (*real_profile)(cl_event, QUERY), wbsm;
static cl_event quick[4096];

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

static cl_event *place_of(cl_event event) { return &quick[(uintptr_t)event / 16 % 4093]; }

static cl_int profile(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    if (!getenv("STAND_IN_MALI")) return real_profile(event, name, room, value, size_out);
    cl_ulong time = name != 0x1283 ? 0 : *place_of(event) == event ? 50000 : 100000;
    return answer(&time, sizeof time, room, value, size_out);
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint count, const cl_event *waits, cl_event *event)
{
    const char *refused = getenv("STAND_IN_REFUSE");
    if (refused && local && local[0] == (size_t)atol(refused)) return -54;
    cl_int status = real.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
    if (status) return status;
    if (event) *place_of(*event) = wbsm == 1 ? *event : NULL;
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
