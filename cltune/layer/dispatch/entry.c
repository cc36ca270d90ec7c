/* These are the functions that loaders call. All work starts here, and nothing runs from a constructor. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/mode.h"
#include "base/processor.h"
#include "dispatch/enqueue.h"
#include "dispatch/extensions.h"
#include "dispatch/layer_list.h"
#include "dispatch/variables.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/builds.h"
#include "objects/kernels.h"
#include "objects/links.h"
#include "objects/objects.h"
#include "objects/program_binaries.h"
#include "objects/programs.h"
#include "plan/states.h"
#include "record/readiness.h"
#include "spool/spool.h"
#include "timing/timing.h"

#define EXPORT __attribute__((visibility("default")))

typedef struct Dispatch { struct Dispatch *previous; Entry entries[]; } Dispatch;

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static Dispatch *dispatches;
static bool has_started;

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
    if (mode.has_steps || mode.is_counting || has_spool()) hook_enqueues(&all_hooks);
    if (mode.is_timing) hook_timing(&timing_hooks);
    if (mode.is_recording) hook_events(&all_hooks);
    if (mode.is_recording || mode.has_steps) {
        hook_arguments(&all_hooks);
        hook_objects(&all_hooks);
    }
}

/* cltune calls this, so that it names a wrapper's binary as the layer does. */
EXPORT uint64_t cltune_processor_features(void) { return processor_features(); }

/* An operator of cltune's library calls this round its enqueues, so that they have its config id. */
EXPORT void cltune_name_launches(const char *config_id) { name_launches(config_id); }

static void serve(int number, cl_uint count, Entry *entries)
{
    USE_DRIVER(number);
    /* The layer keeps the loader's functions, so it must stay mapped even if the program closes it. */
    Dl_info loader;
    if (dladdr((void *)untimed_driver.EnqueueNDRangeKernel, &loader)) dlopen(loader.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    give_hooks(number, count, entries);
#define FOLLOW(name) \
    if (PLACE_OF(cl##name) < count && (has_spool() || mode.has_steps)) \
        entries[PLACE_OF(cl##name)] = (Entry)follow_extension("cl" #name, (void *)entries[PLACE_OF(cl##name)]);
    OPENCL_LOOK_UPS(FOLLOW)
}

/* An exported name could be bound to another layer's function, so both entries call this. */
static cl_int initialise(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out)
{
    Dispatch *dispatch = target && count_out && table_out ? malloc(sizeof(Dispatch) + count * sizeof(Entry)) : NULL;
    if (!dispatch) return CL_INVALID_VALUE;
    pthread_mutex_lock(&starting);
    int number = add_driver(count, (const Entry *)target);
    if (number != NO_DRIVER && !has_started) start(), has_started = true;
    mend_layer_list();
    dispatch->previous = dispatches;
    dispatches = dispatch;
    pthread_mutex_unlock(&starting);

    memcpy(dispatch->entries, target, count * sizeof(Entry));
    if (number != NO_DRIVER) serve(number, count, dispatch->entries);
    *count_out = count;
    *table_out = (const cl_icd_dispatch *)dispatch->entries;
    return CL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out)
{
    return initialise(count, target, count_out, table_out);
}

/* Newer loaders silently reject a layer that lacks these two. */
EXPORT cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out,
                                        const cl_ulong *properties)
{
    (void)properties;
    return initialise(count, target, count_out, table_out);
}

/* Other loaders and threads may still be calling, so nothing is freed. */
EXPORT cl_int clDeinitLayer(void) { return CL_SUCCESS; }

EXPORT cl_int clGetLayerInfo(cl_uint name, size_t room, void *value, size_t *size_out)
{
    static const cl_uint VERSION = CL_LAYER_API_VERSION_100;
    static const char NAME[] = "cltune";
    size_t size = name == CL_LAYER_API_VERSION ? sizeof VERSION : name == CL_LAYER_NAME ? sizeof NAME : 0;
    if (!size || (value && room < size)) return CL_INVALID_VALUE;
    if (value) memcpy(value, name == CL_LAYER_NAME ? (const void *)NAME : &VERSION, size);
    if (size_out) *size_out = size;
    return CL_SUCCESS;
}
