/* What the layer adds to an enqueue, and whether its memory grows. enqueue_cost.py runs this under a table.
 * The first argument is how many kernel objects to make. With a second, each timed enqueue also sets both arguments, and
 * one of them to a new value unless that word is `same`. A wrapper for it has the parameters of SOURCE's kernel. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <string.h>

#include "measuring.h"

enum { BATCH = 200, PAIRS = 500 };
static const char *SOURCE = "kernel void touch(global int *a, int b) { a[get_global_id(0)] = b; }";
static const size_t GLOBAL = 64, TUNED = 32;

static cl_mem buffer;
static int sets_arguments, keeps_value;

static void set_arguments(cl_kernel kernel, int value, int is_direct)
{
    __typeof__(&clSetKernelArg) set = is_direct ? (*(cl_icd_dispatch **)kernel)->clSetKernelArg : clSetKernelArg;
    set(kernel, 0, sizeof buffer, &buffer);
    set(kernel, 1, sizeof value, &value);
}

/* The queue is held up meanwhile, so that no kernel competes for the processor. */
static double batch_ns(cl_context context, cl_command_queue queue, cl_kernel kernel, int is_direct)
{
    cl_event gate = clCreateUserEvent(context, NULL);
    clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
    double start = now_ns();
    for (int i = 0; i < BATCH; i++) {
        if (sets_arguments) set_arguments(kernel, keeps_value ? 1 : i, is_direct);
        if (is_direct) (*(cl_icd_dispatch **)queue)->clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &GLOBAL, &TUNED, 0, NULL, NULL);
        else clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &GLOBAL, NULL, 0, NULL, NULL);
    }
    double taken = now_ns() - start;
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
    clReleaseEvent(gate);
    return taken / BATCH;
}

int main(int count, char **words)
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, GLOBAL * sizeof(int), NULL, NULL);
    if (clBuildProgram(program, 1, &device, NULL, NULL, NULL)) return 1;

    long objects = count > 1 ? atol(words[1]) : 1, early_kib = 0;
    for (long object = 0; object < objects; object++) {
        cl_kernel kernel = clCreateKernel(program, "touch", NULL);
        set_arguments(kernel, 1, 0);
        for (int i = 0; i < 10; i++)
            if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &GLOBAL, NULL, 0, NULL, NULL)) return 1;
        clFinish(queue);
        clReleaseKernel(kernel);
        if (object == objects / 10) early_kib = resident_kib();
    }
    if (objects == 1) return 0;
    long growth_kib = resident_kib() - early_kib;

    static double added[PAIRS];
    cl_kernel kernel = clCreateKernel(program, "touch", NULL);
    set_arguments(kernel, 1, 0);
    sets_arguments = count > 2, keeps_value = sets_arguments && !strcmp(words[2], "same");
    for (int pair = 0; pair < PAIRS; pair++) {
        double first = batch_ns(context, queue, kernel, pair % 2), second = batch_ns(context, queue, kernel, !(pair % 2));
        added[pair] = pair % 2 ? second - first : first - second;
    }
    qsort(added, PAIRS, sizeof *added, ascending);
    printf("%.0f %ld\n", added[PAIRS / 2], growth_kib);
    return 0;
}
