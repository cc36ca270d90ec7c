/* Follows clBuildProgram. A build changes a program's digest only on the devices where it succeeds, and it does so
 * before the program's callback runs, since that may make kernels. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "driver/surroundings.h"
#include "objects/builds.h"
#include "objects/identify.h"
#include "objects/programs.h"

/* What one device of the program ran before the build, and what it runs if the build succeeds. */
typedef struct { cl_device_id device; bool is_target; Build before, after, result; } Change;

/* The caller and the driver's callback share this, and the last of them to finish frees it. */
typedef struct {
    cl_program handle;
    ProgramCallback callback;
    void *data;
    pthread_t caller;
    int driver_number;
    atomic_bool is_in_call;
    atomic_int holders;
    bool is_callback_due, is_settled;
    cl_uint count, target_count;
    Change changes[];
} Attempt;

static BuildCompanion companion;

void accompany_builds(BuildCompanion given) { companion = given; }

/* With several devices, it is not known which the program will use. */
static void *start_companion(const Program *program, const Attempt *attempt)
{
    for (const Change *change = attempt->changes; companion.start && change < attempt->changes + attempt->count; change++)
        if (change->is_target && attempt->target_count == 1) return companion.start(program->context, change->device, &change->after.digest);
    return NULL;
}

/* The first launch would otherwise wait for this, about 0.15 ms on NVIDIA's driver 580. Few processes make sub-devices,
 * so the first generation of devices is the one that it will ask for. */
static void learn_surroundings(const Attempt *attempt)
{
    for (const Change *change = attempt->changes; change < attempt->changes + attempt->count; change++) {
        if (change->is_target) {
            surroundings_of(change->device, 0);
        }
    }
}

static bool is_same(const Build *one, const Build *other) { return !strcmp(one->digest.hex, other->digest.hex); }

/* A driver may name a sub-device's root in the context's list and take the sub-device in the build's, or the reverse. */
static bool is_listed(const Program *program, const DeviceBuild *entry, cl_uint count, const cl_device_id *devices)
{
    for (cl_uint i = 0; devices && i < count; i++) {
        bool is_known = false;
        for (cl_uint j = 0; j < program->build_count; j++) is_known |= program->builds[j].device == devices[i];
        if (is_known ? devices[i] == entry->device : devices[i] && root_of(devices[i]) == entry->root_device) return true;
    }
    return !devices;
}

static Attempt *new_attempt(Program *program, cl_uint count, const cl_device_id *devices, const char *own_options)
{
    Attempt *attempt = calloc(1, sizeof(Attempt) + program->build_count * sizeof(Change));
    if (!attempt) return NULL;
    Text options = options_in_effect(program, own_options);
    const Build *previous = NULL;
    for (; attempt->count < program->build_count; attempt->count++) {
        DeviceBuild *entry = &program->builds[attempt->count];
        Change *change = &attempt->changes[attempt->count];
        lock();
        *change = (Change){.device = entry->device, .before = entry->build};
        unlock();
        if (!(change->is_target = is_listed(program, entry, count, devices))) continue;
        attempt->target_count++;
        lock();
        text_free(&entry->options);
        text_add(&entry->options, options.bytes, options.size);
        unlock();
        if (previous && program->origin == SOURCE) change->after = *previous;
        else if (!options.failed) change->after = identify(program, entry, options.bytes);
        if (previous) change->after.allows_non_uniform = allows_non_uniform_groups(entry->device, text_string(&options));
        previous = &change->after;
    }
    text_free(&options);
    return attempt;
}

static Build result_of(const Attempt *attempt, const Change *change, cl_int status)
{
    if (status && (status != CL_BUILD_PROGRAM_FAILURE || attempt->target_count == 1)) return change->before;
    cl_int state = CL_BUILD_SUCCESS;
    driver.GetProgramBuildInfo(attempt->handle, change->device, CL_PROGRAM_BUILD_STATUS, sizeof state, &state, NULL);
    if (state == CL_BUILD_ERROR || (status && state != CL_BUILD_SUCCESS)) return change->before;
    /* When the build failed for another device, this one's success may be that of the build before. */
    bool is_in_doubt = status && *change->before.digest.hex && !is_same(&change->before, &change->after);
    return is_in_doubt ? (Build){0} : change->after;
}

/* The sub-devices of one device share an executable on PoCL 3.1, though not on Intel's CPU runtime. So it is no longer
 * known what a sibling runs if it was built otherwise. */
static void store(Program *program, cl_uint place, const Change *change, const Build *build)
{
    program->builds[place].build = *build;
    if (is_same(build, &change->before)) return;
    for (DeviceBuild *other = program->builds; other < program->builds + program->build_count; other++)
        if (other->root_device == program->builds[place].root_device && !is_same(&other->build, build)) other->build = (Build){0};
}

/* A build that is still running is taken to succeed, since the program may poll it and make kernels before the callback. */
static void apply(Attempt *attempt, bool is_finished)
{
    lock();
    Program *program = attempt->is_settled ? NULL : program_at(attempt->handle);
    for (cl_uint i = 0; program && i < attempt->count && i < program->build_count; i++) {
        const Change *change = &attempt->changes[i];
        if (change->is_target) store(program, i, change, is_finished ? &change->result : &change->after);
    }
    attempt->is_settled |= is_finished;
    unlock();
}

static void settle(Attempt *attempt, cl_int status)
{
    for (Change *change = attempt->changes; change < attempt->changes + attempt->count; change++)
        if (change->is_target) change->result = result_of(attempt, change, status);
    apply(attempt, true);
}

static void let_go(Attempt *attempt)
{
    if (!--attempt->holders) free(attempt);
}

/* A driver may call back from inside a call that it refuses, and only the status tells. So a callback on the caller's
 * own thread is put off until the driver returns, which is still before clBuildProgram does. */
static void on_built(cl_program handle, void *data)
{
    Attempt *attempt = data;
    if (attempt->is_in_call && pthread_equal(attempt->caller, pthread_self())) {
        attempt->is_callback_due = true;
    } else {
        USE_DRIVER(attempt->driver_number);
        settle(attempt, CL_SUCCESS);
        attempt->callback(handle, attempt->data);
    }
    let_go(attempt);
}

static cl_int build(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                    ProgramCallback callback, void *data)
{
    Program *program = find_program(handle);
    Attempt *attempt = program ? new_attempt(program, count, devices, options) : NULL;
    if (!attempt) return driver.BuildProgram(handle, count, devices, options, callback, data);
    attempt->handle = handle, attempt->callback = callback, attempt->data = data;
    attempt->caller = pthread_self(), attempt->driver_number = current_driver;
    attempt->is_in_call = true;
    attempt->holders = callback ? 2 : 1;
    void *work = callback ? NULL : start_companion(program, attempt);
    learn_surroundings(attempt);
    cl_int status = driver.BuildProgram(handle, count, devices, options, callback ? on_built : NULL, callback ? attempt : data);
    if (work) companion.finish(work);
    attempt->is_in_call = false;
    if (!callback || attempt->is_callback_due) settle(attempt, status);
    else if (!status) apply(attempt, false);
    if (attempt->is_callback_due) callback(handle, data);
    let_go(attempt);
    return status;
}

void hook_builds(Calls *hooks) { hooks->BuildProgram = build; }
