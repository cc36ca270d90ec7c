/* Finds the state of a launch. Its id and its step are worked out at its first enqueue, and later ones cost one look-up. */
#include <stdlib.h>
#include <string.h>

#include "plan.h"

/* Past MAX_STATES, only launches that have a row get a lasting state, so memory stays bounded. The others work on a
 * spare state, which is copied from and to a cache where it may be overwritten. */
#ifndef MAX_STATES
#define MAX_STATES (1 << 16)
#endif
enum { SPARES = 1 << 12 };

static Map states;
static LaunchState spares[SPARES];
static uint32_t device_generation; /* A sub-device's handle can be reused, so keys made before a partition are not. */

static char *launch_id(const Launch *launch, const KernelIdentity *identity, const DeviceInfo *device)
{
    Text id = {0};
    add_config_id(&id, identity->name, &identity->build.digest, launch->dimensions, launch->global, launch->local);
    text_format(&id, "_");
    add_device_target(&id, device->platform, device->name);
    text_format(&id, "_MP%u", device->units);
    fall_back_on_former_name(ROW, &id, device);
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
    add_hex_field(&line, "driver", device->version);
    spool_line(&line);
}

/* Gives the state that the key now has, which is another thread's if that was quicker, or NULL if there is no room. */
static LaunchState *publish(const LaunchKey *key, LaunchState *state, bool has_row)
{
    lock();
    LaunchState *known = map_get(&states, BY_VALUE(*key));
    if (!known && (has_row || states.count < MAX_STATES) && map_put(&states, BY_VALUE(*key), state)) {
        known = state;
        state->calls = new_counter(&state->slot);
    }
    unlock();
    return known;
}

static bool has_room_for_state(void)
{
    lock();
    bool has_room = states.count < MAX_STATES;
    unlock();
    return has_room;
}

static LaunchState *place_of_spare(const LaunchKey *key) { return &spares[hash_bytes(BY_VALUE(*key)) % SPARES]; }

void remember_spare(const LaunchState *spare)
{
    lock();
    *place_of_spare(&spare->key) = *spare;
    unlock();
}

/* A row of the program's own kernel is sent as it is, since it came from a launch that ran. */
static void give_step(LaunchState *state, Step *step, const Launch *launch)
{
    if (step && step->refusal) announce_refusal(step);
    state->outcome = !step ? MISSED : step->refusal ? REFUSED : step->is_rule ? BY_RULE : BY_ROW;
    if (!step || step->refusal || is_own_launch(step, launch)) return;
    state->step = step;
    state->had_step = true;
    state->guards_due = step->is_rule ? UNTIMED_GUARD : ALL_GUARDS;
    state->is_in_doubt = (step->is_rule || step->wrapper) && !is_within_limits(launch, state->key.device);
}

/* This is not inlined, so that its large frame stays off the path of later enqueues. */
__attribute__((noinline)) static LaunchState *new_state(const Launch *launch, const LaunchKey *key, LaunchState *spare)
{
    DeviceInfo device;
    describe_device(key->device, &device);
    LaunchState *state = calloc(1, sizeof(LaunchState));
    char *id = state ? launch_id(launch, key->identity, &device) : NULL;
    LaunchState *known = NULL;
    if (id) {
        bool may_change = key->route == AS_RANGE && is_selected(key->identity->name);
        Step *row = may_change ? steps_named(ROW, id) : NULL;
        bool has_no_line = may_change && !row && !is_kept(id);
        const char *no_inputs = key->route == AS_TASK ? "task" : key->route == AS_COMMAND ? "command_buffer" : "not_recorded";
        Choice choice = has_no_line ? choose_rule(launch, key, &device) : (Choice){0};
        state->key = *key;
        give_step(state, row ? row : choice.step, launch);
        if (may_change) note_first_launch(id, key->identity, !has_no_line || choice.families[RULE] || choice.families[TEMPLATE]);
        state->tally = may_change ? tally_for(row || has_room_for_state() ? id : "(other ids)") : NULL;
        known = publish(key, state, row && state->step);
        if (known == state && state->calls) {
            spool_launch(launch, key->route, state, &device, no_inputs);
            spool_choice(&choice, state->slot);
            state->next_offer = is_recording && ((has_no_line && plan_records()) || (state->step && plan_alternates()));
        }
        if (!known && spare) *(known = spare) = *state;
    }
    if (known != state) free(state);
    free(id);
    return known;
}

/* Gives NULL for a launch that has no id: one with no work-items or with invalid sizes, or of a kernel that is not known.
 * If it gives `spare`, the caller passes that to remember_spare when it has sent the launch. */
LaunchState *state_of(const Launch *launch, Route route, LaunchState *spare)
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
    else if (spare && key.identity && !memcmp(&place_of_spare(&key)->key, &key, sizeof key)) *(state = spare) = *place_of_spare(&key);
    unlock();
    return state || !key.identity ? state : new_state(launch, &key, spare);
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
