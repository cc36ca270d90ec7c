/* The path of one enqueue: find its state, count it, offer it if that is due, and send it. */

#include "base/mode.h"
#include "dispatch/enqueue.h"
#include "driver/drivers.h"
#include "driver/launch.h"
#include "driver/opencl.h"
#include "objects/reuse.h"
#include "plan/counts.h"
#include "plan/guards.h"
#include "plan/misses.h"
#include "plan/send.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "record/offers.h"
#include "record/values.h"
#include "spool/spool.h"
#include "timing/timing.h"

static cl_int send(const Launch *launch, LaunchState *state, bool *is_step_left_out)
{
    if (mode.is_timing) time_in_slot(slot_of(state));
    const Step *step = state ? state->step : NULL;
    if (!step) return send_unchanged(launch);
    if (!state->is_in_doubt && (state->guards_due == NO_GUARDS || passes_guards(step, launch, state)))
        return !mode.is_comparing || is_turn_of_step() ? send_step(step, launch, state) : send_unchanged(launch);
    *is_step_left_out = true;
    cl_int status = send_unchanged(launch);
    if (!status && state->is_in_doubt) state->is_in_doubt = false;
    return status;
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                            const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const Launch launch = {queue, kernel, dimensions, offset, global, local, wait_count, waits, event};
    TIME_LAUNCH;
    LaunchState spare, *state = state_of(&launch, AS_RANGE, &spare);
    count_launch(state);
    if (mode.is_recording && state && state->calls) note_values(kernel, state);
    if (state && state->next_offer) offer_if_due(&launch, state);
    if (mode.is_recording) note_uses(kernel);
    bool was_step_left_out = false;
    cl_int status = send(&launch, state, &was_step_left_out);
    if (state && !status && state->tally) count_outcome(state, was_step_left_out);
    if (state && !status && is_awaiting_match) note_miss();
    if (state == &spare) remember_spare(state);
    return status;
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const size_t one = 1;
    const Launch launch = {queue, kernel, 1, NULL, &one, &one, wait_count, waits, event};
    TIME_LAUNCH;
    const LaunchState *state = state_of(&launch, AS_TASK, NULL);
    count_launch(state);
    if (mode.is_recording) note_uses(kernel);
    if (mode.is_timing) time_in_slot(slot_of(state));
    return driver.EnqueueTask(queue, kernel, wait_count, waits, event);
}

/* A native kernel is a function of the host's, so it has no id. */
static cl_int enqueue_native(cl_command_queue queue, NativeKernel function, void *arguments, size_t size, cl_uint memory_count,
                             const cl_mem *memories, const void **places, cl_uint wait_count, const cl_event *waits,
                             cl_event *event)
{
    count_unaccounted();
    return driver.EnqueueNativeKernel(queue, function, arguments, size, memory_count, memories, places, wait_count, waits, event);
}

void hook_enqueues(Calls *hooks)
{
    hooks->EnqueueNDRangeKernel = enqueue_range;
    if (has_spool()) {
        hooks->EnqueueTask = enqueue_task;
        hooks->EnqueueNativeKernel = enqueue_native;
    }
}
