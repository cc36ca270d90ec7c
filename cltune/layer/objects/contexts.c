/* Holds a context for as long as it has programs, so that wrappers can be loaded into it. Intel's CPU runtime refuses a
 * context that only a queue or a kernel still holds. A program keeps its context alive anyway, so none lives longer. */
#include <stdlib.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/mode.h"
#include "driver/drivers.h"
#include "objects/contexts.h"

static Map contexts;
static uint64_t last_serial;

Context *hold_context(cl_context handle)
{
    if (!mode.has_wrappers || !handle || driver.RetainContext(handle)) return NULL;
    lock();
    Context *context = map_get(&contexts, BY_VALUE(handle));
    if (!context && (context = calloc(1, sizeof(Context))) && !map_put(&contexts, BY_VALUE(handle), context)) free(context), context = NULL;
    bool is_first = context && !context->references++;
    if (is_first) context->handle = handle;
    if (is_first) context->serial = ++last_serial;
    unlock();
    if (!is_first) driver.ReleaseContext(handle);
    return context;
}

void drop_context(Context *context)
{
    if (!context) return;
    lock();
    bool is_last = !--context->references;
    if (is_last) map_remove(&contexts, BY_VALUE(context->handle));
    unlock();
    if (!is_last) return;
    if (context->unload) context->unload(context);
    driver.ReleaseContext(context->handle);
    free(context);
}
