/* Times what has no event by the host's clock: builds, and the copying of host memory into a new buffer or image. */
#include <pthread.h>

#include "base/lock.h"
#include "base/threads.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "timing/host_times.h"
#include "timing/times.h"
#include "timing/timing.h"

/* A stopwatch runs while any thread is inside one of its calls, so that parallel builds do not add up past the wall time. */
typedef struct { uint64_t slot, since_ns; int threads; } Stopwatch;

static Stopwatch builds = {.slot = BUILD_SLOT}, copies = {.slot = HOST_COPY_SLOT};

static void advance(Stopwatch *stopwatch, int change)
{
    if (!stopwatch) return;
    lock();
    uint64_t now_ns = monotonic_ns();
    if (stopwatch->threads > 0) add_host_time(stopwatch->slot, now_ns - stopwatch->since_ns);
    stopwatch->since_ns = now_ns, stopwatch->threads += change;
    unlock();
}

static Stopwatch *started(Stopwatch *stopwatch)
{
    if (is_own_work()) return NULL;
    advance(stopwatch, 1);
    return stopwatch;
}

static void stop(Stopwatch **stopwatch) { advance(*stopwatch, -1); }

/* These hold until the end of the block. */
#define TIME_BUILD __attribute__((cleanup(stop))) Stopwatch *stopwatch = started(&builds)
#define TIME_COPY(flags) __attribute__((cleanup(stop))) Stopwatch *stopwatch = flags & CL_MEM_COPY_HOST_PTR ? started(&copies) : NULL

static cl_program with_binary(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                              const unsigned char **binaries, cl_int *statuses, cl_int *status)
{
    TIME_BUILD;
    return untimed_driver.CreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, ProgramCallback callback,
                    void *data)
{
    TIME_BUILD;
    return untimed_driver.BuildProgram(program, count, devices, options, callback, data);
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, cl_uint header_count,
                      const cl_program *headers, const char **names, ProgramCallback callback, void *data)
{
    TIME_BUILD;
    return untimed_driver.CompileProgram(program, count, devices, options, header_count, headers, names, callback, data);
}

static cl_program link_parts(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                             cl_uint part_count, const cl_program *parts, ProgramCallback callback, void *data, cl_int *status)
{
    TIME_BUILD;
    return untimed_driver.LinkProgram(context, count, devices, options, part_count, parts, callback, data, status);
}

static cl_mem buffer(cl_context context, cl_ulong flags, size_t size, void *host, cl_int *status)
{
    TIME_COPY(flags);
    return untimed_driver.CreateBuffer(context, flags, size, host, status);
}

static cl_mem buffer_with(cl_context context, const cl_ulong *properties, cl_ulong flags, size_t size, void *host, cl_int *status)
{
    TIME_COPY(flags);
    return untimed_driver.CreateBufferWithProperties(context, properties, flags, size, host, status);
}

static cl_mem image(cl_context context, cl_ulong flags, const cl_image_format *format, const cl_image_desc *shape, void *host,
                    cl_int *status)
{
    TIME_COPY(flags);
    return untimed_driver.CreateImage(context, flags, format, shape, host, status);
}

static cl_mem image_with(cl_context context, const cl_ulong *properties, cl_ulong flags, const cl_image_format *format,
                         const cl_image_desc *shape, void *host, cl_int *status)
{
    TIME_COPY(flags);
    return untimed_driver.CreateImageWithProperties(context, properties, flags, format, shape, host, status);
}

static cl_mem image_2d(cl_context context, cl_ulong flags, const cl_image_format *format, size_t width, size_t height,
                       size_t pitch, void *host, cl_int *status)
{
    TIME_COPY(flags);
    return untimed_driver.CreateImage2D(context, flags, format, width, height, pitch, host, status);
}

static cl_mem image_3d(cl_context context, cl_ulong flags, const cl_image_format *format, size_t width, size_t height,
                       size_t depth, size_t row, size_t slice, void *host, cl_int *status)
{
    TIME_COPY(flags);
    return untimed_driver.CreateImage3D(context, flags, format, width, height, depth, row, slice, host, status);
}

/* The threads that were inside a call are not in the child. */
static void stop_in_child(void) { builds.threads = copies.threads = 0; }

void hook_host_times(Calls *hooks)
{
    pthread_atfork(NULL, NULL, stop_in_child);
    hooks->CreateProgramWithBinary = with_binary;
    hooks->BuildProgram = build;
    hooks->CompileProgram = compile;
    hooks->LinkProgram = link_parts;
    hooks->CreateBuffer = buffer;
    hooks->CreateBufferWithProperties = buffer_with;
    hooks->CreateImage = image;
    hooks->CreateImageWithProperties = image_with;
    hooks->CreateImage2D = image_2d;
    hooks->CreateImage3D = image_3d;
}
