/* Uses OpenCL in the less common ways that its arguments name. A case that the runtime cannot do prints "unsupported".
 * The kernel `which` stores the WHICH that it was built with, and that is printed, so a test knows which build ran. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define EXTENSION(name) ((name##_fn)clGetExtensionFunctionAddressForPlatform(platform, #name))
#define REQUIRE(condition) if (!(condition)) return (void)puts("unsupported")

static const char *SOURCE = "#ifndef WHICH\n#define WHICH 0\n#endif\n"
                            "kernel void which(global int *out, long number) { *out = WHICH; }";
static const size_t ONE = 1;
static const cl_device_partition_property TWO_SINGLE_UNITS[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
static cl_platform_id platform;
static cl_device_id devices[2];
static cl_uint device_count;
static cl_context context;
static cl_command_queue queue;
static cl_mem out;
static cl_kernel _Atomic made;
static atomic_int callbacks;

static void use_devices(cl_uint count, const cl_device_id *list)
{
    context = clCreateContext(NULL, count, list, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, list[0], 0, NULL);
    out = clCreateBuffer(context, 0, sizeof(int), NULL, NULL);
}

static cl_program unbuilt(void) { return clCreateProgramWithSource(context, 1, &SOURCE, NULL, NULL); }

static cl_program built(const char *options)
{
    cl_program program = unbuilt();
    assert(!clBuildProgram(program, 0, NULL, options, NULL, NULL));
    return program;
}

static cl_kernel kernel_of(cl_program program)
{
    cl_kernel kernel = clCreateKernel(program, "which", NULL);
    if (kernel) clSetKernelArg(kernel, 0, sizeof out, &out), clSetKernelArg(kernel, 1, sizeof(cl_long), &(cl_long){0});
    return kernel;
}

/* Each launch has a global size of its own, which tells the launches apart in the spool. */
static void launch(cl_kernel kernel, size_t size) { assert(!clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &ONE, 0, NULL, NULL)); }

static void show(cl_kernel kernel, size_t size)
{
    int which;
    launch(kernel, size);
    assert(!clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof which, &which, 0, NULL, NULL));
    printf("%zu %d\n", size, which);
}

static void make_kernel(cl_program program, void *data)
{
    assert(data == &made);
    made = kernel_of(program);
    callbacks++;
}

static cl_kernel kernel_from_callback(void)
{
    while (!callbacks) usleep(1000);
    callbacks--;
    return made;
}

static void plain(void) { show(kernel_of(built(getenv("OPTIONS"))), 1); }

static void rebuild(void)
{
    cl_program program = unbuilt();
    assert(!clBuildProgram(program, 0, NULL, "-DWHICH=1", make_kernel, &made));
    cl_kernel first = kernel_from_callback();
    show(first, 1);
    assert(clBuildProgram(program, 0, NULL, "-DWHICH=2", NULL, NULL) == CL_INVALID_OPERATION);
    show(kernel_of(program), 2);
    assert(clBuildProgram(program, 0, NULL, "-DWHICH=2", make_kernel, &made) == CL_INVALID_OPERATION);
    show(callbacks ? kernel_from_callback() : kernel_of(program), 3);

    program = built("-DWHICH=1");
    assert(clBuildProgram(program, 1, NULL, "-DWHICH=2", NULL, NULL) == CL_INVALID_VALUE);
    cl_kernel kernel = kernel_of(program);
    show(kernel, 4);
    program = built("-DWHICH=1");
    assert(!clBuildProgram(program, 0, NULL, "-DWHICH=2", make_kernel, &made));
    show(kernel_from_callback(), 5);
}

/* tests/c/late_builds.c runs these builds on a thread, and keeps the old executable when one fails. */
static void late_builds(void)
{
    cl_program program = unbuilt();
    assert(!clBuildProgram(program, 0, NULL, "-DWHICH=1", make_kernel, &made));
    show(kernel_from_callback(), 1);
    assert(!clBuildProgram(program, 0, NULL, "-DWHICH=nonsense", make_kernel, &made));
    show(kernel_from_callback(), 2);
    show(kernel_of(program), 3);
}

static cl_kernel built_apart(void)
{
    use_devices(2, devices);
    cl_program program = unbuilt();
    assert(!clBuildProgram(program, 1, &devices[0], "-DWHICH=1", NULL, NULL));
    assert(!clBuildProgram(program, 1, &devices[1], "-DWHICH=2", NULL, NULL));
    return kernel_of(program);
}

