/* Sends a launch as its step says. Whatever the driver refuses falls back to the program's own launch. */

#include "driver/drivers.h"
#include "driver/launch.h"
#include "plan/choice.h"
#include "plan/passing.h"
#include "plan/refusals.h"
#include "plan/send.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "plan/wrappers.h"

cl_int send_unchanged(const Launch *launch)
{
    return driver.EnqueueNDRangeKernel(launch->queue, launch->kernel, launch->dimensions, launch->offset, launch->global,
                                       launch->local, launch->wait_count, launch->waits, launch->event);
}

/* A split cuts each axis into its whole groups and a remainder, which gives up to eight boxes. Bit n of `remainders`
 * picks the remainder of axis n. The result is false when that box is empty. */
static bool cut_part(const Launch *launch, unsigned remainders, size_t *offset, size_t *size, size_t *local)
{
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        size_t rest = launch->local[axis] ? launch->global[axis] % launch->local[axis] : 0, whole = launch->global[axis] - rest;
        bool is_rest = remainders >> axis & 1;
        offset[axis] = (launch->offset ? launch->offset[axis] : 0) + (is_rest ? whole : 0);
        size[axis] = is_rest ? rest : whole;
        local[axis] = is_rest ? rest : launch->local[axis];
        if (!size[axis]) return false;
    }
    return true;
}

/* Each part waits for the one before, so on any queue the last event stands for all of them.
 * Once a part has gone out, a refused one runs with the driver's size, because no work-item may run twice. */
static cl_int send_split(const Launch *launch, LaunchState *state, bool *has_started)
{
    size_t offset[3], size[3], local[3];
    cl_event last = NULL, next;
    cl_int status = CL_SUCCESS;
    for (unsigned remainders = 0; !status && remainders < 1u << launch->dimensions; remainders++) {
        if (!cut_part(launch, remainders, offset, size, local)) continue;
        Launch part = {launch->queue, launch->kernel, launch->dimensions, offset, size, local,
                       last ? 1 : launch->wait_count, last ? &last : launch->waits, &next};
        status = send_unchanged(&part);
        if (status && last) {
            refuse_step(state, "driver", status);
            part.local = NULL;
            status = send_unchanged(&part);
        }
        if (last) driver.ReleaseEvent(last);
        last = status ? NULL : next;
        *has_started |= !status;
    }
    if (last && launch->event) *launch->event = last;
    else if (last) driver.ReleaseEvent(last);
    return status;
}

static cl_int set_wbsm(cl_kernel kernel, cl_int modifier)
{
    const cl_uint name = CL_KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_MODIFIER_ARM;
    return driver.SetKernelExecInfo ? driver.SetKernelExecInfo(kernel, name, sizeof modifier, &modifier) : CL_INVALID_OPERATION;
}

/* If the program's own launch fails too, the fault is the program's: it gets that error, and the step stays. */
static cl_int fall_back(const Step *step, const Launch *launch, LaunchState *state, const char *fact, cl_int refusal)
{
    cl_int status = send_unchanged(launch);
    if (status || (step->wrapper && take_fallback(state, step, launch))) return status;
    refuse_step(state, fact, refusal);
    if (step->wrapper && step->is_rule) take_next_rule(state, step, launch);
    return status;
}

/* `tuned` is the launch with the kernel and the range that the step runs. */
static cl_int send_tuned(const Step *step, Launch *tuned, const Launch *launch, LaunchState *state)
{
    cl_int status = step->wbsm ? set_wbsm(tuned->kernel, step->wbsm) : CL_SUCCESS;
    if (status) return fall_back(step, launch, state, "wbsm", status);
    tuned->local = has_local_size(step) ? step->local : NULL;
    bool has_started = false;
    status = step->is_split && tuned->local ? send_split(tuned, state, &has_started) : send_unchanged(tuned);
    /* The modifier would otherwise stay with the kernel, whatever shape comes next. */
    if (step->wbsm) set_wbsm(tuned->kernel, 0);
    return !status || has_started ? status : fall_back(step, launch, state, "driver", status);
}

/* Gives the wrapper's global size and last argument. The result is false if either range ends past the largest size_t. */
static bool cover(const Step *step, const Launch *launch, size_t global[3], Range *range)
{
    *range = (Range){.size = {1, 1, 1}};
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        size_t size = launch->global[axis], offset = launch->offset ? launch->offset[axis] : 0;
        size_t groups = (size - 1) / step->local[axis] / step->factors[axis] + 1;
        if (size > SIZE_MAX - offset || __builtin_mul_overflow(groups, step->local[axis], &global[axis])) return false;
        range->size[axis] = size, range->offset[axis] = offset;
    }
    return true;
}

/* An offset is not known to suit another global size. */
static bool suits_offset(const Step *step, const Launch *launch)
{
    bool has_offset = false, is_resized = false;
    for (cl_uint axis = 0; launch->offset && axis < launch->dimensions; axis++)
        has_offset |= launch->offset[axis] != 0, is_resized |= step->global[axis] != launch->global[axis];
    return !has_offset || !is_resized;
}

__attribute__((noinline)) static cl_int send_wrapped(const Step *step, const Launch *launch, LaunchState *state)
{
    size_t global[3];
    Range range;
    bool is_rebuilt = step->global[0];
    if (is_rebuilt ? !suits_offset(step, launch) : !cover(step, launch, global, &range)) return send_unchanged(launch);
    cl_int found;
    Instance *instance = borrow_instance(step->wrapper, launch->kernel, state->key.device, &found);
    if (!instance) return fall_back(step, launch, state, WRAPPER_FACT, found);
    found = pass_arguments(instance, launch->kernel, is_rebuilt ? NULL : &range, step); /* This may give the instance another kernel. */
    Launch tuned = *launch;
    tuned.kernel = instance->kernel, tuned.offset = is_rebuilt ? launch->offset : NULL, tuned.global = is_rebuilt ? step->global : global;
    cl_int status = found == OTHER_VALUES ? send_unchanged(launch)
                    : found               ? fall_back(step, launch, state, WRAPPER_FACT, found)
                                          : send_tuned(step, &tuned, launch, state);
    return_instance(instance);
    return status;
}

cl_int send_step(const Step *step, const Launch *launch, LaunchState *state)
{
    if (step->wrapper) return send_wrapped(step, launch, state);
    if (step->wbsm || step->is_split) {
        Launch tuned = *launch;
        return send_tuned(step, &tuned, launch, state);
    }
    /* Most steps only change the local size, and this is the shortest way for them. */
    cl_int status = driver.EnqueueNDRangeKernel(launch->queue, launch->kernel, launch->dimensions, launch->offset, launch->global,
                                                has_local_size(step) ? step->local : NULL, launch->wait_count, launch->waits, launch->event);
    return status ? fall_back(step, launch, state, "driver", status) : status;
}
