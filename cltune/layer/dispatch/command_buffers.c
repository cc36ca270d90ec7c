/* Counts the kernels of cl_khr_command_buffer: each recorded command counts once for each enqueue of its buffer.
 * They are never changed. */
#include <stdlib.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/mode.h"
#include "base/text.h"
#include "dispatch/command_buffers.h"
#include "driver/launch.h"
#include "plan/states.h"
#include "spool/spool.h"
#include "timing/pending.h"
#include "timing/times.h"

typedef struct {
    size_t references;
    cl_command_queue queue; /* A command that names no queue is for this one. */
    Text states;            /* This holds a LaunchState pointer for each kernel command, which is NULL if it has no id. */
} CommandBuffer;

static Map buffers;

static void free_buffer(CommandBuffer *buffer)
{
    if (buffer) text_free(&buffer->states);
    free(buffer);
}

static void *created(void *handle, cl_command_queue queue, void *original_handle)
{
    CommandBuffer *buffer = handle ? calloc(1, sizeof(CommandBuffer)) : NULL;
    if (!buffer) return handle;
    buffer->references = 1, buffer->queue = queue;
    lock();
    const CommandBuffer *original = map_get(&buffers, BY_VALUE(original_handle));
    if (original) text_add(&buffer->states, original->states.bytes, original->states.size);
    free_buffer(map_remove(&buffers, BY_VALUE(handle)));
    if (!map_put(&buffers, BY_VALUE(handle), buffer)) free_buffer(buffer);
    unlock();
    return handle;
}

void *follow_CreateCommandBufferKHR(CreateCommandBufferKHR real, cl_uint count, const cl_command_queue *queues,
                                    const void *properties, cl_int *status)
{
    void *handle = real(count, queues, properties, status);
    return created(handle, handle ? queues[0] : NULL, NULL);
}

void *follow_RemapCommandBufferKHR(RemapCommandBufferKHR real, void *original, cl_uint is_automatic, cl_uint count,
                                   const cl_command_queue *queues, cl_uint handle_count, const void *handles, void *handles_out,
                                   cl_int *status)
{
    void *handle = real(original, is_automatic, count, queues, handle_count, handles, handles_out, status);
    return created(handle, handle ? queues[0] : NULL, original);
}

cl_int follow_RetainCommandBufferKHR(RetainCommandBufferKHR real, void *handle)
{
    lock();
    CommandBuffer *buffer = map_get(&buffers, BY_VALUE(handle));
    if (buffer) buffer->references++;
    unlock();
    return real(handle);
}

cl_int follow_ReleaseCommandBufferKHR(ReleaseCommandBufferKHR real, void *handle)
{
    lock();
    CommandBuffer *buffer = map_get(&buffers, BY_VALUE(handle));
    if (buffer && !--buffer->references) free_buffer(map_remove(&buffers, BY_VALUE(handle)));
    unlock();
    return real(handle);
}

/* The state is found now, since the program may release the kernel before it enqueues the buffer. */
cl_int follow_CommandNDRangeKernelKHR(CommandNDRangeKernelKHR real, void *handle, cl_command_queue queue, const void *properties,
                                      cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                                      const size_t *local, cl_uint wait_count, const void *waits, void *point, void *handle_out)
{
    cl_int status = real(handle, queue, properties, kernel, dimensions, offset, global, local, wait_count, waits, point, handle_out);
    lock();
    CommandBuffer *buffer = status ? NULL : map_get(&buffers, BY_VALUE(handle));
    unlock();
    if (!buffer) return status;
    const Launch launch = {queue ? queue : buffer->queue, kernel, dimensions, offset, global, local, 0, NULL, NULL};
    LaunchState *state = state_of(&launch, AS_COMMAND, NULL);
    lock();
    text_add(&buffer->states, &state, sizeof state);
    unlock();
    return status;
}

/* One event covers the whole buffer, so the time is a launch's only if that is the buffer's one kernel.
 * Intel's CPU runtime 2026.2 gives that event a time of nearly zero. */
static Call call_of(void *handle, cl_command_queue *queue)
{
    lock();
    const CommandBuffer *buffer = map_get(&buffers, BY_VALUE(handle));
    size_t kernels = buffer ? buffer->states.size / sizeof(LaunchState *) : 0;
    const LaunchState *state = kernels == 1 ? *(LaunchState **)buffer->states.bytes : NULL;
    if (buffer && !*queue) *queue = buffer->queue;
    unlock();
    return (Call){.slot = buffer && !kernels ? TRANSFER_SLOT : slot_of(state), .is_by_wall_clock = true};
}

cl_int follow_EnqueueCommandBufferKHR(EnqueueCommandBufferKHR real, cl_uint count, cl_command_queue *queues, void *handle,
                                      cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    cl_command_queue queue = count && queues ? queues[0] : NULL;
    Call call = mode.is_timing ? call_of(handle, &queue) : (Call){0};
    Timer timer;
    cl_int status = real(count, queues, handle, wait_count, waits, start_timer(&timer, &call, queue, wait_count, waits, event));
    stop_timer(&timer, !status);
    if (status) return status;
    lock();
    const CommandBuffer *buffer = map_get(&buffers, BY_VALUE(handle));
    if (!buffer) count_unaccounted();
    for (size_t i = 0; buffer && i < buffer->states.size / sizeof(LaunchState *); i++)
        count_launch(((LaunchState **)buffer->states.bytes)[i]);
    unlock();
    return status;
}
