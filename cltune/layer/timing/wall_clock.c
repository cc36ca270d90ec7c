/* A command is timed from the callback of a marker before it to its own, so the layer never waits for it. */
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/threads.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "timing/times.h"
#include "timing/wall_clock.h"

enum { REST_NS = 200000, MOST_RESTS = 50 };

/* The callbacks may come in either order, and the last of its three holders adds the time. */
struct WallTimer {
    cl_command_queue queue;
    Call call;
    bool is_first_part;
    _Atomic uint64_t start_ns, end_ns;
    atomic_int holders;
};

static atomic_int running;

/* Gives 0 if the driver refuses any of it. */
static cl_ulong end_of_fill(cl_command_queue queue, cl_mem buffer)
{
    cl_ulong end = 0;
    cl_event event = NULL;
    if (untimed_driver.EnqueueFillBuffer(queue, buffer, &end, sizeof end, 0, sizeof end, 0, NULL, &event)) {
        return 0;
    }
    untimed_driver.WaitForEvents(1, &event);
    untimed_driver.GetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    untimed_driver.ReleaseEvent(event);
    return end;
}

/* Mesa 22.3's rusticl gives every event the same times. */
static bool stands_still(cl_context context, cl_device_id device)
{
    cl_command_queue queue = untimed_driver.CreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_mem buffer =
        queue ? untimed_driver.CreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_ulong), NULL, NULL) : NULL;
    bool is_still = false;
    if (buffer) {
        cl_ulong first = end_of_fill(queue, buffer);
        nanosleep(&(struct timespec){.tv_nsec = REST_NS}, NULL);
        is_still = end_of_fill(queue, buffer) == first;
        untimed_driver.ReleaseMemObject(buffer);
    }
    if (queue) {
        untimed_driver.ReleaseCommandQueue(queue);
    }
    return is_still;
}

bool has_stuck_clock(cl_context context, cl_device_id device)
{
    static Map known;
    static bool answers[] = {false, true};
    lock();
    bool *answer = map_get(&known, &device, sizeof(cl_device_id));
    unlock();
    if (!answer) {
        answer = &answers[stands_still(context, device)];
        lock();
        map_put(&known, &device, sizeof(cl_device_id), answer);
        unlock();
    }
    return *answer;
}

static void let_go(WallTimer *timer)
{
    if (--timer->holders) {
        return;
    }
    if (timer->start_ns && timer->end_ns) {
        add_time(&timer->call, timer->is_first_part,
                 timer->end_ns > timer->start_ns ? timer->end_ns - timer->start_ns : 0);
    }
    free(timer);
    running--;
}

static void on_start(cl_event event, cl_int state, void *timer)
{
    (void)event;
    ((WallTimer *)timer)->start_ns = state == CL_COMPLETE ? monotonic_ns() : 0;
    let_go(timer);
}

static void on_end(cl_event event, cl_int state, void *timer)
{
    (void)event;
    ((WallTimer *)timer)->end_ns = state == CL_COMPLETE ? monotonic_ns() : 0;
    let_go(timer);
}

/* A driver may hold commands back until a flush, or call back for a whole batch at once, so each is flushed alone. */
static void call_at_end(WallTimer *timer, cl_event event, EventCallback callback)
{
    timer->holders++;
    if (untimed_driver.SetEventCallback(event, CL_COMPLETE, callback, timer)) {
        timer->holders--;
    }
    untimed_driver.Flush(timer->queue);
}

/* The marker waits for what the command waits for, so that the wait is not counted as the command's time. */
WallTimer *start_wall_timer(cl_command_queue queue, cl_uint wait_count, const cl_event *waits)
{
    cl_event marker = NULL;
    WallTimer *timer = calloc(1, sizeof(WallTimer));
    if (!timer || untimed_driver.EnqueueMarkerWithWaitList(queue, wait_count, waits, &marker)) {
        free(timer);
        return NULL;
    }
    running++;
    timer->queue = queue;
    timer->holders = 1;
    call_at_end(timer, marker, on_start);
    untimed_driver.ReleaseEvent(marker);
    return timer;
}

void stop_wall_timer(WallTimer *timer, cl_event event, const Call *call, bool is_first_part)
{
    timer->call = *call;
    timer->is_first_part = is_first_part;
    if (event) {
        call_at_end(timer, event, on_end);
    }
    let_go(timer);
}

void await_wall_timers(void)
{
    for (int rests = 0; running && rests < MOST_RESTS; rests++) {
        nanosleep(&(struct timespec){.tv_nsec = REST_NS}, NULL);
    }
}
