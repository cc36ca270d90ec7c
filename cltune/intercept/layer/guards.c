/* Measures the facts that a step's guards name. Guards are checked before the enqueue, because some drivers refuse a
 * size only when it is too late to fall back. */
#include <string.h>

#include "plan.h"

static const char UNTIMED[] = "untimed";

bool is_timed(const Launch *launch)
{
    cl_ulong properties = 0;
    if (launch->event) driver.GetCommandQueueInfo(launch->queue, OCL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & OCL_QUEUE_PROFILING_ENABLE;
}

bool has_required_size(cl_kernel kernel, cl_device_id device)
{
    size_t required[3] = {0};
    driver.GetKernelWorkGroupInfo(kernel, device, OCL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
    return required[0];
}

static size_t item_limit(cl_kernel kernel, cl_device_id device)
{
    size_t of_kernel = 0, of_device = 0;
    driver.GetKernelWorkGroupInfo(kernel, device, OCL_KERNEL_WORK_GROUP_SIZE, sizeof of_kernel, &of_kernel, NULL);
    driver.GetDeviceInfo(device, OCL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof of_device, &of_device, NULL);
    return of_kernel < of_device ? of_kernel : of_device;
}

static size_t axis_limit(cl_device_id device, int axis)
{
    size_t limits[16] = {0}; /* A device may have more than three dimensions. */
    driver.GetDeviceInfo(device, OCL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof limits, limits, NULL);
    return limits[axis];
}

/* A fact that this release does not know measures 0, so its guard fails. */
static uint64_t measure(const char *fact, const Launch *launch, const LaunchState *state)
{
    if (!strcmp(fact, "dimensions")) return launch->dimensions;
    if (!strcmp(fact, "spare_dimensions")) return 3 - launch->dimensions;
    if (!strcmp(fact, "any_size")) return !has_required_size(launch->kernel, state->key.device);
    if (!strcmp(fact, "items")) return item_limit(launch->kernel, state->key.device);
    if (!strcmp(fact, "x")) return axis_limit(state->key.device, 0);
    if (!strcmp(fact, "y")) return axis_limit(state->key.device, 1);
    if (!strcmp(fact, "z")) return axis_limit(state->key.device, 2);
    if (!strcmp(fact, "non_uniform")) return state->key.identity->build.allows_non_uniform && has_non_uniform_groups(state->key.device);
    if (!strcmp(fact, UNTIMED)) return !is_timed(launch);
    return 0;
}

static void warn(const LaunchState *state, const char *fact, int64_t found)
{
    static const struct { const char *fact, *sentence; } SENTENCES[] = {
        {"any_size", "the kernel requires one local size"},
        {"dimensions", "it does not fit the launch's dimensions"},
        {"spare_dimensions", "it does not fit the launch's dimensions"},
        {"items", "it has more items than the kernel's limit"},
        {"x", "it is over the device's limit along x"},
        {"y", "it is over the device's limit along y"},
        {"z", "it is over the device's limit along z"},
        {"non_uniform", "it does not divide the global size"},
        {UNTIMED, "it is split, and on a queue with profiling the event would give the times of one part only"},
        {"driver", "the driver refuses it"},
        {"wbsm", "the driver refuses its batch size modifier"},
    };
    const char *sentence = "it has a condition that this layer does not know";
    for (size_t i = 0; i < sizeof SENTENCES / sizeof *SENTENCES; i++)
        if (!strcmp(SENTENCES[i].fact, fact)) sentence = SENTENCES[i].sentence;
    Text warning = {0};
    text_format(&warning, "cltune: %s: its row was not applied: %s (%s: %" PRId64 "); the program's own launch is used\n",
                state->id, sentence, fact, found);
    print_warning(&warning);
}

/* The refusal lasts for the rest of the process, and only the thread that clears the step announces it. */
void refuse_step(LaunchState *state, const char *fact, int64_t found)
{
    if (!atomic_exchange(&state->step, NULL)) return;
    if (!state->calls) {
        warn(state, fact, found);
        return;
    }
    Text line = {0};
    text_format(&line, "{\"type\":\"refused\",\"slot\":%" PRIu64 ",\"fact\":\"%s\",\"found\":%" PRId64, state->slot, fact, found);
    spool_line(&line);
}

static bool passes(const Guard *guard, const Launch *launch, LaunchState *state)
{
    uint64_t found = measure(guard->fact, launch, state);
    if (found < guard->least) refuse_step(state, guard->fact, (int64_t)found);
    return found >= guard->least;
}

/* The first enqueue of a state checks every guard. Later ones check only the fact that can differ between enqueues. */
bool passes_guards(const Step *step, const Launch *launch, LaunchState *state)
{
    GuardsDue due = atomic_load_explicit(&state->guards_due, memory_order_acquire);
    if (due == NO_GUARDS) return true;
    bool has_untimed = false;
    for (const Guard *guard = step->guards; guard < step->guards + step->guard_count; guard++) {
        bool is_untimed = !strcmp(guard->fact, UNTIMED);
        if ((due == ALL_GUARDS || is_untimed) && !passes(guard, launch, state)) return false;
        has_untimed |= is_untimed;
    }
    if (due == ALL_GUARDS) state->guards_due = has_untimed ? UNTIMED_GUARD : NO_GUARDS;
    return true;
}
