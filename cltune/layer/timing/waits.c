/* Collects times wherever the program learns that a command has ended, since it may exit at once. */
#include <stdlib.h>
#include <string.h>

#include "driver/drivers.h"
#include "driver/opencl.h"
#include "timing/pending.h"
#include "timing/timing.h"
#include "timing/waits.h"

typedef struct { EventCallback function; void *data; } Callback;

static cl_int collected(cl_int status)
{
    collect_times();
    return status;
}

static cl_int finish(cl_command_queue queue) { return collected(untimed_driver.Finish(queue)); }
static cl_int wait_for_events(cl_uint count, const cl_event *events) { return collected(untimed_driver.WaitForEvents(count, events)); }
static cl_int release_queue(cl_command_queue queue) { return collected(untimed_driver.ReleaseCommandQueue(queue)); }

/* An event keeps its context alive, so the finished ones are let go first. */
static cl_int release_context(cl_context context)
{
    collect_times();
    return untimed_driver.ReleaseContext(context);
}

static cl_int event_info(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = untimed_driver.GetEventInfo(event, name, room, value, size_out), answer;
    if (status || !value || room < sizeof answer) return status;
    memcpy(&answer, value, sizeof answer);
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && answer <= CL_COMPLETE) collect_times();
    if (name == CL_EVENT_REFERENCE_COUNT && answer > 1 && is_pending(event)) memcpy(value, &(cl_int){answer - 1}, sizeof answer);
    return status;
}

/* A driver may call back from inside an enqueue, but what the callback does is no part of that launch. */
static void call_back(cl_event event, cl_int state, void *data)
{
    Callback callback = *(Callback *)data;
    free(data);
    Activity outer;
    begin_activity(&outer, false);
    collect_times();
    callback.function(event, state, callback.data);
    end_activity(&outer);
}

static cl_int set_callback(cl_event event, cl_int state, EventCallback function, void *data)
{
    Callback *callback = function && state == CL_COMPLETE ? malloc(sizeof(Callback)) : NULL;
    if (!callback) return untimed_driver.SetEventCallback(event, state, function, data);
    *callback = (Callback){function, data};
    cl_int status = untimed_driver.SetEventCallback(event, state, call_back, callback);
    if (status) free(callback);
    return status;
}

void hook_waits(Calls *hooks)
{
    hooks->Finish = finish;
    hooks->WaitForEvents = wait_for_events;
    hooks->ReleaseCommandQueue = release_queue;
    hooks->ReleaseContext = release_context;
    hooks->GetEventInfo = event_info;
    hooks->SetEventCallback = set_callback;
}
