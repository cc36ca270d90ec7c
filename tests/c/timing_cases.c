/* Runs the cases that its arguments name, for the layer to time. Each launch has a global size of its own, and `snapshot`
 * copies the times as they are at that moment, which is what a program that ended there would leave. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXTENSION(name) ((name##_fn)clGetExtensionFunctionAddressForPlatform(platform, #name))
#define OK(call) assert(!(call))

static const char *SOURCE = "kernel void touch(global int *out) { out[0] = 1; }";
static const size_t ONE = 1;
static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;
static cl_mem out;
static int host[64];
static atomic_int callbacks;

static void snapshot(const char *name)
{
    char path[4096], bytes[72 * 64];
    snprintf(path, sizeof path, "%s/times", getenv("CLTUNE_SPOOL"));
    FILE *file = fopen(path, "r");
    if (!file) return;
    assert(fread(bytes, sizeof bytes, 1, file) && !fclose(file));
    snprintf(path, sizeof path, "%s/%s", getenv("CLTUNE_SPOOL"), name);
    assert(!mkdir(path, 0700) && (file = fopen(strcat(path, "/times"), "w")) && fwrite(bytes, sizeof bytes, 1, file) && !fclose(file));
}

static void launch(cl_command_queue on, size_t size, cl_event gate, cl_event *event)
{
    OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &size, &ONE, gate != NULL, gate ? &gate : NULL, event));
}

static cl_command_queue new_queue(cl_ulong bits) { return clCreateCommandQueue(context, device, bits, NULL); }

static cl_ulong duration(cl_event event)
{
    cl_ulong start, end;
    OK(clWaitForEvents(1, &event) || clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    OK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) || clReleaseEvent(event));
    return end - start;
}

static void describe(cl_command_queue made, const cl_int *status)
{
    printf("queue %d:", *status);
    cl_ulong bits = 0, list[8] = {0}, time;
    size_t size = 0;
    if (!made) return (void)puts("");
    OK(clGetCommandQueueInfo(made, CL_QUEUE_PROPERTIES, sizeof bits, &bits, NULL));
    printf(" bits %lu, list %d", bits, clGetCommandQueueInfo(made, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, &size));
    for (size_t i = 0; i < size / sizeof *list; i++) printf(" %lu", list[i]);
    printf(", short %d", clGetCommandQueueInfo(made, CL_QUEUE_PROPERTIES_ARRAY, 8, list, NULL));
    cl_event event;
    launch(made, 1, NULL, &event);
    OK(clFinish(made));
    printf(", times %d", clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
    OK(clReleaseCommandQueue(made));
    printf(" and %d\n", clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
    OK(clReleaseEvent(event));
}

static void queries(void)
{
    cl_int status;
    for (cl_ulong bits = 0; bits < 4; bits++) {
        describe(clCreateCommandQueue(context, device, bits, &status), &status);
        describe(clCreateCommandQueueWithProperties(context, device, (cl_ulong[]){CL_QUEUE_PROPERTIES, bits, 0}, &status), &status);
    }
    const cl_ulong lists[][3] = {{0}, {CL_QUEUE_PROPERTIES, 1 << 20}, {12345, 1}};
    for (int i = 0; i < 3; i++) describe(clCreateCommandQueueWithProperties(context, device, lists[i], &status), &status);
    describe(clCreateCommandQueueWithProperties(context, device, NULL, &status), &status);
}

static void set_property(void)
{
    cl_command_queue made = new_queue(0);
    for (cl_bool is_on = 1, i = 0; i < 4; i++, is_on = i == 3) {
        cl_ulong old = 9, time;
        cl_event event;
        printf("set %d", clSetCommandQueueProperty(made, CL_QUEUE_PROFILING_ENABLE, is_on, &old));
        launch(made, 2, NULL, &event);
        OK(clFinish(made));
        printf(", was %lu, times %d\n", old, clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
    }
}

static void on_device(void) { clCreateCommandQueueWithProperties(context, device, (cl_ulong[]){CL_QUEUE_PROPERTIES, 5, 0}, NULL); }

static void own_events(void)
{
    cl_command_queue timed = new_queue(CL_QUEUE_PROFILING_ENABLE);
    cl_ulong kernel_ns = 0, transfer_ns = 0;
    cl_event events[8];
    for (int i = 0; i < 5; i++) launch(timed, 3, NULL, events), kernel_ns += duration(*events);
    OK(clEnqueueWriteBuffer(timed, out, CL_FALSE, 0, 64, host, 0, NULL, &events[0]));
    OK(clEnqueueFillBuffer(timed, out, host, 4, 0, 64, 0, NULL, &events[1]));
    OK(clEnqueueCopyBuffer(timed, out, out, 0, 64, 64, 0, NULL, &events[2]));
    void *mapped = clEnqueueMapBuffer(timed, out, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, &events[3], NULL);
    OK(clEnqueueUnmapMemObject(timed, out, mapped, 0, NULL, &events[4]));
    const size_t origin[3] = {0}, region[3] = {8, 2, 1};
    OK(clEnqueueReadBufferRect(timed, out, CL_TRUE, origin, origin, region, 16, 0, 8, 0, host, 0, NULL, &events[5]));
    for (int i = 0; i < 6; i++) transfer_ns += duration(events[i]);
    printf("%lu %lu\n", kernel_ns, transfer_ns);
    snapshot("own_events");
    OK(clReleaseMemObject(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, NULL)));
}

static void note_end(cl_event event, cl_int state, void *data) { callbacks++; }

static void waits(void)
{
    cl_event event;
    launch(queue, 10, NULL, NULL), clFinish(queue), snapshot("10");
    launch(queue, 11, NULL, &event), clWaitForEvents(1, &event), snapshot("11");
    launch(queue, 12, NULL, NULL), clEnqueueReadBuffer(queue, out, CL_TRUE, 0, 4, host, 0, NULL, NULL), snapshot("12");
    launch(queue, 13, NULL, &event), clFlush(queue);
    for (cl_int state = CL_QUEUED; state; usleep(100)) OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, &state, NULL));
    snapshot("13");
    launch(queue, 14, NULL, &event), clSetEventCallback(event, CL_COMPLETE, note_end, NULL), clFlush(queue);
    while (!callbacks) usleep(100);
    snapshot("14");
    launch(queue, 15, NULL, NULL);
    void *mapped = clEnqueueMapBuffer(queue, out, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, NULL);
    snapshot("15");
    OK(clEnqueueUnmapMemObject(queue, out, mapped, 0, NULL, NULL));
    cl_command_queue released = new_queue(0);
    launch(released, 16, NULL, NULL), launch(released, 16, NULL, &event), clReleaseCommandQueue(released);
    clWaitForEvents(1, &event), snapshot("16");
}

/* An event that a user event blocks is older than one that has ended, on another queue or on the same one. */
static void blocked(void)
{
    cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), other = new_queue(0);
    cl_event gate = clCreateUserEvent(context, NULL), event;
    launch(queue, 20, gate, NULL), launch(other, 21, NULL, NULL), launch(unordered, 22, gate, NULL), launch(unordered, 23, NULL, &event);
    OK(clWaitForEvents(1, &event) || clFinish(other));
    snapshot("blocked");
    OK(clSetUserEventStatus(gate, CL_COMPLETE) || clFinish(queue) || clFinish(unordered));
}

