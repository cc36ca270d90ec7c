/* What timing adds to a launch, whether memory grows meanwhile, and what a program measures by itself.
 * timing_cost.py runs this under the layer. The launches to compare with go past the layer, to a queue with no profiling. */
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include "measuring.h"

#define DIRECT(name) (*(cl_icd_dispatch **)context)->name

enum { BATCH = 200, PAIRS = 100, LOCAL = 32, OFTEN = 2 * LOCAL };
static const char *SOURCE = "kernel void touch(global int *a) { a[get_global_id(0) % 64] = 1; }";

typedef enum { OFTEN_LAUNCHED, NEW_LAUNCH, WITH_EVENT } Kind;

static cl_context context;
static cl_command_queue timed, plain;
static cl_kernel kernel;

static void launch(cl_command_queue queue, size_t global, cl_event *event)
{
    __typeof__(&clEnqueueNDRangeKernel) enqueue = queue == timed ? clEnqueueNDRangeKernel : DIRECT(clEnqueueNDRangeKernel);
    if (enqueue(queue, kernel, 1, NULL, &global, &(size_t){LOCAL}, 0, NULL, event)) exit(1);
}

/* A queue that is held up runs no kernel that could compete for the processor. Otherwise the wait for them counts too. */
static double batch_ns(cl_command_queue queue, size_t global, Kind kind, int is_held)
{
    cl_event gate = clCreateUserEvent(context, NULL), event;
    launch(queue, global, NULL);
    clFinish(queue);
    if (is_held) clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
    double start = now_ns();
    for (int i = 0; i < BATCH; i++) {
        launch(queue, global, kind == WITH_EVENT ? &event : NULL);
        if (kind == WITH_EVENT) clReleaseEvent(event);
    }
    double enqueued = now_ns();
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
    double finished = now_ns();
    clReleaseEvent(gate);
    return ((is_held ? enqueued : finished) - start) / BATCH;
}

static double added_ns(Kind kind, int is_held)
{
    static size_t newest = OFTEN;
    double added[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
        size_t global = kind == NEW_LAUNCH ? newest += LOCAL : OFTEN;
        double first = batch_ns(pair % 2 ? plain : timed, global, kind, is_held);
        double second = batch_ns(pair % 2 ? timed : plain, global, kind, is_held);
        added[pair] = pair % 2 ? second - first : first - second;
    }
    qsort(added, PAIRS, sizeof *added, ascending);
    return added[PAIRS / 2];
}

static long growth_kib(long launches)
{
    long early_kib = 0;
    for (long done = 0; done < launches; done += BATCH) {
        for (int i = 0; i < BATCH; i++) launch(timed, OFTEN, NULL);
        clFinish(timed);
        if (!early_kib && done >= launches / 10) early_kib = resident_kib();
    }
    return resident_kib() - early_kib;
}

/* Each batch through the layer, with no events, has a twin past the layer, whose events are summed here. */
static double own_sum_ns(cl_command_queue profiled)
{
    double sum = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        cl_event events[BATCH];
        for (int i = 0; i < BATCH; i++) launch(timed, LOCAL, NULL);
        clFinish(timed);
        for (int i = 0; i < BATCH; i++) launch(profiled, LOCAL, &events[i]);
        clFinish(profiled);
        for (int i = 0; i < BATCH; i++) {
            cl_ulong start, end;
            clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
            clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
            clReleaseEvent(events[i]);
            sum += (double)(end - start);
        }
    }
    return sum;
}

int main(int count, char **words)
{
    cl_platform_id platform;
    cl_device_id device;
    if (count != 2 || clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 1;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    timed = clCreateCommandQueue(context, device, 0, NULL), plain = DIRECT(clCreateCommandQueue)(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64 * sizeof(int), NULL, NULL);
    if (clBuildProgram(program, 1, &device, NULL, NULL, NULL)) return 1;
    clSetKernelArg(kernel = clCreateKernel(program, "touch", NULL), 0, sizeof buffer, &buffer);

    printf("%.0f", own_sum_ns(DIRECT(clCreateCommandQueue)(context, device, CL_QUEUE_PROFILING_ENABLE, NULL)));
    printf(" %ld", growth_kib(atol(words[1])));
    for (Kind kind = OFTEN_LAUNCHED; kind <= WITH_EVENT; kind++)
        for (int is_held = 1; is_held >= 0; is_held--) printf(" %.0f", added_ns(kind, is_held));
    return 0;
}
