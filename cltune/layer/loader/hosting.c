/* Starts cltune's layer at the program's first call, as a loader would. Other layers stay ignored, as they are alone.
 *
 * An audit library has a namespace and a C library of its own. The layer goes into the program's namespace, where
 * loaders that honour layers find the same copy. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "front.h"

typedef int32_t InitLayer(uint32_t count, const Entry *target, uint32_t *count_out, const Entry **table_out);
typedef int32_t GetPlatformIDs(uint32_t room, void *platforms, uint32_t *count_out);

static char layer_path[PATH_MAX];

/* cltune's layer is the last. OPENCL_LAYERS may have lost it, as ocl-icd cuts that variable at its first colon. */
bool find_layer(void)
{
    const char *wanted = getenv("OPENCL_LAYERS"), *all = getenv("CLTUNE_LAYERS");
    if (!wanted || !*wanted || !all) return false;
    const char *colon = strrchr(all, ':'), *last = colon ? colon + 1 : all;
    if (strlen(last) < sizeof layer_path) strcpy(layer_path, last);
    return *layer_path;
}

/* A tracer that wraps a few calls is none. */
bool is_opencl_library(const struct link_map *map)
{
    return find_function(map, "clGetPlatformIDs") && find_function(map, "clGetDeviceInfo") &&
           find_function(map, "clGetKernelInfo") && find_function(map, "clEnqueueNDRangeKernel");
}

/* This holds for loaders, and for drivers whose objects have a dispatch table. */
static bool follows_icd(const Object *library) { return holds_text(library, "clIcdGetPlatformIDsKHR"); }

/* A driver that the program loaded for OpenGL may be asked for its platforms by a loader, which has the layer itself. */
static bool is_from_program(const Front *front, const void *caller)
{
    Dl_info info;
    struct link_map *map;
    if (!dladdr1(caller, &info, (void **)&map, RTLD_DL_LINKMAP) || !is_opencl_library(map)) return true;
    Object library = object_of(map);
    return map != front->library.map && !follows_icd(&library);
}

/* The library's calls to itself, and its own dispatch table, must not come through the layer a second time. */
static void restore_reference(const ElfW(Sym) *symbol, const uintptr_t *word, void *state)
{
    const Front *front = state;
    uintptr_t address = front->library.map->l_addr + symbol->st_value;
    if (holds_address(&front->library, address)) return;
    for (int place = 0; place < PLACES; place++) {
        if (!front->real[place] || address != (uintptr_t)front->forwarders[place]) continue;
        /* A call that is bound lazily still points into the library's PLT. */
        if (*word == address || holds_address(&front->library, *word))
            overwrite(&front->library, word, (uintptr_t)front->real[place], true);
    }
}

/* A library outside the ICD scheme either wraps another, or has objects that no other library can take.
 * In both cases it must be left alone if another library has the layer. A wrapper opens its library when first called. */
static bool clashes_with_another_host(const Front *front)
{
    if (follows_icd(&front->library)) return false;
    uint32_t count;
    ((GetPlatformIDs *)front->real[0])(0, NULL, &count);
    return dlmopen(LM_ID_BASE, layer_path, RTLD_NOW | RTLD_NOLOAD);
}

static const Entry *host_layer(const Front *front)
{
    /* The layer keeps the library's functions, so a dlclose must not unmap them. */
    dlmopen(LM_ID_BASE, front->library.map->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    void *layer = clashes_with_another_host(front) ? NULL : dlmopen(LM_ID_BASE, layer_path, RTLD_NOW);
    InitLayer *init = layer ? (InitLayer *)dlsym(layer, "clInitLayer") : NULL;
    uint32_t count = 0;
    const Entry *table = NULL;
    return init && !init(PLACES, front->real, &count, &table) && count >= PLACES ? table : front->real;
}

const Entry *start(Front *front, const void *caller)
{
    uintptr_t self = (uintptr_t)pthread_self();
    for (uintptr_t starter = 0; !atomic_compare_exchange_strong(&front->starter, &starter, self); starter = 0) {
        if (starter == self) return front->real;
        usleep(100);
    }
    const Entry *table = atomic_load(&front->dispatch);
    if (!table) {
        visit_own_references(&front->library, restore_reference, front);
        if (is_from_program(front, caller)) atomic_store(&front->dispatch, table = host_layer(front));
    }
    atomic_store(&front->starter, 0);
    return table ? table : front->real;
}
