/* A launch's first call writes a line with its values. So does each call that is the first to change a byte of them. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/text.h"
#include "objects/arguments.h"
#include "objects/contexts.h"
#include "objects/kernels.h"
#include "plan/states.h"
#include "record/values.h"
#include "spool/spool.h"

typedef struct {
    char first;
    bool has_changed;
} SeenByte;

typedef struct SeenValues {
    uint64_t last_context;
    cl_uint count;
    struct {
        size_t size;
        SeenByte *bytes;
    } items[];
} SeenValues;

static SeenValues *first_values(const Arguments *arguments)
{
    SeenValues *seen = calloc(1, sizeof(SeenValues) + arguments->count * sizeof *seen->items);
    for (cl_uint i = 0; seen && i < arguments->count; i++) {
        size_t size = 0;
        const char *bytes = bytes_of(&arguments->items[i], &size);
        SeenByte *copy = size ? calloc(size, sizeof *copy) : NULL;
        for (size_t at = 0; copy && at < size; at++) {
            copy[at].first = bytes[at];
        }
        seen->items[i].size = copy ? size : 0;
        seen->items[i].bytes = copy;
        seen->count++;
    }
    return seen;
}

static bool has_news(SeenValues *seen, const Arguments *arguments)
{
    bool is_news = false;
    for (cl_uint i = 0; i < seen->count; i++) {
        size_t size = 0;
        const char *bytes = bytes_of(&arguments->items[i], &size);
        for (size_t at = 0; at < seen->items[i].size; at++) {
            SeenByte *byte = &seen->items[i].bytes[at];
            if (!byte->has_changed && (at >= size || bytes[at] != byte->first)) {
                byte->has_changed = true;
                is_news = true;
            }
        }
    }
    return is_news;
}

/* A wrapper is loaded in each context, so cltune must know how many a launch has. The first goes without saying. */
static bool is_in_another_context(SeenValues *seen, const Context *context)
{
    static Map met;
    if (!context || context->serial == seen->last_context) {
        return false;
    }
    const uint64_t key[] = {(uintptr_t)seen, context->serial};
    bool is_first = !seen->last_context;
    seen->last_context = context->serial;
    return !map_get(&met, key, sizeof key) && map_put(&met, key, sizeof key, seen) && !is_first;
}

void note_values(cl_kernel kernel, LaunchState *state)
{
    Text line = {0};
    lock();
    const Arguments *arguments = arguments_of(kernel);
    bool is_first = arguments && !state->values;
    if (is_first) {
        state->values = first_values(arguments);
    }
    bool is_followed = arguments && state->values;
    if (is_followed && (is_first || has_news(state->values, arguments))) {
        text_format(&line, "{\"type\":\"values\",\"slot\":%" PRIu64, state->slot);
        add_values_field(&line, arguments);
    }
    bool has_new_context = is_followed && is_in_another_context(state->values, context_of(kernel));
    unlock();
    if (line.size) {
        spool_line(&line);
    }
    if (has_new_context) {
        Text other = {0};
        text_format(&other, "{\"type\":\"context\",\"slot\":%" PRIu64, state->slot);
        spool_line(&other);
    }
}
