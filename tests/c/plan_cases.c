/* Makes the launches that its arguments name, twice each, and prints the local size that the first work-item saw.
 * A launch is KERNEL:GLOBAL[:LOCAL], with sizes such as 4x64. After "timed", the second enqueue asks for an event on a
 * queue with profiling. OPTIONS holds the build's options. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ITEMS = 1 << 14 };
static const char *SOURCE =
    "#define BODY { size_t i = get_global_id(0) + get_global_id(1) * width; runs[i]++;"
    "               if (!i) seen[0] = get_local_size(0), seen[1] = get_local_size(1); }\n"
    "kernel void own(global int *runs, global int *seen, int width) BODY\n"
    "kernel void other(global int *runs, global int *seen, int width) BODY\n"
    "kernel __attribute__((reqd_work_group_size(2, 1, 1))) void fixed(global int *runs, global int *seen, int width) BODY\n";

int main(int count, char **words)
{
    cl_platform_id platform;
    cl_device_id device;
    assert(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    assert(!clBuildProgram(program, 1, &device, getenv("OPTIONS"), NULL, NULL));
    for (int i = 1, is_timed = 0; i < count; i++) {
        if (!strcmp(words[i], "timed")) is_timed = 1, i++;
        char *name = strsep(&words[i], ":"), *global_text = strsep(&words[i], ":"), *local_text = words[i];
        size_t global[2] = {1, 1}, local[2];
        int dimensions = sscanf(global_text, "%zux%zu", global, global + 1), width = global[0], runs[MAX_ITEMS] = {0}, seen[2];
        if (local_text) sscanf(local_text, "%zux%zu", local, local + 1);
        cl_kernel kernel = clCreateKernel(program, name, NULL);
        cl_mem runs_buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof runs, runs, NULL);
        cl_mem seen_buffer = clCreateBuffer(context, 0, sizeof seen, NULL, NULL);
        clSetKernelArg(kernel, 0, sizeof(cl_mem), &runs_buffer), clSetKernelArg(kernel, 1, sizeof(cl_mem), &seen_buffer);
        clSetKernelArg(kernel, 2, sizeof width, &width);
        for (int round = 0; round < 2; round++) {
            cl_event event;
            assert(!clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local_text ? local : NULL, 0, NULL,
                                           is_timed && round ? &event : NULL));
            clEnqueueReadBuffer(queue, seen_buffer, CL_TRUE, 0, sizeof seen, seen, 0, NULL, NULL);
            printf("%dx%d%c", seen[0], seen[1], round ? '\n' : ' ');
        }
        clEnqueueReadBuffer(queue, runs_buffer, CL_TRUE, 0, sizeof runs, runs, 0, NULL, NULL);
        for (size_t item = 0; item < MAX_ITEMS; item++) assert(runs[item] == (item < global[0] * global[1] ? 2 : 0));
    }
}
