/* From an enqueue to its id and its row: worked out once, and then one look-up. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "layer.h"

/* Past MAX_SITES ids only those that have a row are remembered, so memory stays bounded. */
enum { MAX_SITES = 1 << 16, RECORD_TRIES = 8 };

typedef struct { Kind *kind; cl_device_id device; size_t generation, global[3], local[3]; } Key;

static Map sites;
static size_t generation; /* sub-devices' handles can be reused, so each making of them starts afresh */

bool is_timed(const Launch *launch)
{
    cl_ulong properties = 0;
    if (launch->event) driver.GetCommandQueueInfo(launch->queue, OCL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & OCL_QUEUE_PROFILING_ENABLE;
}

static void announce_refusal(const Site *site, const char *cause)
{
    if (!site->calls) {
        fprintf(stderr, "cltune: %s: its row was not applied: %s; the program's own launch is used\n", site->id, cause);
        return;
    }
    Text line = {0};
    text_format(&line, "{\"type\":\"refused\",\"slot\":%" PRIu64 ",\"reason\":\"%s\"", site->slot, cause);
    spool_line(&line);
}

void refuse(Site *site, const char *cause)
{
    if (atomic_exchange(&site->row, NULL)) announce_refusal(site, cause);
}

static bool has_required_size(const Launch *launch, cl_device_id device)
{
    size_t required[3] = {0};
    driver.GetKernelWorkGroupInfo(launch->kernel, device, OCL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
    return required[0];
}

static bool is_own_choice(const Row *row, const Launch *launch)
{
    for (cl_uint axis = 0; axis < 3; axis++)
        if (row->local[axis] != (!launch->local ? 0 : axis < launch->dimensions ? launch->local[axis] : 1)) return false;
    return !row->wbsm && !row->is_split;
}

/* Checked before the enqueue, since some drivers refuse a size only when it is too late to fall back. */
static const char *misfit(const Row *row, const Launch *launch, cl_device_id device)
{
    if (has_required_size(launch, device)) return "the kernel requires another size";
    if (!row->local[0] && !row->local[1] && !row->local[2]) return NULL;
    size_t room = 0;
    driver.GetKernelWorkGroupInfo(launch->kernel, device, OCL_KERNEL_WORK_GROUP_SIZE, sizeof room, &room, NULL);
    for (cl_uint axis = 0; axis < 3; axis++) {
        if (axis < launch->dimensions ? !row->local[axis] : row->local[axis] > 1) return "it does not fit the launch's dimensions";
        if (row->local[axis]) room /= row->local[axis];
    }
    return room ? NULL : "it has more items than the kernel's limit";
}

/* Gives the id, and begins the spool's line. */
static char *describe(Text *line, const Launch *launch, const Key *key)
{
    char platform_name[1024] = "", name[1024] = "", version[1024] = "";
    cl_platform_id platform = NULL;
    cl_uint units = 0;
    cl_ulong type = 0;
    driver.GetDeviceInfo(key->device, OCL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    driver.GetDeviceInfo(key->device, OCL_DEVICE_NAME, sizeof name - 1, name, NULL);
    driver.GetDeviceInfo(key->device, OCL_DRIVER_VERSION, sizeof version - 1, version, NULL);
    driver.GetDeviceInfo(key->device, OCL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    driver.GetDeviceInfo(key->device, OCL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (platform) driver.GetPlatformInfo(platform, OCL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);

    Text id = {0};
    add_config_id(&id, key->kind->name, &key->kind->program, launch->dimensions, launch->global, launch->local);
    text_format(&id, "_");
    add_device_target(&id, platform_name, name);
    text_format(&id, "_MP%u", units);
    if (id.failed) text_free(&id);
    if (!has_spool()) return id.bytes;

    text_format(line, "{\"type\":\"launch\",\"program\":\"%s\",\"units\":%u,\"is_cpu\":%s,\"is_timed\":%s,\"global\":[",
                key->kind->program.hex, units, type & OCL_DEVICE_TYPE_CPU ? "true" : "false", is_timed(launch) ? "true" : "false");
    text_sizes(line, launch->global, launch->dimensions, ",");
    text_format(line, "],\"local\":[");
    if (launch->local) text_sizes(line, launch->local, launch->dimensions, ",");
    text_format(line, "]");
    add_hex_field(line, "kernel", key->kind->name);
    add_hex_field(line, "platform", platform_name);
    add_hex_field(line, "device", name);
    add_hex_field(line, "driver", version);
    return id.bytes;
}

static Site *new_site(const Launch *launch, const Key *key)
{
    Text line = {0};
    Site *site = calloc(1, sizeof(Site)), *kept = NULL;
    char *id = site ? describe(&line, launch, key) : NULL;
    const Row *row = id && is_wanted(key->kind->name) ? row_for(id) : NULL;
    const char *cause = row && !is_own_choice(row, launch) ? misfit(row, launch, key->device) : NULL;
    if (id) {
        bool wants_inputs = is_recording && !row && is_wanted(key->kind->name) && !is_left_alone(id);
        bool is_fixed = wants_inputs && has_required_size(launch, key->device);
        text_format(&line, ",\"no_inputs\":\"%s\"",
                    is_fixed       ? "the kernel requires one local size"
                    : wants_inputs ? "its inputs were never ready in time (do they wait on a user event?)"
                                   : "its inputs were not recorded");
        site->kind = key->kind, site->device = key->device, site->id = id;
        site->row = row && !cause && !is_own_choice(row, launch) ? row : NULL;
        lock();
        kept = map_get(&sites, BY_VALUE(*key)); /* another thread may have been quicker */
        if (!kept && (row || sites.count < MAX_SITES) && map_put(&sites, BY_VALUE(*key), site)) {
            kept = site;
            site->calls = new_counter(&site->slot);
            site->record_tries = site->calls && wants_inputs && !is_fixed ? RECORD_TRIES : 0;
        }
        unlock();
    }
    if (!kept || kept != site) {
        free(id);
        free(site);
    } else {
        text_format(&line, ",\"slot\":%" PRIu64, site->slot);
        if (site->calls) spool_line(&line);
        if (cause) announce_refusal(site, cause);
    }
    text_free(&line);
    return kept;
}

Site *site_of(const Launch *launch)
{
    Key key = {0};
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        key.global[axis] = launch->global[axis];
        key.local[axis] = launch->local ? launch->local[axis] : 0;
    }
    if (driver.GetCommandQueueInfo(launch->queue, OCL_QUEUE_DEVICE, sizeof key.device, &key.device, NULL)) return NULL;
    lock();
    key.kind = kind_of(launch->kernel);
    key.generation = generation;
    Site *site = map_get(&sites, BY_VALUE(key));
    unlock();
    return site || !key.kind ? site : new_site(launch, &key);
}

static cl_int create_sub_devices(cl_device_id parent, const intptr_t *properties, cl_uint room, cl_device_id *devices,
                                 cl_uint *count)
{
    lock();
    generation += devices != NULL;
    unlock();
    return driver.CreateSubDevices(parent, properties, room, devices, count);
}

void hook_devices(Calls *hooks) { hooks->CreateSubDevices = create_sub_devices; }
