/* Measures how much other memory kernels have used since they last used a launch's. That tells whether the program meets
 * its data in a cache. A launch costs a constant time for each argument, and only an offer walks the list. */

#include "base/lock.h"
#include "objects/arguments.h"
#include "objects/kernels.h"
#include "objects/objects.h"
#include "objects/reuse.h"

/* The list is a ring. `never` lies before the oldest use and after the newest, and stands for memory that was never used. */
static Use never = {.older = &never, .newer = &never};
static uint64_t last_stamp;

static void unlink_use(Use *use)
{
    (use->newer->stamp == use->stamp ? use->newer : use->older)->released_since += use->released_since;
    use->older->newer = use->newer, use->newer->older = use->older;
    use->stamp = use->released_since = 0;
}

/* Released memory has still pushed older memory out of the caches. */
void forget_use(Use *use)
{
    if (!use->stamp) return;
    Use *earlier = use->older;
    while (earlier->stamp == use->stamp) earlier = earlier->older;
    earlier->released_since += use->size;
    unlink_use(use);
}

void note_uses(cl_kernel kernel)
{
    lock();
    const Arguments *arguments = arguments_of(kernel);
    last_stamp++;
    for (cl_uint i = 0; arguments && i < arguments->count; i++) {
        Use *use = use_of(&arguments->items[i]);
        if (!use) continue;
        if (use->stamp) unlink_use(use);
        use->stamp = last_stamp, use->older = never.older, use->newer = &never;
        use->older->newer = use, never.older = use;
    }
    unlock();
}

static uint64_t bytes_since(uint64_t stamp)
{
    uint64_t bytes = stamp ? 0 : never.released_since;
    for (const Use *use = never.older; use != &never && use->stamp >= stamp; use = use->older)
        bytes += use->released_since + (use->stamp > stamp ? use->size : 0);
    return bytes;
}

/* Gives the mean over the kernel's memory arguments, weighted by their sizes. */
uint64_t reuse_distance(cl_kernel kernel)
{
    double sum = 0, weight = 0;
    lock();
    const Arguments *arguments = arguments_of(kernel);
    for (cl_uint i = 0; arguments && i < arguments->count; i++) {
        const Use *use = use_of(&arguments->items[i]);
        if (use) sum += (double)use->size * (double)bytes_since(use->stamp), weight += (double)use->size;
    }
    unlock();
    return weight ? (uint64_t)(sum / weight + 0.5) : 0;
}
