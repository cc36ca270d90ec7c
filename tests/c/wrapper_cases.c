/* Does what its arguments say, in order. A launch is GLOBAL[:LOCAL[:OFFSET]], with sizes such as 4x64. It checks that each
 * work-item ran once with the right arguments, and prints the status or who ran, with the real global and local sizes.
 * SOURCE and OPTIONS are those of the program. If CACHE names a file, the program keeps its binary there. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <assert.h>
#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 64, PIXEL = 1000, PAIR = 100 };
typedef struct { cl_ulong is_wrapped, global[2], local[2], size, offset; int runs[SIDE][SIDE]; } Result;
typedef struct { cl_command_queue queue; cl_kernel kernel; cl_mem buffer; int add; Result *svm; } Lane;

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_program program;
static cl_mem image;
static cl_sampler sampler;
static const char *name = "work";
static const cl_event *waits; /* A list with a count of 0 is an error. */
static int is_timed;
static void *svm;
static const Result NOTHING;
static const cl_event NO_EVENT[1];

size_t __sanitizer_get_current_allocated_bytes(void);

static void build(void)
{
    static unsigned char bytes[1 << 20];
    const unsigned char *binary = bytes;
    const char *source = getenv("SOURCE"), *cache = getenv("CACHE");
    FILE *file = cache ? fopen(cache, "rb") : NULL;
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    program = file ? clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL)
                   : clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    assert(!clBuildProgram(program, 1, &device, getenv("OPTIONS"), NULL, NULL));
    if (cache && !file) {
        assert(!clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) && size <= sizeof bytes);
        assert(!clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        fwrite(bytes, 1, size, file = fopen(cache, "wb"));
    }
    if (file) fclose(file);
}

static void set_add(Lane *lane, int add) { lane->add = add, assert(!clSetKernelArg(lane->kernel, 1, sizeof add, &add)); }

static void replace_kernel(Lane *lane, cl_kernel kernel)
{
    assert(kernel);
    if (lane->kernel) clReleaseKernel(lane->kernel);
    lane->kernel = kernel;
}

static void new_kernel(Lane *lane)
{
    const int pair[3] = {0, 0, PAIR};
    replace_kernel(lane, clCreateKernel(program, name, NULL));
    set_add(lane, lane->add + 1);
    cl_kernel kernel = lane->kernel;
    assert(!clSetKernelArg(kernel, 0, sizeof(cl_mem), &lane->buffer) && !clSetKernelArg(kernel, 2, sizeof(cl_mem), NULL));
    assert(!clSetKernelArg(kernel, 3, sizeof pair, pair) && !clSetKernelArg(kernel, 4, sizeof image, &image));
    assert(!clSetKernelArg(kernel, 5, sizeof sampler, &sampler));
    lane->svm = NULL;
}

static cl_mem new_buffer(void) { return clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(Result), NULL, NULL); }

static Lane open_lane(int add)
{
    Lane lane = {clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL), NULL, new_buffer(), add, NULL};
    new_kernel(&lane);
    return lane;
}

static void close_lane(Lane *lane) { clReleaseKernel(lane->kernel), clReleaseMemObject(lane->buffer), clReleaseCommandQueue(lane->queue); }

static Lane open_context(void)
{
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
    image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_SIGNED_INT32}, &shape, (int[4]){PIXEL}, NULL);
    sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    build();
    return open_lane(0);
}

static cl_int launch(Lane *lane, int dimensions, size_t *global, size_t *local, size_t *offset, Result *result)
{
    cl_event event;
    cl_ulong start, end;
    if (lane->svm) assert(!clEnqueueSVMMemcpy(lane->queue, CL_TRUE, lane->svm, &NOTHING, sizeof NOTHING, 0, NULL, NULL));
    else assert(!clEnqueueWriteBuffer(lane->queue, lane->buffer, CL_TRUE, 0, sizeof NOTHING, &NOTHING, 0, NULL, NULL));
    cl_int status = clEnqueueNDRangeKernel(lane->queue, lane->kernel, dimensions, offset, global, local, 0, waits, is_timed ? &event : NULL);
    if (status) return status;
    if (lane->svm) clEnqueueSVMMemcpy(lane->queue, CL_TRUE, result, lane->svm, sizeof *result, 0, NULL, NULL);
    else clEnqueueReadBuffer(lane->queue, lane->buffer, CL_TRUE, 0, sizeof *result, result, 0, NULL, NULL);
    if (is_timed) {
        assert(!clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
        assert(!clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) && start < end && !clReleaseEvent(event));
    }
    assert(!result->is_wrapped || (result->size == global[0] && result->offset == offset[0]));
    for (size_t y = 0; y < SIDE && global[0] <= SIDE; y++)
        for (size_t x = 0; x < SIDE; x++)
            assert(result->runs[y][x] == (x - offset[0] < global[0] && y - offset[1] < global[1] ? lane->add + PAIR + PIXEL : 0));
    return CL_SUCCESS;
}

