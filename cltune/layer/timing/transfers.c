/* Times the commands that move or fill memory, by their events. */

#include "driver/drivers.h"
#include "driver/opencl.h"
#include "driver/parameters.h"
#include "timing/pending.h"
#include "timing/times.h"
#include "timing/timing.h"
#include "timing/transfers.h"

#define FIRST(first, ...) first
#define SECOND(first, second, ...) second
#define THIRD(first, second, third, ...) third
#define NEVER(...) false
#define PICK(WHICH, ...) WHICH(__VA_ARGS__)

static Call new_transfer(void) { return (Call){.slot = is_own_work() ? NO_SLOT : TRANSFER_SLOT}; }

static void end_transfer(Timer *timer, bool is_sent, bool has_blocked)
{
    stop_timer(timer, is_sent);
    if (has_blocked) collect_times();
}

/* BLOCKING picks the argument that says whether the call blocks. The last argument is the place for the event. */
#define DEFINE_TRANSFER(BLOCKING, name, types) \
    static cl_int time_##name(PARAMETERS types) \
    { \
        Call call = new_transfer(); \
        Timer timer; \
        value_1 = start_timer(&timer, &call, PICK(FIRST, ARGUMENTS types), value_3, value_2, value_1); \
        cl_int status = untimed_driver.name(ARGUMENTS types); \
        end_transfer(&timer, !status, PICK(BLOCKING, ARGUMENTS types)); \
        return status; \
    }
#define DEFINE_HOST_TRANSFER(result, name, types) DEFINE_TRANSFER(THIRD, name, types)
#define DEFINE_SVM_TRANSFER(result, name, types) DEFINE_TRANSFER(SECOND, name, types)
#define DEFINE_NON_BLOCKING_TRANSFER(result, name, types) DEFINE_TRANSFER(NEVER, name, types)
OPENCL_HOST_TRANSFERS(DEFINE_HOST_TRANSFER)
OPENCL_SVM_TRANSFERS(DEFINE_SVM_TRANSFER)
OPENCL_NON_BLOCKING_TRANSFERS(DEFINE_NON_BLOCKING_TRANSFER)

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_uint blocks, cl_ulong flags, size_t offset, size_t size,
                        cl_uint wait_count, const cl_event *waits, cl_event *event, cl_int *status)
{
    Call call = new_transfer();
    Timer timer;
    event = start_timer(&timer, &call, queue, wait_count, waits, event);
    void *mapped = untimed_driver.EnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, wait_count, waits, event, status);
    end_transfer(&timer, mapped, blocks);
    return mapped;
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_uint blocks, cl_ulong flags, const size_t *origin,
                       const size_t *region, size_t *row, size_t *slice, cl_uint wait_count, const cl_event *waits,
                       cl_event *event, cl_int *status)
{
    Call call = new_transfer();
    Timer timer;
    event = start_timer(&timer, &call, queue, wait_count, waits, event);
    void *mapped = untimed_driver.EnqueueMapImage(queue, image, blocks, flags, origin, region, row, slice, wait_count, waits, event, status);
    end_transfer(&timer, mapped, blocks);
    return mapped;
}

void hook_transfers(Calls *hooks)
{
#define HOOK(result, name, types) hooks->name = time_##name;
    OPENCL_HOST_TRANSFERS(HOOK) OPENCL_SVM_TRANSFERS(HOOK) OPENCL_NON_BLOCKING_TRANSFERS(HOOK)
    hooks->EnqueueMapBuffer = map_buffer;
    hooks->EnqueueMapImage = map_image;
}
