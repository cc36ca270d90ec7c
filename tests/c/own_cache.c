/* A program that keeps its binary in the file cache.bin. It does what its arguments say, in order, and prints the local size
 * of each launch. A number is a launch's global size, and SIZExCOUNT launches that several times. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *SOURCE = "kernel void work(global int *a) { a[get_global_id(0)] = get_local_size(0); }";
static const char *OTHER = "kernel void other(global int *a) { *a = 1; }";

static cl_device_id device;
static cl_context context;

static cl_kernel build(void)
{
    static unsigned char bytes[1 << 20];
    const unsigned char *binary = bytes;
    FILE *file = fopen("cache.bin", "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    cl_program program = file ? clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL)
                              : clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL);
    assert(!clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    if (!file) {
        assert(!clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) && size <= sizeof bytes);
        assert(!clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        fwrite(bytes, 1, size, file = fopen("cache.bin", "wb"));
    }
    fclose(file);
    return clCreateKernel(program, "work", NULL);
}

static void launch(const char *word)
{
    static cl_kernel kernel;
    static cl_command_queue queue;
    static cl_mem buffer;
    if (!kernel) {
        kernel = build();
        queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
        buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, NULL, NULL);
        assert(!clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    }
    size_t size, count = 1, local = 2;
    sscanf(word, "%zux%zu", &size, &count);
    while (count--) assert(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &local, 0, NULL, NULL));
    int found;
    assert(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof found, &found, 0, NULL, NULL));
    printf("%d\n", found);
    fflush(stdout);
}

/* Exit handlers run last first, so in a child this one ends it after the layer's and before the driver's. */
static pid_t first_process;
static void end_child(void)
{
    if (getpid() != first_process) _exit(0);
}

int main(int count, char **words)
{
    cl_platform_id platform;
    first_process = getpid();
    atexit(end_child);
    assert(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    for (char **word = words + 1; word < words + count; word++) {
        if (!strcmp(*word, "other")) assert(!clBuildProgram(clCreateProgramWithSource(context, 1, &OTHER, NULL, NULL), 0, NULL, NULL, NULL, NULL));
        else if (!strcmp(*word, "fork")) fork() ? (void)wait(NULL) : exit(0);
        else if (!strcmp(*word, "pause")) getchar();
        else launch(*word);
    }
}
