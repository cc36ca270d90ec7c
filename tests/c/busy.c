/* Does at once what could trip a layer: threads, reused handles, callbacks, user events, sub-buffers, images, fork. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ITEMS = 1009, THREADS = 3, ROUNDS = 40 };
static const char *SOURCES[] = {
    "kernel void add(global int *a, int step) { a[get_global_id(0)] += step; }",
    "kernel void add(global int *a, int step) { a[get_global_id(0)] += 2 * step; }",
    "kernel void look(read_only image2d_t i, sampler_t s, global float4 *a) { a[get_global_id(0)] = read_imagef(i, s, (int2)(0)); }",
};
static cl_context context;
static cl_device_id device;
static cl_program programs[2];
static atomic_int callbacks;

static cl_program build(int number)
{
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCES[number], NULL, NULL);
    assert(!clBuildProgram(program, 1, &device, "-I . -D UNUSED=1", NULL, NULL));
    return program;
}

static void count(cl_event event, cl_int state, void *data) { callbacks += state == CL_COMPLETE && data == &callbacks; }

static void *work(void *unused)
{
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    int values[2 * ITEMS] = {0}, step = 1;
    size_t size = ITEMS;
    cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, ITEMS * sizeof(int)}, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        cl_kernel kernel = clCreateKernel(programs[round % 2], "add", NULL);
        cl_event gate = clCreateUserEvent(context, NULL), done;
        if (round > 1) clSetUserEventStatus(gate, CL_COMPLETE);
        clSetKernelArg(kernel, 0, sizeof part, &part);
        clSetKernelArg(kernel, 1, sizeof step, &step);
        assert(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 1, &gate, &done));
        assert(clEnqueueNDRangeKernel(queue, kernel, 0, NULL, &size, NULL, 0, NULL, NULL) == CL_INVALID_WORK_DIMENSION);
        clSetEventCallback(done, CL_COMPLETE, count, &callbacks);
        if (round <= 1) clSetUserEventStatus(gate, CL_COMPLETE);
        clEnqueueReadBuffer(queue, part, CL_TRUE, 0, ITEMS * sizeof(int), values, 1, &done, NULL);
        for (int i = 0; i < ITEMS; i++) assert(values[i] == round + 1 + (round + 1) / 2);
        clReleaseEvent(gate), clReleaseEvent(done), clReleaseKernel(kernel);
    }
    clReleaseMemObject(part), clReleaseMemObject(whole), clReleaseCommandQueue(queue);
    return NULL;
}

static void use_an_image(void)
{
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = build(2);
    cl_kernel kernel;
    assert(!clCreateKernelsInProgram(program, 1, &kernel, NULL));
    clReleaseProgram(program);
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_FLOAT},
                                 &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 2, 2}, (float[16]){1}, NULL);
    cl_mem out = clCreateBuffer(context, 0, 16 * ITEMS, NULL, NULL);
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
    clSetKernelArg(kernel, 0, sizeof image, &image), clSetKernelArg(kernel, 1, sizeof sampler, &sampler);
    clSetKernelArg(kernel, 2, sizeof out, &out);
    assert(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL) && !clFinish(queue));
}

int main(void)
{
    cl_platform_id platform;
    assert(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    clReleaseProgram(build(1));
    programs[0] = build(0), programs[1] = build(1);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0, status; i < 5; i++) {
        if (!fork()) _exit(clRetainProgram(NULL) == CL_SUCCESS); /* takes the layer's lock */
        assert(wait(&status) > 0 && status == 0);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    use_an_image();
    while (callbacks < THREADS * ROUNDS) usleep(1000);
    puts("all is well");
}
