/* Reads the program's memory through a queue of the layer's own, and a staging buffer with room for two pieces. The driver
 * fills one while the other is consumed. The staging buffer is pinned, since a GPU fills pageable memory ten times slower.
 * It lasts for one launch, because it would keep the program's context alive. */

#include "driver/drivers.h"
#include "driver/launch.h"
#include "record/inputs.h"
#include "record/reader.h"

static size_t least(size_t one, size_t other) { return one < other ? one : other; }

static size_t row_size(const Memory *image) { return image->size / image->region[1] / image->region[2]; }

bool open_reader(Reader *reader, const Launch *launch, cl_device_id device, const Memories *all)
{
    *reader = (Reader){0};
    for (const Memory *memory = all->items; memory < all->items + all->count; memory++) {
        size_t size = least(memory->size, PIECE_BYTES);
        if (memory->type == OF_IMAGE && size < row_size(memory)) size = row_size(memory);
        if (size > reader->piece_size) reader->piece_size = size;
    }
    if (!reader->piece_size) return true;
    size_t size = 2 * reader->piece_size;
    return !driver.GetCommandQueueInfo(launch->queue, CL_QUEUE_CONTEXT, sizeof reader->context, &reader->context, NULL) &&
           (reader->queue = driver.CreateCommandQueue(reader->context, device, 0, NULL)) &&
           (reader->staging = driver.CreateBuffer(reader->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL)) &&
           (reader->host = driver.EnqueueMapBuffer(reader->queue, reader->staging, true, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL,
                                                   NULL, NULL));
}

void close_reader(Reader *reader)
{
    if (reader->host) driver.EnqueueUnmapMemObject(reader->queue, reader->staging, reader->host, 0, NULL, NULL);
    if (reader->queue) driver.Finish(reader->queue);
    if (reader->staging) driver.ReleaseMemObject(reader->staging);
    if (reader->relay) driver.ReleaseMemObject(reader->relay);
    if (reader->queue) driver.ReleaseCommandQueue(reader->queue);
}

/* A piece of an image is as many whole planes as fit in `size`, or else as many rows of one plane. Gives its size. */
static size_t find_piece(const Memory *image, size_t start, size_t size, size_t origin[3], size_t region[3])
{
    size_t row = row_size(image), height = image->region[1], rows = size < row ? 1 : size / row;
    origin[1] = start / row % height;
    origin[2] = start / row / height;
    region[0] = image->region[0];
    region[1] = least(rows, height - origin[1]);
    region[2] = !origin[1] && rows >= height ? rows / height : 1;
    return row * region[1] * region[2];
}

/* Starts to read the piece at `start`, and gives its size, or 0 if that fails. What the host is forbidden to read goes
 * by way of the relay, which is a buffer of one piece on the device. */
static size_t start_piece(Reader *reader, const Memory *memory, size_t start, char *host, cl_event *event)
{
    cl_command_queue queue = reader->queue;
    size_t size = least(memory->size - start, PIECE_BYTES), origin[3] = {0}, region[3];
    bool is_image = memory->type == OF_IMAGE;
    if (is_image) size = find_piece(memory, start, size, origin, region);
    cl_int status;
    if (memory->type == OF_SVM) {
        status = driver.EnqueueSVMMemcpy(queue, false, host, (char *)memory->handle + start, size, 0, NULL, event);
    } else if (memory->is_host_readable) {
        status = is_image ? driver.EnqueueReadImage(queue, memory->handle, false, origin, region, 0, 0, host, 0, NULL, event)
                          : driver.EnqueueReadBuffer(queue, memory->handle, false, start, size, host, 0, NULL, event);
    } else {
        if (!reader->relay) reader->relay = driver.CreateBuffer(reader->context, CL_MEM_READ_WRITE, reader->piece_size, NULL, NULL);
        if (!reader->relay) return 0;
        status = is_image ? driver.EnqueueCopyImageToBuffer(queue, memory->handle, reader->relay, origin, region, 0, 0, NULL, NULL)
                          : driver.EnqueueCopyBuffer(queue, memory->handle, reader->relay, start, 0, size, 0, NULL, NULL);
        if (!status) status = driver.EnqueueReadBuffer(queue, reader->relay, false, 0, size, host, 0, NULL, event);
    }
    if (!status) driver.Flush(queue);
    return status ? 0 : size;
}

bool read_memory(Reader *reader, const Memory *memory, Consumer consume, void *state)
{
    cl_event event;
    bool is_good = true;
    size_t done = 0, size = memory->size ? start_piece(reader, memory, 0, reader->host, &event) : 0;
    for (unsigned half = 0; size; half ^= 1) {
        is_good &= !driver.WaitForEvents(1, &event);
        driver.ReleaseEvent(event);
        done += size;
        char *other_half = reader->host + !half * reader->piece_size;
        size_t next = is_good && done < memory->size ? start_piece(reader, memory, done, other_half, &event) : 0;
        is_good = is_good && consume(state, reader->host + half * reader->piece_size, size);
        size = next;
    }
    return is_good && done == memory->size;
}