static void failures(void)
{
    launch(queue, 30, NULL, NULL);
    cl_kernel unset = clCreateKernel(program, "touch", NULL);
    assert(clEnqueueNDRangeKernel(queue, unset, 1, NULL, &(size_t){30}, &ONE, 0, NULL, NULL) == CL_INVALID_KERNEL_ARGS);
    cl_command_queue doomed = new_queue(0);
    cl_event gate = clCreateUserEvent(context, NULL), event;
    launch(doomed, 30, gate, &event);
    OK(clSetUserEventStatus(gate, -1));
    assert(clWaitForEvents(1, &event));
    OK(clFinish(queue));
}

static void *launch_many(void *on)
{
    for (int i = 0; i < 250; i++) launch(on, 40, NULL, NULL), i % 7 || clFinish(on);
    return (void *)(intptr_t)clFinish(on);
}

static void threads(void)
{
    pthread_t others[4];
    for (int i = 0; i < 4; i++) OK(pthread_create(&others[i], NULL, launch_many, i < 2 ? queue : new_queue(0)));
    for (int i = 0; i < 4; i++) OK(pthread_join(others[i], NULL));
    OK(clFinish(queue));
}

/* The child has the parent's event, which has ended but has not been collected. The driver's own table leads past the layer.
 * The child's call has no context, so that it stops short of the driver, whose locks another thread may have held. */
