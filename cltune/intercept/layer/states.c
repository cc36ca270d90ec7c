/* Finds the state of a launch. Its id and its step are worked out at its first enqueue, and later ones cost one look-up. */
#include <stdlib.h>
#include <string.h>

#include "plan.h"

/* Past MAX_STATES, only launches that have a step get a state, so memory stays bounded. */
enum { MAX_STATES = 1 << 16, RECORD_TRIES = 8 };

static Map states;
static uint32_t device_generation; /* A sub-device's handle can be reused, so keys made before a partition are not. */

static char *launch_id(const Launch *launch, const KernelIdentity *identity, const DeviceInfo *device)
{
    Text id = {0};
    add_config_id(&id, identity->name, &identity->build.digest, launch->dimensions, launch->global, launch->local);
    text_format(&id, "_");
    add_device_target(&id, device->platform, device->name);
    text_format(&id, "_MP%u", device->units);
    if (id.failed) text_free(&id);
    return id.bytes;
}

/* `no_inputs` is the reason that stands unless a later line gives the inputs, or another reason. */
static void spool_launch(const Launch *launch, Route route, const LaunchState *state, const DeviceInfo *device, const char *no_inputs)
{
    Text line = {0};
    text_format(&line, "{\"type\":\"launch\",\"slot\":%" PRIu64 ",\"program\":\"%s\",\"no_inputs\":\"%s\",\"global\":[", state->slot,
                state->key.identity->build.digest.hex, no_inputs);
    text_sizes(&line, launch->global, launch->dimensions, ",");
    text_format(&line, "],\"local\":[");
    if (launch->local) text_sizes(&line, launch->local, launch->dimensions, ",");
    text_format(&line, "],\"units\":%u,\"is_cpu\":%s,\"is_timed\":%s", device->units, device->is_cpu ? "true" : "false",
                is_timed(launch) ? "true" : "false");
    if (device->parent_units) text_format(&line, ",\"parent_units\":%u", device->parent_units);
    if (route != AS_RANGE) text_format(&line, ",\"is_fixed\":true");
    add_hex_field(&line, "kernel", state->key.identity->name);
    add_hex_field(&line, "platform", device->platform);
    add_hex_field(&line, "device", device->name);
    add_hex_field(&line, "driver", device->driver);
    spool_line(&line);
}

/* Gives the state that the key now has, which is another thread's if that was quicker, or NULL if there is no room. */
static LaunchState *publish(const LaunchKey *key, LaunchState *state, bool wants_inputs)
{
    lock();
    LaunchState *known = map_get(&states, BY_VALUE(*key));
    if (!known && (state->step || states.count < MAX_STATES) && map_put(&states, BY_VALUE(*key), state)) {
        known = state;
        state->calls = new_counter(&state->slot);
        state->record_tries = state->calls && wants_inputs ? RECORD_TRIES : 0;
    }
    unlock();
    return known;
}

/* This is not inlined, so that its large frame stays off the path of later enqueues. */
__attribute__((noinline)) static LaunchState *new_state(const Launch *launch, const LaunchKey *key)
{
    DeviceInfo device;
    describe_device(key->device, &device);
    LaunchState *state = calloc(1, sizeof(LaunchState));
    char *id = state ? launch_id(launch, key->identity, &device) : NULL;
    LaunchState *known = NULL;
    if (id) {
        bool may_change = key->route == AS_RANGE && is_selected(key->identity->name);
        const Step *step = may_change ? step_for(id) : NULL;
        bool is_new = is_recording && may_change && !step && !is_kept(id);
        bool is_required = is_new && has_required_size(launch->kernel, key->device);
        const char *no_inputs = key->route == AS_TASK      ? "task"
                                : key->route == AS_COMMAND ? "command_buffer"
                                : is_required              ? "required_size"
                                                           : "not_recorded";
        state->key = *key, state->id = id;
        state->step = step && !is_own_launch(step, launch) ? step : NULL;
        known = publish(key, state, is_new && !is_required);
        if (known == state && state->calls) spool_launch(launch, key->route, state, &device, no_inputs);
    }
    if (known != state) {
        free(id);
        free(state);
    }
    return known;
}

/* Gives NULL for a launch that has no id: one with no work-items or with invalid sizes, or of a kernel that is not known. */
LaunchState *state_of(const Launch *launch, Route route)
{
    if (!launch->queue || !launch->global || launch->dimensions < 1 || launch->dimensions > 3) return NULL;
    LaunchKey key = {.route = route};
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        key.global[axis] = launch->global[axis];
        key.local[axis] = launch->local ? launch->local[axis] : 0;
        if (!key.global[axis] || (launch->local && !key.local[axis])) return NULL;
    }
    if (driver.GetCommandQueueInfo(launch->queue, OCL_QUEUE_DEVICE, sizeof key.device, &key.device, NULL)) return NULL;
    lock();
    key.identity = identity_of(launch->kernel, key.device);
    key.device_generation = device_generation;
    /* Most kernels are launched as they were last time, and comparing one key is quicker than hashing it. */
    LaunchState *state = key.identity ? key.identity->last_state : NULL;
    if (!state || memcmp(&state->key, &key, sizeof key)) state = map_get(&states, BY_VALUE(key));
    if (state) key.identity->last_state = state;
    unlock();
    return state || !key.identity ? state : new_state(launch, &key);
}

static cl_int create_sub_devices(cl_device_id parent, const intptr_t *properties, cl_uint room, cl_device_id *devices,
                                 cl_uint *count)
{
    lock();
    device_generation += devices != NULL;
    unlock();
    return driver.CreateSubDevices(parent, properties, room, devices, count);
}

void hook_devices(Calls *hooks) { hooks->CreateSubDevices = create_sub_devices; }
