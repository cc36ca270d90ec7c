/* Makes every queue with profiling, and answers for it as if the program had got what it asked for. */
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/mode.h"
#include "driver/devices.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "timing/pending.h"
#include "timing/queues.h"
#include "timing/wall_clock.h"

enum { MAX_PROPERTIES = 32 };

/* A list of properties as the program gave it. `size` counts the bytes with the closing zero, and is 0 for no list. */
typedef struct { cl_ulong items[MAX_PROPERTIES]; size_t size; } Properties;

/* An entry stays after its queue is released, since the queue's events still name it. A new queue with that handle takes it.
 * `is_hidden` says that the program has not asked for the profiling, and `has_other_list` that the driver did not get `asked`. */
typedef struct { PendingList pending; bool is_hidden, has_other_list, is_recordable; Properties asked; } Queue;

static Map queues;

static cl_command_queue made(cl_command_queue handle, cl_context context, cl_device_id device, cl_ulong bits, bool is_hidden, const Properties *asked)
{
    cl_ulong type = 0;
    if (handle) untimed_driver.GetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    bool has_profiling = is_hidden || bits & CL_QUEUE_PROFILING_ENABLE;
    bool has_clock = handle && has_profiling && !has_stuck_clock(context, device);
    lock();
    Queue *queue = map_get(&queues, BY_VALUE(handle));
    if (handle && !queue && (queue = calloc(1, sizeof(Queue))) && !map_put(&queues, BY_VALUE(handle), queue)) free(queue), queue = NULL;
    if (queue) {
        queue->is_recordable = bits & QUEUE_RECORDABLE_QCOM;
        queue->pending.is_by_wall_clock = !has_clock;
        queue->is_hidden = is_hidden, queue->has_other_list = asked;
        queue->pending.is_out_of_order = bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        queue->pending.is_on_cpu = type & CL_DEVICE_TYPE_CPU;
        if (asked) queue->asked = *asked;
    }
    unlock();
    return handle;
}

/* The host cannot enqueue to a queue that is on the device, and nothing runs on a recordable one. */
static bool needs_profiling(cl_ulong bits) { return !(bits & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE | QUEUE_RECORDABLE_QCOM)); }

/* If the driver refuses, it gets the program's own request, so that any error is the one that the program would get alone. */
static cl_command_queue create(cl_context context, cl_device_id device, cl_ulong bits, cl_int *status)
{
    cl_command_queue handle = NULL;
    if (needs_profiling(bits)) handle = untimed_driver.CreateCommandQueue(context, device, bits | CL_QUEUE_PROFILING_ENABLE, status);
    if (handle) return made(handle, context, device, bits, true, NULL);
    return made(untimed_driver.CreateCommandQueue(context, device, bits, status), context, device, bits, false, NULL);
}

/* NVIDIA's driver 580 answers with no list at all for a queue whose list lacked CL_QUEUE_PROPERTIES. */
static bool forgets_list(CreateCommandQueueWithPropertiesKHR real, cl_context context, cl_device_id device, const cl_ulong *list)
{
    size_t size = 1;
    cl_command_queue probe = real(context, device, list, NULL);
    if (!probe) return false;
    untimed_driver.GetCommandQueueInfo(probe, CL_QUEUE_PROPERTIES_ARRAY, 0, NULL, &size);
    untimed_driver.ReleaseCommandQueue(probe);
    return !size;
}

static cl_command_queue create_by(CreateCommandQueueWithPropertiesKHR real, cl_context context, cl_device_id device,
                                  const cl_ulong *list, cl_int *status)
{
    size_t count = 0, place = 0;
    while (list && list[count]) count += 2;
    while (place < count && list[place] != CL_QUEUE_PROPERTIES) place += 2;
    cl_ulong bits = place < count ? list[place + 1] : 0;
    if (needs_profiling(bits) && count + 3 <= MAX_PROPERTIES) {
        Properties asked = {.size = list ? (count + 1) * sizeof *list : 0};
        if (list) memcpy(asked.items, list, asked.size);
        Properties given = asked;
        given.items[place] = CL_QUEUE_PROPERTIES, given.items[place + 1] = bits | CL_QUEUE_PROFILING_ENABLE;
        if (list && place == count && forgets_list(real, context, device, list)) asked.size = 0;
        cl_command_queue handle = real(context, device, given.items, status);
        if (handle) return made(handle, context, device, bits, true, &asked);
    }
    return made(real(context, device, list, status), context, device, bits, false, NULL);
}