static void forks(void)
{
    launch(queue, 41, NULL, NULL);
    OK((*(cl_icd_dispatch **)queue)->clFinish(queue));
    if (!fork()) clReleaseContext(NULL), _exit(0);
    OK(wait(NULL) < 0 || clFinish(queue));
}

static void tasks(void)
{
    OK(clEnqueueTask(queue, kernel, 0, NULL, NULL) || clFinish(queue));
    for (size_t kernels = 1; EXTENSION(clCreateCommandBufferKHR) && kernels <= 2; kernels++) {
        cl_command_buffer_khr buffer = EXTENSION(clCreateCommandBufferKHR)(1, &queue, NULL, NULL);
        for (size_t i = 0; i < kernels; i++)
            OK(EXTENSION(clCommandNDRangeKernelKHR)(buffer, NULL, NULL, kernel, 1, NULL, &(size_t){50 + kernels}, &ONE, 0, NULL, NULL, NULL));
        OK(EXTENSION(clFinalizeCommandBufferKHR)(buffer) || EXTENSION(clEnqueueCommandBufferKHR)(0, NULL, buffer, 0, NULL, NULL));
        OK(clFinish(queue));
    }
}

/* Under timing_faults.c, a launch takes as many nanoseconds as its offset says. */
static void launch_taking(size_t ns, size_t size) { OK(clEnqueueNDRangeKernel(queue, kernel, 1, &ns, &size, &ONE, 0, NULL, NULL)); }

static void many_calls(void)
{
    for (size_t i = 0; i < 8000; i++) launch_taking((i < 500 ? 1000 : 9000) + i % 2 * 2000, 60), i % 100 || clFinish(queue);
    for (size_t i = 0; i < 1000; i++) launch_taking(200000, 61), i % 100 || clFinish(queue);
    OK(clFinish(queue));
}

static void split(void) { launch_taking(1000, 7), clFinish(queue); }

static void numbered_calls(void)
{
    for (size_t i = 1; i <= 210; i++) launch_taking(10000 * i, 7);
    OK(clFinish(queue));
}

#define CASE(name) {#name, name}
static const struct { const char *name; void (*run)(void); } CASES[] = {
    CASE(queries), CASE(set_property), CASE(own_events), CASE(waits), CASE(blocked), CASE(failures), CASE(threads), CASE(forks),
    CASE(tasks), CASE(many_calls), CASE(split), CASE(on_device), CASE(numbered_calls),
};

int main(int count, char **words)
{
    OK(clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = new_queue(0), out = clCreateBuffer(context, 0, sizeof host, NULL, NULL);
    program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    OK(clSetKernelArg(kernel = clCreateKernel(program, "touch", NULL), 0, sizeof out, &out));
    for (int word = 1; word < count; word++)
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
            if (!strcmp(CASES[i].name, words[word])) CASES[i].run();
    fflush(stdout);
    _exit(0);
}
