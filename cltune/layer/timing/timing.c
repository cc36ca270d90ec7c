/* Times the kernels that a thread enqueues, as the call that the layer has announced. */

#include "driver/drivers.h"
#include "driver/opencl.h"
#include "timing/host_times.h"
#include "timing/pending.h"
#include "timing/queues.h"
#include "timing/times.h"
#include "timing/timing.h"
#include "timing/transfers.h"
#include "timing/waits.h"

static _Thread_local Activity activity;

void time_in_slot(uint64_t slot) { activity.call = (Call){.slot = slot}; }
bool is_own_work(void) { return activity.is_own_work; }

void begin_activity(Activity *outer, bool is_own)
{
    *outer = activity;
    activity = (Activity){.is_own_work = is_own};
}

void end_activity(const Activity *outer) { activity = *outer; }

/* One call of each pair gets the step. */
bool is_turn_of_step(void) { return (activity.call.arm = next_arm(activity.call.slot)) == SAMPLED_STEP; }

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                            const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    Timer timer;
    event = start_timer(&timer, &activity.call, queue, wait_count, waits, event);
    cl_int status = untimed_driver.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, waits, event);
    stop_timer(&timer, !status);
    return status;
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    Timer timer;
    cl_int status = untimed_driver.EnqueueTask(queue, kernel, wait_count, waits, start_timer(&timer, &activity.call, queue, wait_count, waits, event));
    stop_timer(&timer, !status);
    return status;
}

void hook_timing(Calls *hooks)
{
    start_pending();
    hooks->EnqueueNDRangeKernel = enqueue_range;
    hooks->EnqueueTask = enqueue_task;
    hook_queues(hooks);
    hook_transfers(hooks);
    hook_host_times(hooks);
    hook_waits(hooks);
}
