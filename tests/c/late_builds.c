/* A layer that stands in for a driver which builds on a thread of its own, and keeps the old executable when a build
 * fails. Options that hold "nonsense" fail. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static cl_icd_dispatch real, table;
static struct { cl_program program; const char *options; void (*callback)(cl_program, void *); void *data; } job;
static atomic_bool has_failed;

static void *work(void *unused)
{
    usleep(20000);
    has_failed = strstr(job.options, "nonsense") || real.clBuildProgram(job.program, 0, NULL, job.options, NULL, NULL);
    job.callback(job.program, job.data);
    return NULL;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*callback)(cl_program, void *), void *data)
{
    pthread_t thread;
    job.program = program, job.options = options, job.callback = callback, job.data = data;
    return pthread_create(&thread, NULL, work, NULL) || pthread_detach(thread);
}

static cl_int build_info(cl_program program, cl_device_id device, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = real.clGetProgramBuildInfo(program, device, name, room, value, size_out);
    if (name == CL_PROGRAM_BUILD_STATUS && has_failed) *(cl_int *)value = CL_BUILD_ERROR;
    return status;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out)
{
    *count_out = count < sizeof table / sizeof(void *) ? count : sizeof table / sizeof(void *);
    memcpy(&real, target, *count_out * sizeof(void *));
    table = real;
    table.clBuildProgram = build, table.clGetProgramBuildInfo = build_info;
    *table_out = &table;
    return CL_SUCCESS;
}

#include "both_loaders.h"

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void *value, size_t *size_out)
{
    if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
    return CL_SUCCESS;
}
