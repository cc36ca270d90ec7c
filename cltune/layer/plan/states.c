/* Finds the state of a launch. Its id and its step are worked out at its first enqueue, and later ones cost one look-up. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/mode.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/drivers.h"
#include "driver/launch.h"
#include "driver/opencl.h"
#include "driver/surroundings.h"
#include "ids/names.h"
#include "objects/kernels.h"
#include "plan/choice.h"
#include "plan/constants.h"
#include "plan/counts.h"
#include "plan/facts.h"
#include "plan/misses.h"
#include "plan/plan.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "spool/spool.h"

/* Past MAX_STATES, only launches that have a row get a lasting state, so memory stays bounded. The others work on a
 * spare state, which is copied from and to a cache where it may be overwritten. */
#ifndef MAX_STATES
#define MAX_STATES (1 << 16)
#endif
enum { SPARES = 1 << 12 };

static Map states;
static LaunchState spares[SPARES];
static uint32_t device_generation; /* A sub-device's handle can be reused, so keys made before a partition are not. */

static Map config_ids;
static atomic_bool has_config_ids; /* Thread-local storage is slow to reach from a library. */
static _Thread_local const char *given_config_id;

void name_launches(const char *config_id)
{
    lock();
    given_config_id = config_id ? map_intern(&config_ids, config_id, strlen(config_id)) : NULL;
    unlock();
    has_config_ids = true;
}

void count_launch(const LaunchState *state)
{
    if (state && state->calls) atomic_fetch_add_explicit(state->calls, 1, memory_order_relaxed);
    else count_unaccounted();
}

static char *launch_id(const Launch *launch, const LaunchKey *key, const Surroundings *around)
{
    Text id = {0};
    if (key->config_id) text_format(&id, "%s", key->config_id);
    else add_config_id(&id, key->identity->name, &key->identity->build.digest, launch->dimensions, launch->global, launch->local);
    text_format(&id, "_%s_MP%u", around->target, around->device.units);
    if (id.failed) text_free(&id);
    return id.bytes;
}