static void launch_and_print(Lane *lane, char *word)
{
    size_t sizes[3][2] = {{1, 1}};
    int counts[3] = {0};
    for (int i = 0; word; i++) counts[i] = sscanf(strsep(&word, ":"), "%zux%zu", sizes[i], sizes[i] + 1);
    Result result;
    cl_int status = launch(lane, counts[0], sizes[0], counts[1] > 0 ? sizes[1] : NULL, sizes[2], &result);
    if (status) printf("%d\n", status);
    else if (result.is_wrapped) printf("wrapped %lux%lu %lux%lu\n", result.global[0], result.global[1], result.local[0], result.local[1]);
    else printf("own %lux%lu\n", result.local[0], result.local[1]);
    waits = NULL;
}

static void assert_wrapped(Lane *lane, size_t size)
{
    Result result;
    assert(!launch(lane, 1, (size_t[]){size, 1}, NULL, (size_t[2]){0}, &result) && result.is_wrapped);
}

static void *run_thread(void *number)
{
    Lane lane = open_lane(10000 * (int)(size_t)number);
    for (int i = 0; i < 100; i++) new_kernel(&lane), assert_wrapped(&lane, 1 + i % SIDE);
    close_lane(&lane);
    return NULL;
}

static cl_uint references(void)
{
    cl_uint count;
    assert(!clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

static void try_shapes(Lane *lane, size_t first, size_t count)
{
    for (size_t size = first; size < first + count; size++) assert_wrapped(lane, size);
}

static void obey(Lane *lane, char *word)
{
#define ON(text) if (!strcmp(word, text))
    ON("fresh") new_kernel(lane);
    ON("fixed") name = "fixed", new_kernel(lane);
    ON("clone") replace_kernel(lane, clCloneKernel(lane->kernel, NULL));
    ON("unset") replace_kernel(lane, clCreateKernel(program, name, NULL));
    ON("add") set_add(lane, lane->add + 1);
    ON("bad_waits") waits = NO_EVENT;
    ON("timed") is_timed = !is_timed;
    ON("early") clReleaseContext(context);
    ON("no_program") clReleaseProgram(program);
    ON("buffer") clReleaseMemObject(lane->buffer), lane->buffer = new_buffer(), clSetKernelArg(lane->kernel, 0, sizeof(cl_mem), &lane->buffer);
    ON("svm") assert(!clSetKernelArgSVMPointer(lane->kernel, 0, lane->svm = svm = svm ? svm : clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof(Result), 0)));
    ON("pointers") assert(!clSetKernelExecInfo(lane->kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof lane->svm, &lane->svm));
    ON("extension") {
        cl_int (*set)(cl_kernel, cl_uint, const void *) = clGetExtensionFunctionAddressForPlatform(platform, "clSetKernelArgMemPointerINTEL");
        assert(!set(lane->kernel, 0, lane->svm));
    }
    ON("released") { /* A sub-buffer keeps the buffer alive. */
        cl_mem parent = lane->buffer;
        lane->buffer = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, sizeof(Result)}, NULL);
        clReleaseMemObject(parent);
    }
    ON("threads") {
        pthread_t threads[3];
        for (size_t i = 0; i < 3; i++) pthread_create(threads + i, NULL, run_thread, (void *)(i + 1));
        for (size_t i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    }
    ON("rebuild") {
        clReleaseKernel(lane->kernel), lane->kernel = NULL;
        assert(!clBuildProgram(program, 1, &device, getenv("OPTIONS"), NULL, NULL));
        new_kernel(lane);
    }
    ON("context") {
        close_lane(lane), clReleaseProgram(program), clReleaseMemObject(image), clReleaseSampler(sampler);
        clSVMFree(context, svm), svm = NULL;
        /* A driver's own thread may hold a finished command a little longer. A leak outlasts the wait. */
        for (int i = 0; i < 5000 && references() > 1; i++) usleep(1000);
        printf("references %u\n", references());
        clReleaseContext(context);
        *lane = open_context();
    }
    ON("shapes") {
        try_shapes(lane, 1000, 510);
        size_t before = __sanitizer_get_current_allocated_bytes();
        try_shapes(lane, 2000, 600);
        printf("%s\n", __sanitizer_get_current_allocated_bytes() < before + 30000 ? "flat" : "growing");
    }
}

int main(int count, char **words)
{
    assert(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    Lane lane = open_context();
    for (int i = 1; i < count; i++) (isdigit(*words[i]) ? launch_and_print : obey)(&lane, words[i]);
}