/* PoCL drops the first device's executable at the second build, so only the second device runs. */
static void build_each_device(void)
{
    REQUIRE(device_count > 1);
    cl_kernel kernel = built_apart();
    queue = clCreateCommandQueue(context, devices[1], 0, NULL);
    show(kernel, 1);
}

static void build_each_sub_device(void)
{
    REQUIRE(!clCreateSubDevices(devices[0], TWO_SINGLE_UNITS, 2, devices, NULL));
    cl_kernel kernel = built_apart();
    show(kernel, 1);
    queue = clCreateCommandQueue(context, devices[1], 0, NULL);
    show(kernel, 2);
}

static void link_with_callback(void)
{
    cl_program part = unbuilt();
    assert(!clCompileProgram(part, 0, NULL, "-DWHICH=1", 0, NULL, NULL, NULL, NULL));
    assert(clCompileProgram(part, 1, NULL, "-DWHICH=2", 0, NULL, NULL, NULL, NULL));
    assert(clLinkProgram(context, 0, NULL, NULL, 1, &part, make_kernel, &made, NULL));
    show(kernel_from_callback(), 1);
    for (int which = 1; which <= 2; which++) {
        part = unbuilt();
        assert(!clCompileProgram(part, 0, NULL, which == 1 ? "-DWHICH=1" : "-DWHICH=2", 0, NULL, NULL, NULL, NULL));
        show(kernel_of(clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, NULL)), 1 + which);
    }
}

static void sub_device(void)
{
    cl_device_id parts[2];
    REQUIRE(!clCreateSubDevices(devices[0], TWO_SINGLE_UNITS, 2, parts, NULL));
    use_devices(1, parts);
    cl_program program = unbuilt();
    assert(!clBuildProgram(program, 1, parts, NULL, NULL, NULL));
    show(kernel_of(program), 1);
}

static void do_nothing(void *unused) {}

static int has_native_kernels(void)
{
    cl_device_exec_capabilities kinds = 0;
    clGetDeviceInfo(devices[0], CL_DEVICE_EXECUTION_CAPABILITIES, sizeof kinds, &kinds, NULL);
    return kinds & CL_EXEC_NATIVE_KERNEL;
}

static void tasks(void)
{
    REQUIRE(has_native_kernels());
    cl_kernel kernel = kernel_of(built(NULL));
    for (int i = 0; i < 3; i++) assert(!clEnqueueTask(queue, kernel, 0, NULL, NULL));
    launch(kernel, 1);
    for (int i = 0; i < 2; i++) assert(!clEnqueueNativeKernel(queue, do_nothing, &(int){0}, sizeof(int), 0, NULL, NULL, 0, NULL, NULL));
}

static void command_buffers(void)
{
    REQUIRE(EXTENSION(clCreateCommandBufferKHR));
    cl_kernel kernel = kernel_of(built(NULL));
    cl_command_buffer_khr buffer = EXTENSION(clCreateCommandBufferKHR)(1, &queue, NULL, NULL);
    const size_t sizes[] = {2, 2, 3};
    for (int i = 0; i < 3; i++)
        assert(!EXTENSION(clCommandNDRangeKernelKHR)(buffer, NULL, NULL, kernel, 1, NULL, &sizes[i], &ONE, 0, NULL, NULL, NULL));
    assert(!EXTENSION(clFinalizeCommandBufferKHR)(buffer));
    assert(!EXTENSION(clRetainCommandBufferKHR)(buffer) && !EXTENSION(clReleaseCommandBufferKHR)(buffer));
    for (int i = 0; i < 4; i++) assert(!EXTENSION(clEnqueueCommandBufferKHR)(0, NULL, buffer, 0, NULL, NULL) && !clFinish(queue));
    launch(kernel, 2);
}

static void every_platform(void)
{
    cl_platform_id platforms[8];
    cl_uint count;
    assert(!clGetPlatformIDs(8, platforms, &count));
    clEnqueueCommandBufferKHR_fn first = EXTENSION(clEnqueueCommandBufferKHR);
    for (cl_uint i = 0; i < count; i++) {
        assert(!clGetDeviceIDs(platform = platforms[i], CL_DEVICE_TYPE_ALL, 1, devices, NULL));
        assert((first == EXTENSION(clEnqueueCommandBufferKHR)) == !i);
        use_devices(1, devices);
        command_buffers();
        clFinish(queue);
    }
}

