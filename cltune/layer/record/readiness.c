/* Waits for a launch's inputs, but never for ever, and never in a callback. */
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/threads.h"
#include "driver/drivers.h"
#include "driver/launch.h"
#include "driver/opencl.h"
#include "record/readiness.h"

/* An unset user event may be waiting for this very thread, so the wait is short while there is one. A backlog is waited
 * for much longer, though not without end, since a running kernel may itself be waiting for the host.
 * Each wait that runs out makes the next one shorter. */
enum { BACKLOG_MS = 600000, USER_EVENT_MS = 1000, LEAST_MS = 20 };

typedef struct { EventCallback function; void *data; } Callback;

static _Thread_local int callback_depth;
static atomic_int unset_user_events, user_event_ms = USER_EVENT_MS, backlog_ms = BACKLOG_MS;

static cl_event create_user_event(cl_context context, cl_int *status)
{
    cl_event event = driver.CreateUserEvent(context, status);
    if (event) unset_user_events++;
    return event;
}

static cl_int set_user_event(cl_event event, cl_int state)
{
    cl_int status = driver.SetUserEventStatus(event, state);
    if (!status) unset_user_events--;
    return status;
}

static void call_back(cl_event event, cl_int state, void *data)
{
    Callback callback = *(Callback *)data;
    free(data);
    callback_depth++;
    callback.function(event, state, callback.data);
    callback_depth--;
}

static cl_int set_callback(cl_event event, cl_int state, EventCallback function, void *data)
{
    Callback *callback = function ? malloc(sizeof(Callback)) : NULL;
    if (!callback) return driver.SetEventCallback(event, state, function, data);
    *callback = (Callback){function, data};
    cl_int status = driver.SetEventCallback(event, state, call_back, callback);
    if (status) free(callback);
    return status;
}

static int64_t now_us(void) { return (int64_t)(monotonic_ns() / 1000); }

static bool is_user_event(cl_event event)
{
    cl_uint type = 0;
    driver.GetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    return type == CL_COMMAND_USER;
}

/* Some programs set a launch's user event only after they have enqueued it. So once a wait has run out, user events are
 * not waited for. The memory then holds an earlier call's inputs, which serve trials as well. */
static cl_int enqueue_marker(const Launch *launch, cl_event *marker)
{
    if (user_event_ms == USER_EVENT_MS || !launch->waits)
        return driver.EnqueueMarkerWithWaitList(launch->queue, launch->wait_count, launch->waits, marker);
    cl_event *others = calloc(launch->wait_count + 1, sizeof(cl_event));
    cl_uint count = 0;
    for (cl_uint i = 0; others && i < launch->wait_count; i++)
        if (!is_user_event(launch->waits[i])) others[count++] = launch->waits[i];
    cl_int status = others ? driver.EnqueueMarkerWithWaitList(launch->queue, count, count ? others : NULL, marker) : CL_OUT_OF_HOST_MEMORY;
    free(others);
    return status;
}

/* Gives NULL once the inputs can be read, and otherwise the code of the reason why not. */
const char *wait_for_inputs(const Launch *launch)
{
    cl_event marker;
    if (callback_depth) return "in_callback";
    if (enqueue_marker(launch, &marker)) return "unreadable";
    const char *reason = "unreadable";
    driver.Flush(launch->queue);
    cl_int state = CL_COMPLETE + 1;
    int64_t start = now_us();
    bool may_be_blocked = true;
    while (!driver.GetEventInfo(marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL) && state > CL_COMPLETE) {
        int64_t waited = now_us() - start;
        /* A user event that is made after the marker cannot hold it up. */
        may_be_blocked &= unset_user_events > 0;
        atomic_int *limit_ms = may_be_blocked ? &user_event_ms : &backlog_ms;
        if (waited / 1000 > *limit_ms) {
            reason = may_be_blocked ? "not_ready" : "queue_busy";
            *limit_ms = *limit_ms / 4 > LEAST_MS ? *limit_ms / 4 : LEAST_MS;
            break;
        }
        nanosleep(&(struct timespec){.tv_nsec = waited < 40000 ? waited * 125 : 5000000}, NULL);
    }
    /* A poll is no synchronisation point, so only this wait makes the earlier writes visible to another queue. */
    if (state == CL_COMPLETE && !driver.WaitForEvents(1, &marker)) reason = NULL;
    driver.ReleaseEvent(marker);
    return reason;
}

void hook_events(Calls *hooks)
{
    hooks->CreateUserEvent = create_user_event;
    hooks->SetUserEventStatus = set_user_event;
    hooks->SetEventCallback = set_callback;
}
