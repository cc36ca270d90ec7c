/* An ordinary OpenCL program that knows nothing of cltune.
 *
 *   cc -O2 -o transpose examples/transpose.c -lOpenCL
 *   cltune run ./transpose
 *   cltune load cltune.csv ./transpose
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 50 };
static const char *SOURCE =
    "kernel void transpose(global const int *in, global int *out, int side) {\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    out[x * side + y] = in[y * side + x];\n"
    "}\n";

static void require(cl_int status, const char *what)
{
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "%s failed: %d\n", what, status);
    exit(1);
}

static cl_device_id find_device(cl_device_type type)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device;
    require(clGetPlatformIDs(16, platforms, &count), "clGetPlatformIDs");
    for (cl_uint i = 0; i < count && i < 16; i++)
        if (clGetDeviceIDs(platforms[i], type, 1, &device, NULL) == CL_SUCCESS) return device;
    return NULL;
}

static double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(void)
{
    cl_device_id gpu = find_device(CL_DEVICE_TYPE_GPU), device = gpu ? gpu : find_device(CL_DEVICE_TYPE_ALL);
    cl_int status, side = gpu ? 4096 : 1024;
    size_t global[2] = {side, side}, bytes = sizeof(int) * side * side;
    int *host = malloc(bytes);
    for (int i = 0; i < side * side; i++) host[i] = i;

    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    require(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    require(clBuildProgram(program, 1, &device, NULL, NULL, NULL), "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "transpose", NULL);
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, host, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof in, &in);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    clSetKernelArg(kernel, 2, sizeof side, &side);

    double start = 0;
    for (int round = -1; round < ROUNDS; round++) {
        require(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, NULL, 0, NULL, NULL), "clEnqueueNDRangeKernel");
        if (round < 0) { /* a warm-up */
            clFinish(queue);
            start = now_ms();
        }
    }
    clFinish(queue);
    printf("%.3f ms for each transpose of %dx%d\n", (now_ms() - start) / ROUNDS, side, side);

    require(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, host, 0, NULL, NULL), "clEnqueueReadBuffer");
    int wrong = 0;
    for (int i = 0; i < side * side; i++) wrong += host[i] != i % side * side + i / side;
    printf("%d wrong values\n", wrong);
    free(host);
    return wrong != 0;
}