/* `no_inputs` is the reason that stands unless a later line gives the inputs, or another reason. */
static void spool_launch(const Launch *launch, const LaunchState *state, const DeviceInfo *device, const Text *settings)
{
    Route route = state->key.route;
    const char *no_inputs = route == AS_TASK ? "task" : route == AS_COMMAND ? "command_buffer" : "not_recorded";
    Text line = {0};
    text_format(&line, "{\"type\":\"launch\",\"slot\":%" PRIu64 ",\"program\":\"%s\",\"no_inputs\":\"%s\",\"global\":[", state->slot,
                state->key.identity->build.digest.hex, no_inputs);
    text_sizes(&line, launch->global, launch->dimensions, ",");
    text_format(&line, "],\"local\":[");
    if (launch->local) text_sizes(&line, launch->local, launch->dimensions, ",");
    text_format(&line, "],\"units\":%u,\"is_cpu\":%s,\"is_timed\":%s", device->units, device->is_cpu ? "true" : "false",
                is_timed(launch) ? "true" : "false");
    text_format(&line, ",\"pattern\":\"%s\"", state->key.pattern);
    if (state->key.config_id) add_hex_field(&line, "config_id", state->key.config_id);
    add_hex_field(&line, "settings", text_string(settings));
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

/* A state keeps the first step that suits it. A row of the program's own kernel is sent as it is, since it came from a
 * launch that ran. The step is set last, since other threads may be sending the launch. */
void give_step(LaunchState *state, Step *step, const Launch *launch)
{
    if (!step || state->step || is_own_launch(step, launch) || (state->key.has_other_values && step->constants.count)) return;
    state->guards_due = step->is_rule ? UNTIMED_GUARD : ALL_GUARDS;
    state->is_in_doubt = (step->is_rule || step->wrapper) && !is_within_limits(launch, state->key.device);
    state->step = step;
}

/* This is not inlined, so that its large frame stays off the path of later enqueues. */
__attribute__((noinline)) static LaunchState *new_state(const Launch *launch, const LaunchKey *key, LaunchState *spare)
{
    const Surroundings *around = surroundings_of(key->device, key->device_generation);
    LaunchState *state = around ? calloc(1, sizeof(LaunchState)) : NULL;
    char *id = state ? launch_id(launch, key, around) : NULL;
    LaunchState *known = NULL;
    if (id) {
        const Scope call = {key->pattern, around->of_settings.hex, around->of_version.hex};
        bool may_change = key->route == AS_RANGE && is_selected(key->identity->name) && (!key->config_id || *key->config_id);
        /* A given id says nothing of the source, so only cltune can tell whether its row applies. */
        Choice choice = may_change && !key->config_id ? choose_row(id, launch, key, &call) : (Choice){0};
        const Step *row = choice.step;
        bool has_no_line = may_change && !row && (key->config_id || !is_kept(id));
        if (has_no_line) choice = choose_rule(launch, key, around->target, &call);
        state->key = *key;
        give_step(state, choice.step, launch);
        state->outcome = !choice.step || (key->has_other_values && !state->step) ? MISSED : row ? BY_ROW : BY_RULE;
        state->had_step = state->step;
        if (may_change) note_first_launch(id, key->identity, !has_no_line || choice.has_family);
        state->tally = may_change ? tally_for(row || has_room_for_state() ? id : "(other ids)") : NULL;
        known = publish(key, state, row && state->step);
        if (known == state && state->calls) {
            spool_launch(launch, state, &around->device, &around->settings);
            spool_choice(&choice, state->slot);
            state->next_offer = mode.is_recording && mode.logs_sources && has_no_line;
        }
        if (!known && spare) *(known = spare) = *state;
    }
    if (known != state) free(state);
    free(id);
    return known;
}

/* The caller holds the lock. Most kernels are launched as they were last time, and comparing one key is quicker than
 * hashing it. */
static LaunchState *known_state(const LaunchKey *key, LaunchState *spare)
{
    LaunchState *state = key->identity->last_state;
    if (!state || memcmp(&state->key, key, sizeof *key)) state = map_get(&states, BY_VALUE(*key));
    if (state) key->identity->last_state = state;
    else if (spare && !memcmp(&place_of_spare(key)->key, key, sizeof *key)) *(state = spare) = *place_of_spare(key);
    return state;
}

/* Calls with other values than a step has compiled in have a state of their own, and so their own step and counts. */
static LaunchState *state_for_values(const Launch *launch, LaunchKey *key, LaunchState *state, LaunchState *spare)
{
    const Step *step = state ? state->step : NULL;
    if (!step || !step->constants.count) return state;
    lock();
    key->has_other_values = !are_passed(&step->constants, arguments_of(launch->kernel));
    if (key->has_other_values) state = known_state(key, spare);
    unlock();
    return state ? state : new_state(launch, key, spare);
}

/* Gives NULL for a launch that has no id: one with no work-items or with invalid sizes, or of a kernel that is not known.
 * If it gives `spare`, the caller passes that to remember_spare when it has sent the launch. */
LaunchState *state_of(const Launch *launch, Route route, LaunchState *spare)
{
    if (!launch->queue || !launch->global || launch->dimensions < 1 || launch->dimensions > 3) return NULL;
    LaunchKey key = {.route = route, .config_id = has_config_ids ? given_config_id : NULL};
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        key.global[axis] = launch->global[axis];
        key.local[axis] = launch->local ? launch->local[axis] : 0;
        if (!key.global[axis] || (launch->local && !key.local[axis])) return NULL;
    }
    if (driver.GetCommandQueueInfo(launch->queue, CL_QUEUE_DEVICE, sizeof key.device, &key.device, NULL)) return NULL;
    lock();
    key.identity = identity_of(launch->kernel, key.device, &key.pattern);
    if (route != AS_RANGE) key.pattern = "";
    key.device_generation = device_generation;
    LaunchState *state = key.identity ? known_state(&key, spare) : NULL;
    unlock();
    if (!state && key.identity) state = new_state(launch, &key, spare);
    return state_for_values(launch, &key, state, spare);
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
