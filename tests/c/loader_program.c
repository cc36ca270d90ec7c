/* Lists the platforms, launches one kernel on the first, and prints the local size that the kernel got.
 * With -DOPENED it takes its calls from the library that its last argument names, after it has opened the others. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef OPENED
#define CALL(name) ((__typeof__(&name))dlsym(library, #name))
#else
#define CALL(name) name
#endif

static const char *SOURCE = "kernel void work(global int *a) { a[get_global_id(0)] = get_local_size(0); }";

int main(int count, char **words)
{
    void *library = RTLD_DEFAULT;
    /* A library that is closed unused, as by a program that probes for one, must not use up a front. */
    for (int i = 0; i < 5 && count > 1; i++) dlclose(dlopen(words[count - 1], RTLD_LAZY));
    for (int i = 1; i < count; i++)
        if (!(library = dlopen(words[i], RTLD_LAZY))) return puts(dlerror()), 1;

    cl_platform_id platforms[8];
    cl_uint listed = 0;
    CALL(clGetPlatformIDs)(8, platforms, &listed);
    for (cl_uint i = 0; i < listed; i++) {
        char name[256];
        CALL(clGetPlatformInfo)(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        printf("platform %s\n", name);
    }
    printf("clCloneKernel is %s\n", dlsym(library, "clCloneKernel") ? "there" : "absent");
    if (!listed) return 1;

    cl_device_id device;
    CALL(clGetDeviceIDs)(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = CALL(clCreateCommandQueue)(context, device, 0, NULL);
    cl_program program = CALL(clCreateProgramWithSource)(context, 1, &SOURCE, NULL, NULL);
    if (CALL(clBuildProgram)(program, 1, &device, NULL, NULL, NULL)) return 1;
    cl_kernel kernel = CALL(clCreateKernel)(program, "work", NULL);
    cl_mem buffer = CALL(clCreateBuffer)(context, CL_MEM_READ_WRITE, 64 * sizeof(int), NULL, NULL);
    CALL(clSetKernelArg)(kernel, 0, sizeof buffer, &buffer);
    int (*launch_from_within)(cl_command_queue, cl_kernel) = dlsym(library, "launch_from_within");
    if (launch_from_within && getenv("LAUNCH_FROM_WITHIN") && launch_from_within(queue, kernel)) return 1;

    size_t global = 64, local = 8, origin[3] = {0}, region[3] = {sizeof(int), 1, 1};
    int got = 0;
    if (CALL(clEnqueueNDRangeKernel)(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL)) return 1;
    /* No call has more parameters than this one. */
    cl_event read = NULL;
    CALL(clEnqueueReadBufferRect)(queue, buffer, CL_FALSE, origin, origin, region, 0, 0, 0, 0, &got, 0, NULL, &read);
    if (CALL(clWaitForEvents)(1, &read)) return 1;
    printf("local size %d\n", got);
    return 0;
}
