/* These are the functions that loaders call. All work starts here, and nothing runs from a constructor. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "timing.h"

#define EXPORT __attribute__((visibility("default")))

typedef struct Dispatch { struct Dispatch *previous; Entry entries[]; } Dispatch;

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static Dispatch *dispatches;
static bool has_started;
static atomic_bool is_timing_hook;
static const void *ignored_loader;

static void start(void)
{
    if (pthread_atfork(lock, unlock, unlock)) return;
    read_variables();
    hook_programs(&all_hooks);
    hook_builds(&all_hooks);
    hook_links(&all_hooks);
    hook_program_binaries(&all_hooks);
    hook_kernels(&all_hooks);
    hook_devices(&all_hooks);
    hook_enqueues(&all_hooks);
    if (is_timing) hook_timing(&timing_hooks);
    if (is_recording) hook_events(&all_hooks);
    if (is_recording || has_wrappers) {
        hook_arguments(&all_hooks);
        hook_objects(&all_hooks);
    }
}

static const void *library_at(const void *address)
{
    Dl_info library;
    return dladdr(address, &library) ? library.dli_fbase : NULL;
}

/* cltune's pyopencl hook calls this first, with any function of pyopencl's loader, because it serves that loader's
 * launches itself. The layer at most times them, and goes on serving the loaders of the process's other libraries. */
EXPORT void cltune_ignore_loader(const void *function)
{
    const void *loader = library_at(function);
    pthread_mutex_lock(&starting);
    ignored_loader = loader;
    pthread_mutex_unlock(&starting);
}

/* Gives the hook a slot to time a launch in, or 0 if its loader is not timed or there is no room. */
EXPORT uint64_t cltune_new_slot(void)
{
    uint64_t slot;
    return is_timing_hook && new_counter(&slot) ? slot : 0;
}

/* Until this is called again, the kernels that this thread enqueues through the hook's loader are one call of the slot. */
EXPORT void cltune_time_as(uint64_t slot, int arm) { time_as(slot, (Arm)arm); }

static void serve(int number, bool is_timed_only, cl_uint count, Entry *entries)
{
    USE_DRIVER(number);
    /* The layer keeps the loader's functions, so it must stay mapped even if the program closes it. */
    Dl_info loader;
    if (dladdr((void *)untimed_driver.EnqueueNDRangeKernel, &loader)) dlopen(loader.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    give_hooks(number, is_timed_only, count, entries);
    if (is_timed_only) {
        is_timing_hook = is_timing;
        return;
    }
#define FOLLOW(place, name) \
    if (place < count && (has_spool() || has_wrappers)) entries[place] = (Entry)follow_extension("cl" #name, (void *)entries[place]);
    OPENCL_LOOK_UPS(FOLLOW)
}

/* The loader is known by the caller's address, since `target` may hold the functions of another layer. */
static cl_int initialise(const void *caller, cl_uint count, const Entry *target, cl_uint *count_out, const Entry **table_out)
{
    Dispatch *dispatch = target && count_out && table_out ? malloc(sizeof(Dispatch) + count * sizeof(Entry)) : NULL;
    if (!dispatch) return OCL_INVALID_VALUE;
    const void *loader = library_at(caller);
    pthread_mutex_lock(&starting);
    bool is_ignored = loader && loader == ignored_loader;
    int number = !is_ignored || may_be_timing() ? add_driver(count, target) : NO_DRIVER;
    if (number != NO_DRIVER && !has_started) start(), has_started = true;
    mend_layer_list();
    dispatch->previous = dispatches;
    dispatches = dispatch;
    pthread_mutex_unlock(&starting);

    memcpy(dispatch->entries, target, count * sizeof(Entry));
    if (number != NO_DRIVER) serve(number, is_ignored, count, dispatch->entries);
    *count_out = count;
    *table_out = dispatch->entries;
    return OCL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint count, const Entry *target, cl_uint *count_out, const Entry **table_out)
{
    return initialise(__builtin_return_address(0), count, target, count_out, table_out);
}

/* Newer loaders silently reject a layer that lacks these two. */
EXPORT cl_int clInitLayerWithProperties(cl_uint count, const Entry *target, cl_uint *count_out, const Entry **table_out,
                                        const cl_ulong *properties)
{
    (void)properties;
    return initialise(__builtin_return_address(0), count, target, count_out, table_out);
}

/* Other loaders and threads may still be calling, so nothing is freed. */
EXPORT cl_int clDeinitLayer(void) { return OCL_SUCCESS; }

EXPORT cl_int clGetLayerInfo(cl_uint name, size_t room, void *value, size_t *size_out)
{
    static const cl_uint VERSION = OCL_LAYER_API_VERSION_100;
    static const char NAME[] = "cltune";
    size_t size = name == OCL_LAYER_API_VERSION ? sizeof VERSION : name == OCL_LAYER_NAME ? sizeof NAME : 0;
    if (!size || (value && room < size)) return OCL_INVALID_VALUE;
    if (value) memcpy(value, name == OCL_LAYER_NAME ? (const void *)NAME : &VERSION, size);
    if (size_out) *size_out = size;
    return OCL_SUCCESS;
}
