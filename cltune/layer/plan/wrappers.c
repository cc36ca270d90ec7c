/* Loads each wrapper's binary once for each context and device, and lends out its kernel objects. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/processor.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/drivers.h"
#include "ids/names.h"
#include "objects/contexts.h"
#include "objects/kernels.h"
#include "plan/wrappers.h"

static Text folder;
static Map wrappers, all_loaded;

void set_wrapper_folder(const char *path)
{
    text_free(&folder);
    text_format(&folder, "%s/wrappers", path);
}

/* The name becomes part of a path, so only hex digits are taken. */
Wrapper *wrapper_named(const char *name)
{
    size_t size = strlen(name);
    if (!size || strspn(name, "0123456789abcdefABCDEF") != size) return NULL;
    lock();
    Wrapper *wrapper = map_get(&wrappers, name, size);
    if (!wrapper && (wrapper = calloc(1, sizeof(Wrapper) + size + 1))) map_put(&wrappers, strcpy(wrapper->name, name), size, wrapper);
    unlock();
    return wrapper;
}

/* A device's full name may hold versions that change by themselves, so its target stands for it. */
static bool read_binary(const LoadedKey *key, Text *binary)
{
    DeviceInfo device;
    Text names = {0}, path = {0};
    describe_device(key->device, &device);
    text_format(&names, "%s\n", device.platform);
    add_device_target(&names, device.platform, device.name);
    text_format(&names, "\n%s\n%" PRIu64, device.version, device.is_cpu ? processor_features() : 0);
    Digest digest = sha256(text_string(&names), names.size);
    text_format(&path, "%s/%s-%.16s.bin", text_string(&folder), key->wrapper->name, digest.hex);
    bool is_read = folder.size && !path.failed && text_read(binary, path.bytes);
    text_free(&names);
    text_free(&path);
    return is_read;
}

/* The file is checked, and holds the build options, a NUL and the binary. PoCL takes some options from this build. */
static cl_program load_program(const LoadedKey *key, cl_int *refusal)
{
    Text file = {0};
    cl_program program = NULL;
    size_t size;
    *refusal = WRAPPER_MISSING;
    const char *options = read_binary(key, &file) ? checked_contents(&file, &size) : NULL;
    if (options && strlen(options) < size) {
        const unsigned char *binary = (const unsigned char *)options + strlen(options) + 1;
        size -= strlen(options) + 1;
        program = driver.CreateProgramWithBinary(key->context->handle, 1, &key->device, &size, &binary, NULL, refusal);
    }
    if (program && (*refusal = driver.BuildProgram(program, 1, &key->device, options, NULL, NULL))) driver.ReleaseProgram(program), program = NULL;
    text_free(&file);
    return program;
}

static void unload(Loaded *loaded)
{
    for (Instance *instance; (instance = loaded->idle);) {
        loaded->idle = instance->next;
        driver.ReleaseKernel(instance->kernel);
        for (cl_uint i = 0; i < instance->count; i++) text_free(&instance->held[i].argument.value);
        free(instance);
    }
    if (loaded->program) driver.ReleaseProgram(loaded->program);
    free(loaded);
}

/* The context has no kernels left, so no instance is out on loan. */
static void unload_wrappers(Context *context)
{
    for (Loaded *loaded; (loaded = context->loaded);) {
        context->loaded = loaded->next;
        lock();
        map_remove(&all_loaded, BY_VALUE(loaded->key));
        unlock();
        unload(loaded);
    }
}

/* Gives another thread's if that was quicker. A failure is kept too, so that it is not tried again at each shape. */
static Loaded *load(const LoadedKey *key)
{
    Loaded *loaded = calloc(1, sizeof(Loaded));
    if (!loaded) return NULL;
    loaded->key = *key;
    loaded->program = load_program(key, &loaded->refusal);
    lock();
    key->context->unload = unload_wrappers;
    Loaded *known = map_get(&all_loaded, BY_VALUE(*key));
    if (!known && map_put(&all_loaded, BY_VALUE(*key), loaded)) loaded->next = key->context->loaded, known = key->context->loaded = loaded;
    unlock();
    if (known != loaded) unload(loaded);
    return known;
}

static Instance *new_instance(Loaded *loaded, cl_int *refusal)
{
    cl_uint count = 0;
    *refusal = loaded->refusal;
    cl_kernel kernel = loaded->program ? driver.CreateKernel(loaded->program, "cltune_wrapper", refusal) : NULL;
    if (!kernel) return NULL;
    driver.GetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    Instance *instance = count ? calloc(1, sizeof(Instance) + count * sizeof *instance->held) : NULL;
    if (instance) *instance = (Instance){.loaded = loaded, .kernel = kernel, .count = count};
    else driver.ReleaseKernel(kernel), *refusal = count ? CL_OUT_OF_HOST_MEMORY : CANNOT_PASS_ON;
    return instance;
}

/* The program's kernel holds its context, so what is loaded there outlives the enqueue. */
Instance *borrow_instance(const Wrapper *wrapper, cl_kernel own, cl_device_id device, cl_int *refusal)
{
    lock();
    const LoadedKey key = {context_of(own), wrapper, device};
    Loaded *loaded = map_get(&all_loaded, BY_VALUE(key));
    Instance *instance = loaded ? loaded->idle : NULL;
    if (instance) loaded->idle = instance->next;
    unlock();
    if (instance) return instance;
    if (!loaded && key.context) loaded = load(&key);
    *refusal = CL_OUT_OF_HOST_MEMORY;
    return loaded ? new_instance(loaded, refusal) : NULL;
}

void load_ahead(const LoadedKey *key)
{
    lock();
    bool is_loaded = map_get(&all_loaded, BY_VALUE(*key));
    unlock();
    cl_int refusal;
    Loaded *loaded = is_loaded ? NULL : load(key);
    Instance *instance = loaded ? new_instance(loaded, &refusal) : NULL;
    if (instance) return_instance(instance);
}

void return_instance(Instance *instance)
{
    lock();
    instance->next = instance->loaded->idle;
    instance->loaded->idle = instance;
    unlock();
}
