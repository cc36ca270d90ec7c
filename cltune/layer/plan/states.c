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
#include "plan/conditions.h"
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
    static const char *const NO_INPUTS[] = {"not_recorded", "task", "command_buffer", "recordable_queue"};
    Text line = {0};
    text_format(&line, "{\"type\":\"launch\",\"slot\":%" PRIu64 ",\"program\":\"%s\",\"no_inputs\":\"%s\",\"global\":[", state->slot,
                state->key.identity->build.digest.hex, NO_INPUTS[route]);
    text_sizes(&line, launch->global, launch->dimensions, ",");
    text_format(&line, "],\"local\":[");
    if (launch->local) text_sizes(&line, launch->local, launch->dimensions, ",");
    text_format(&line, "],\"units\":%u,\"is_cpu\":%s,\"is_timed\":%s", device->units, device->is_cpu ? "true" : "false",
                is_timed(launch) ? "true" : "false");
    text_format(&line, ",\"pattern\":\"%s\"", state->key.pattern);
    lock();
    add_values_field(&line, arguments_of(launch->kernel));
    unlock();
    if (state->key.config_id) add_hex_field(&line, "config_id", state->key.config_id);
    add_hex_field(&line, "settings", text_string(settings));
    if (route != AS_RANGE) text_format(&line, ",\"is_fixed\":true");
    add_hex_field(&line, "kernel", state->key.identity->name);
    add_hex_field(&line, "platform", device->platform);
    add_hex_field(&line, "device", device->name);
    add_hex_field(&line, "driver", device->version);
    spool_line(&line);
}

/* Gives the one among these siblings that is for the kernel's present arguments. The caller holds the lock. */
static LaunchState *state_for_arguments(LaunchState *state, cl_kernel kernel)
{
    const Arguments *arguments = state && state->tests.count ? arguments_of(kernel) : NULL;
    while (arguments && state && !has_same_outcomes(&state->tests, arguments)) state = state->sibling;
    return state;
}

/* Gives the state that the call now has, which is another thread's if that was quicker, or NULL if there is no room. */
static LaunchState *publish(LaunchState *state, cl_kernel kernel, bool has_row)
{
    lock();
    LaunchState *first = map_get(&states, BY_VALUE(state->key));
    LaunchState *known = state_for_arguments(first, kernel);
    if (!known && first) {
        while (first->sibling) first = first->sibling;
        known = first->sibling = state;
    } else if (!known && (has_row || states.count < MAX_STATES) && map_put(&states, BY_VALUE(state->key), state)) {
        known = state;
    }
    if (known == state) state->calls = new_counter(&state->slot);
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

/* This is not inlined, so that its large frame stays off the path of later enqueues. */
__attribute__((noinline)) static LaunchState *new_state(const Launch *launch, const LaunchKey *key, LaunchState *spare)
{
    const Surroundings *around = surroundings_of(key->device, key->device_generation);
    LaunchState *state = around ? calloc(1, sizeof(LaunchState)) : NULL;
    char *id = state ? launch_id(launch, key, around) : NULL;
    LaunchState *known = NULL;
    if (id) {
        state->key = *key;
        state->around = around;
        bool may_change = key->route == AS_RANGE && is_selected(key->identity->name) && (!key->config_id || *key->config_id);
        /* A given id says nothing of the source, so only cltune can tell whether its row applies. */
        if (may_change && !key->config_id) find_rows(state, id);
        Choice choice = choose_row(state, launch, NULL);
        const Step *row = choice.step;
        bool has_no_line = may_change && !row && (key->config_id || !is_kept(id));
        if (has_no_line) choice = choose_rule(state, launch, NULL);
        take_step(state, choice.step, launch);
        state->outcome = !choice.step || (choice.step->is_fallback && !state->step) ? MISSED : row ? BY_ROW : BY_RULE;
        state->had_step = state->step;
        if (may_change) note_first_launch(id, key->identity, !has_no_line || choice.has_family);
        state->tally = row || has_no_line ? tally_for(row || has_room_for_state() ? id : "(other ids)") : NULL;
        known = publish(state, launch->kernel, row && state->step);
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
static LaunchState *known_state(const LaunchKey *key, cl_kernel kernel, LaunchState *spare)
{
    LaunchState *state = key->identity->last_state;
    if (!state || memcmp(&state->key, key, sizeof *key)) state = map_get(&states, BY_VALUE(*key));
    if (state) key->identity->last_state = state;
    else if (spare && !memcmp(&place_of_spare(key)->key, key, sizeof *key)) *(state = spare) = *place_of_spare(key);
    return state_for_arguments(state, kernel);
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
    if (route == AS_RANGE && is_recordable(launch->queue)) key.route = AS_RECORDING;
    lock();
    key.identity = identity_of(launch->kernel, key.device, &key.pattern);
    if (key.route != AS_RANGE) key.pattern = "";
    key.device_generation = device_generation;
    LaunchState *state = key.identity ? known_state(&key, launch->kernel, spare) : NULL;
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