static cl_command_queue create_with_properties(cl_context context, cl_device_id device, const cl_ulong *list, cl_int *status)
{
    return create_by(untimed_driver.CreateCommandQueueWithProperties, context, device, list, status);
}

cl_command_queue follow_CreateCommandQueueWithPropertiesKHR(CreateCommandQueueWithPropertiesKHR real, cl_context context,
                                                            cl_device_id device, const cl_ulong *list, cl_int *status)
{
    return mode.is_timing ? create_by(real, context, device, list, status) : real(context, device, list, status);
}

PendingList *pending_list_of(cl_command_queue handle)
{
    lock();
    Queue *queue = map_get(&queues, BY_VALUE(handle));
    PendingList *list = queue && !queue->is_recordable ? &queue->pending : NULL;
    unlock();
    return list;
}

static bool is_hidden(cl_command_queue handle)
{
    lock();
    const Queue *queue = map_get(&queues, BY_VALUE(handle));
    bool result = queue && queue->is_hidden;
    unlock();
    return result;
}

static cl_int list_properties(cl_command_queue handle, size_t room, void *value, size_t *size_out)
{
    Properties asked;
    lock();
    const Queue *queue = map_get(&queues, BY_VALUE(handle));
    bool has_other_list = queue && queue->has_other_list;
    if (has_other_list) asked = queue->asked;
    unlock();
    /* A driver older than OpenCL 3.0 refuses this query, and the program must get that refusal. */
    size_t size = 0;
    if (!has_other_list || untimed_driver.GetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES_ARRAY, 0, NULL, &size) || !size)
        return untimed_driver.GetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES_ARRAY, room, value, size_out);
    if (value && room < asked.size) return CL_INVALID_VALUE;
    if (value) memcpy(value, asked.items, asked.size);
    if (size_out) *size_out = asked.size;
    return CL_SUCCESS;
}

static cl_int queue_info(cl_command_queue handle, cl_uint name, size_t room, void *value, size_t *size_out)
{
    if (name == CL_QUEUE_PROPERTIES_ARRAY) return list_properties(handle, room, value, size_out);
    cl_int status = untimed_driver.GetCommandQueueInfo(handle, name, room, value, size_out);
    cl_ulong bits;
    if (status || name != CL_QUEUE_PROPERTIES || !value || room < sizeof bits || !is_hidden(handle)) return status;
    memcpy(&bits, value, sizeof bits);
    bits &= ~(cl_ulong)CL_QUEUE_PROFILING_ENABLE;
    memcpy(value, &bits, sizeof bits);
    return status;
}

/* Turning profiling off only hides it. */
static cl_int set_property(cl_command_queue handle, cl_ulong bits, cl_uint is_on, cl_ulong *old_bits)
{
    const PendingList *list = pending_list_of(handle);
    bool keeps_profiling = !is_on && list && !list->is_by_wall_clock;
    cl_int status = untimed_driver.SetCommandQueueProperty(handle, keeps_profiling ? bits & ~(cl_ulong)CL_QUEUE_PROFILING_ENABLE : bits,
                                                           is_on, old_bits);
    lock();
    Queue *queue = status ? NULL : map_get(&queues, BY_VALUE(handle));
    if (queue && queue->is_hidden && old_bits) *old_bits &= ~(cl_ulong)CL_QUEUE_PROFILING_ENABLE;
    if (queue && bits & CL_QUEUE_PROFILING_ENABLE) queue->is_hidden = keeps_profiling;
    if (queue && is_on && bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) queue->pending.is_out_of_order = true;
    unlock();
    return status;
}

static cl_int profiling_info(cl_event event, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_command_queue handle = NULL;
    if (event) untimed_driver.GetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof handle, &handle, NULL);
    if (is_hidden(handle)) return CL_PROFILING_INFO_NOT_AVAILABLE;
    cl_int status = untimed_driver.GetEventProfilingInfo(event, name, room, value, size_out);
    /* A program may poll with this call, which fails until the command is complete. */
    if (!status && name == CL_PROFILING_COMMAND_END) collect_times();
    return status;
}

void hook_queues(Calls *hooks)
{
    hooks->CreateCommandQueue = create;
    hooks->CreateCommandQueueWithProperties = create_with_properties;
    hooks->GetCommandQueueInfo = queue_info;
    hooks->SetCommandQueueProperty = set_property;
    hooks->GetEventProfilingInfo = profiling_info;
}
