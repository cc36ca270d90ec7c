/* Works on several large memories at once. One thread cannot take bytes as fast as a device gives them. */
#include <pthread.h>
#include <stdatomic.h>

#include "base/threads.h"
#include "driver/drivers.h"
#include "driver/launch.h"
#include "record/inputs.h"
#include "record/reader.h"
#include "record/readers.h"
#include "timing/timing.h"

typedef struct { Reader *reader; Memories *all; MemoryTask task; atomic_size_t *next; int driver_number; const char *problem; } Share;

bool open_readers(Readers *readers, const Launch *launch, cl_device_id device, const Memories *all)
{
    size_t large = 0;
    for (const Memory *memory = all->items; memory < all->items + all->count; memory++) large += memory->size > 4 * PIECE_BYTES;
    readers->count = 1;
    if (!open_reader(readers->items, launch, device, all)) return false;
    for (; readers->count < large && readers->count < MOST_READERS; readers->count++) {
        if (open_reader(&readers->items[readers->count], launch, device, all)) continue;
        close_reader(&readers->items[readers->count]);
        break;
    }
    return true;
}

void close_readers(Readers *readers)
{
    for (size_t i = 0; i < readers->count; i++) close_reader(&readers->items[i]);
}

static void *take_share(void *given)
{
    Share *share = given;
    USE_DRIVER(share->driver_number);
    TIME_LAUNCH;
    for (size_t place; !share->problem && (place = (*share->next)++) < share->all->count;)
        share->problem = share->task(share->reader, &share->all->items[place]);
    return NULL;
}

/* If a thread cannot be started, the others take its share. */
const char *for_each_memory(Readers *readers, Memories *all, MemoryTask task)
{
    Share shares[MOST_READERS];
    pthread_t threads[MOST_READERS];
    atomic_size_t next = 0;
    size_t count = 1;
    for (size_t i = 0; i < readers->count; i++) shares[i] = (Share){&readers->items[i], all, task, &next, current_driver, NULL};
    while (count < readers->count && start_thread(&threads[count], take_share, &shares[count])) count++;
    take_share(shares);
    const char *problem = shares->problem;
    for (size_t i = 1; i < count; i++) {
        pthread_join(threads[i], NULL);
        if (!problem) problem = shares[i].problem;
    }
    return problem;
}
