/* groups FILE.cl SIZE... runs the kernel `shifted` of tests/programs/groups.cl, and prints a sum of each output. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words)
{
    static char text[1 << 14];
    if (!fread(text, 1, sizeof text - 1, fopen(words[1], "r"))) return 1;
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 2;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL);
    if (clBuildProgram(program, 1, &device, "", NULL, NULL)) return 3;
    cl_kernel kernel = clCreateKernel(program, "shifted", NULL);
    for (int word = 2; word < count; word++) {
        size_t size = (size_t)atol(words[word]), one = 1;
        cl_int *values = calloc(size, sizeof *values);
        cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size * sizeof *values, values, NULL);
        clSetKernelArg(kernel, 0, sizeof out, &out);
        for (size_t call = 1; call <= 12; call++) {
            struct { cl_int factor; cl_char term; } line = {(cl_int)call, 3};
            clSetKernelArg(kernel, 1, sizeof line, &line);
            if (clEnqueueNDRangeKernel(queue, kernel, 1, &call, &size, &one, 0, NULL, NULL)) return 4;
        }
        if (clEnqueueReadBuffer(queue, out, CL_TRUE, 0, size * sizeof *values, values, 0, NULL, NULL)) return 5;
        unsigned long sum = 0;
        for (size_t item = 0; item < size; item++) sum = sum * 31 + (unsigned long)values[item];
        printf("%zu %lu\n", size, sum);
        free(values);
    }
    return 0;
}
