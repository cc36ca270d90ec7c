/* Follows kernel objects from their making to their release. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/mode.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/contexts.h"
#include "objects/kernels.h"
#include "objects/patterns.h"
#include "objects/programs.h"

typedef struct {
    size_t references;
    DeviceIdentity *identities;
    cl_program program;
    Context *context;
    Arguments arguments;
    atomic_uint *tally; /* This is NULL unless its arguments are followed. */
} Kernel;

static Map kernels, followed_names;

void follow_kernels_named(const char *name, size_t size) { map_put(&followed_names, name, size, &followed_names); }
bool is_followed(const char *name) { return map_get(&followed_names, name, strlen(name)); }

/* Each counts the kernels whose arguments are followed, among those whose handles have one hash. */
static atomic_uint tallies[1 << 12];

static atomic_uint *tally_of(cl_kernel handle) { return &tallies[(uint64_t)(uintptr_t)handle * 0x9e3779b97f4a7c15u >> 52]; }

/* This takes no lock, so setting the arguments of other kernels costs next to nothing. */
bool may_have_arguments(cl_kernel handle) { return atomic_load_explicit(tally_of(handle), memory_order_relaxed); }

/* Gives what drop_program gives. */
static struct Program *free_kernel(Kernel *kernel)
{
    if (!kernel) return NULL;
    struct Program *gone = kernel->identities ? drop_program(kernel->program) : NULL;
    if (kernel->tally) --*kernel->tally;
    free(kernel->identities);
    free_arguments(&kernel->arguments);
    free(kernel);
    return gone;
}

static void add_kernel(cl_kernel handle, cl_kernel original)
{
    size_t name_size = 0;
    driver.GetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &name_size);
    char *name = calloc(name_size + 1, 1);
    cl_uint count;
    Kernel *kernel = calloc(1, sizeof(Kernel));
    if (kernel && name && !driver.GetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, name_size, name, NULL) &&
        !driver.GetKernelInfo(handle, CL_KERNEL_PROGRAM, sizeof(cl_program), &kernel->program, NULL)) {
        kernel->references = 1;
        kernel->identities = hold_program(kernel->program, name, &kernel->context);
        if (mode.is_recording || is_followed(name)) ++*(kernel->tally = tally_of(handle));
        if (kernel->tally && original) copy_arguments(original, &kernel->arguments);
        else if (kernel->tally && !driver.GetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL) &&
                 (kernel->arguments.items = calloc(count + 1, sizeof(Argument))))
            kernel->arguments.count = count;
    }
    free(name);
    lock();
    Kernel *stale = map_remove(&kernels, BY_VALUE(handle));
    bool is_kept = kernel && kernel->identities && map_put(&kernels, BY_VALUE(handle), kernel);
    unlock();
    discard_program(free_kernel(stale));
    if (!is_kept) discard_program(free_kernel(kernel));
}

/* A device that the program does not list, such as a sub-device of one that it does, runs the build that all the listed
 * ones share, if there is one. The pattern comes with it, to save a second look-up. */
KernelIdentity *identity_of(cl_kernel handle, cl_device_id device, const char **pattern)
{
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    if (!kernel) return NULL;
    *pattern = pattern_of(&kernel->arguments);
    KernelIdentity *shared = kernel->identities->identity;
    for (const DeviceIdentity *entry = kernel->identities; entry->device; entry++) {
        if (entry->device == device) return entry->identity;
        if (entry->identity != shared) shared = NULL;
    }
    return shared;
}

Arguments *arguments_of(cl_kernel handle)
{
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    return kernel ? &kernel->arguments : NULL;
}

Context *context_of(cl_kernel handle)
{
    const Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    return kernel ? kernel->context : NULL;
}

static cl_kernel create(cl_program program, const char *name, cl_int *status)
{
    cl_kernel handle = driver.CreateKernel(program, name, status);
    if (handle) add_kernel(handle, NULL);
    return handle;
}

static cl_int create_all(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *count_out)
{
    cl_uint own_count = 0, *count = count_out ? count_out : &own_count;
    cl_int status = driver.CreateKernelsInProgram(program, room, handles, count);
    for (cl_uint i = 0; !status && handles && i < *count && i < room; i++) add_kernel(handles[i], NULL);
    return status;
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *status)
{
    cl_kernel handle = driver.CloneKernel(original, status);
    if (handle) add_kernel(handle, original);
    return handle;
}

static cl_int retain(cl_kernel handle)
{
    lock();
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    if (kernel) kernel->references++;
    unlock();
    return driver.RetainKernel(handle);
}

/* The entry goes first, because another thread may be given the handle as soon as the driver frees it. */
static cl_int release(cl_kernel handle)
{
    lock();
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    kernel = kernel && !--kernel->references ? map_remove(&kernels, BY_VALUE(handle)) : NULL;
    unlock();
    struct Program *gone = free_kernel(kernel);
    cl_int status = driver.ReleaseKernel(handle);
    discard_program(gone);
    return status;
}

void hook_kernels(Calls *hooks)
{
    hooks->CreateKernel = create;
    hooks->CreateKernelsInProgram = create_all;
    hooks->CloneKernel = clone_kernel;
    hooks->RetainKernel = retain;
    hooks->ReleaseKernel = release;
}