static void arguments(void)
{
    cl_kernel kernel = kernel_of(built(NULL));
    launch(kernel, 1);
    clSetKernelArg(kernel, 1, sizeof(cl_long), &(cl_long){7});
    launch(kernel, 2);
    /* The driver's own table leads past the layer, as an extension that makes buffers would. */
    cl_mem unseen = (*(cl_icd_dispatch **)context)->clCreateBuffer(context, 0, sizeof(int), NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof unseen, &unseen);
    launch(kernel, 3);
    kernel = kernel_of(built("-cl-kernel-arg-info"));
    clSetKernelArg(kernel, 0, sizeof unseen, &unseen);
    launch(kernel, 4);
}

static void unified_memory(void)
{
    REQUIRE(EXTENSION(clSharedMemAllocINTEL));
    cl_kernel kernel = kernel_of(built(NULL));
    void *shared = EXTENSION(clSharedMemAllocINTEL)(context, devices[0], NULL, 64, 0, NULL);
    assert(!EXTENSION(clSetKernelArgMemPointerINTEL)(kernel, 0, shared));
    launch(kernel, 1);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    launch(kernel, 2);
    assert(!clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, sizeof shared, &shared));
    /* Intel's CPU runtime refuses this launch, but only after the layer has seen it. */
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){3}, &ONE, 0, NULL, NULL);
}

static void launch_in_callback(cl_event event, cl_int state, void *kernel)
{
    launch(kernel, 3);
    callbacks++;
}

static void take_long(void *unused) { usleep(1300000); }

static void waits(void)
{
    REQUIRE(has_native_kernels());
    cl_kernel kernel = kernel_of(built(NULL));
    assert(!clEnqueueNativeKernel(queue, take_long, &(int){0}, sizeof(int), 0, NULL, NULL, 0, NULL, NULL));
    launch(kernel, 1);
    cl_event gate = clCreateUserEvent(context, NULL), trigger = clCreateUserEvent(context, NULL);
    clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
    launch(kernel, 2);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
    clSetEventCallback(trigger, CL_COMPLETE, launch_in_callback, kernel);
    clSetUserEventStatus(trigger, CL_COMPLETE);
    while (!callbacks) usleep(1000);
}

/* The limit is set only once the driver has written its own files. */
static void large_inputs(void)
{
    cl_program program = built(NULL);
    cl_kernel kernel = kernel_of(program);
    show(kernel, 1);
    size_t size;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    unsigned char *binary = malloc(size);
    signal(SIGXFSZ, SIG_DFL); /* Intel's compiler installs a handler. */
    if (getenv("FILE_LIMIT")) setrlimit(RLIMIT_FSIZE, &(struct rlimit){atol(getenv("FILE_LIMIT")), RLIM_INFINITY});
    if (getenv("ASK_FOR_BINARY")) assert(!clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    cl_mem large = clCreateBuffer(context, 0, 1 << 20, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof large, &large);
    for (size = 2; size <= 40; size++) /* Equal inputs would be stored only once. */
        clEnqueueFillBuffer(queue, large, &size, 1, 0, 1 << 20, 0, NULL, NULL), launch(kernel, size);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    assert(!sigismember(&blocked, SIGXFSZ) && signal(SIGXFSZ, SIG_DFL) == SIG_DFL);
}

static void child(void)
{
    printf("%s\n", getenv("OPENCL_LAYERS"));
    fflush(stdout);
    execl("/proc/self/exe", "child", "plain", NULL);
}

#define CASE(name) {#name, name}
static const struct { const char *name; void (*run)(void); } CASES[] = {
    CASE(plain), CASE(rebuild), CASE(late_builds), CASE(build_each_device), CASE(link_with_callback), CASE(sub_device),
    CASE(tasks), CASE(command_buffers), CASE(every_platform), CASE(arguments), CASE(unified_memory), CASE(waits),
    CASE(build_each_sub_device), CASE(large_inputs), CASE(child),
};

int main(int count, char **words)
{
    assert(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, &device_count));
    use_devices(1, devices);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        if (!strcmp(CASES[i].name, words[1])) CASES[i].run();
    return clFinish(queue);
}
