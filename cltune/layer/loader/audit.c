/* What glibc's dynamic linker calls, as LD_AUDIT names this library (see rtld-audit(7)).
 *
 * The program finds and loads its libraries as it does alone. When one is an OpenCL library that ignores layers, the
 * addresses in its symbol table are changed, in memory, before anything is bound to them. So names, versions and absent
 * symbols stay the library's own. la_symbind would miss calls that bypass the PLT, and functions whose address is taken.
 *
 * The dynamic linker holds its lock round each of these calls. */
#define _GNU_SOURCE
#include <stddef.h>

#include "front.h"

#define EXPORT __attribute__((visibility("default")))

/* An object's cookie is one of these, or the address of its front. */
enum { PART_OF_PROGRAM, PART_OF_OPENCL };

Front fronts[FRONTS];
static bool has_layer, is_opened_by_opencl;

#define AS_NAME(name, count) [PLACE_OF(name)] = #name,
static const char *const NAMES[PLACES] = {EXPORTED_CALLS(AS_NAME)};

static void redirect(Front *front, const Object *library)
{
    const struct link_map *map = library->map;
    *front = (Front){.library = *library, .forwarders = FORWARDERS[front - fronts], .is_taken = true};
    for (int place = 0; place < PLACES; place++) {
        const ElfW(Sym) *symbol = NAMES[place] ? find_function(map, NAMES[place]) : NULL;
        /* An address outside the library was put there by another copy of this one. */
        if (!symbol || !holds_address(library, map->l_addr + symbol->st_value)) continue;
        front->real[place] = (Entry)(map->l_addr + symbol->st_value);
        overwrite(library, &symbol->st_value, (uintptr_t)front->forwarders[place] - map->l_addr, false);
    }
}

/* The versions differ only in calls that are not used here, and on aarch64 glibc refuses any but its own. */
EXPORT unsigned la_version(unsigned version)
{
    has_layer = find_layer();
    return version;
}

EXPORT char *la_objsearch(const char *name, uintptr_t *opener, unsigned step)
{
    if (step == LA_SER_ORIG) is_opened_by_opencl = *opener != PART_OF_PROGRAM;
    return (char *)name;
}

/* What an OpenCL library opens, such as a loader's drivers, is behind the layer already. */
EXPORT unsigned la_objopen(struct link_map *map, Lmid_t namespace, uintptr_t *cookie)
{
    *cookie = is_opened_by_opencl ? PART_OF_OPENCL : PART_OF_PROGRAM;
    is_opened_by_opencl = false;
    bool is_library = namespace == LM_ID_BASE && *map->l_name;
    if (!has_layer || !is_library || *cookie == PART_OF_OPENCL || !is_opencl_library(map)) return 0;

    *cookie = PART_OF_OPENCL;
    Object library = object_of(map);
    if (holds_text(&library, "OPENCL_LAYERS")) return 0;
    for (Front *front = fronts; front < fronts + FRONTS; front++) {
        if (front->is_taken) continue;
        redirect(front, &library);
        *cookie = (uintptr_t)front;
        break;
    }
    return 0;
}

/* This is also called at exit, while other threads may be calling, so the tables stay. */
EXPORT unsigned la_objclose(uintptr_t *cookie)
{
    for (Front *front = fronts; front < fronts + FRONTS; front++)
        if (*cookie == (uintptr_t)front && !atomic_load(&front->dispatch)) front->is_taken = false;
    return 0;
}
