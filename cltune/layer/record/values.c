/* A launch's first call writes a line with its values. So does each call that is the first to change one of them. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/lock.h"
#include "base/text.h"
#include "objects/arguments.h"
#include "objects/kernels.h"
#include "plan/constants.h"
#include "plan/states.h"
#include "record/values.h"
#include "spool/spool.h"

typedef struct SeenValues {
    cl_uint count;
    struct {
        bool is_constant;
        uint64_t bits;
    } items[];
} SeenValues;

/* Says whether there is news. */
static bool update(SeenValues *seen, const Arguments *arguments)
{
    bool is_first = !seen->count;
    bool has_news = is_first;
    seen->count = arguments->count;
    for (cl_uint i = 0; i < seen->count; i++) {
        uint64_t bits = 0;
        bool is_number = read_number(&arguments->items[i], &bits) > 0;
        if (is_first) {
            seen->items[i].is_constant = is_number;
            seen->items[i].bits = bits;
        } else if (seen->items[i].is_constant && (!is_number || bits != seen->items[i].bits)) {
            seen->items[i].is_constant = false;
            has_news = true;
        }
    }
    return has_news;
}

static void add_constants(Text *line, const SeenValues *seen, const Arguments *arguments)
{
    const char *separator = "";
    for (cl_uint i = 0; i < seen->count; i++) {
        if (seen->items[i].is_constant) {
            text_format(line, "%s\"%u\":\"", separator, i);
            uint64_t bits = 0;
            size_t size = read_number(&arguments->items[i], &bits);
            text_hex(line, &bits, size);
            text_format(line, "\"");
            separator = ",";
        }
    }
}

void note_values(cl_kernel kernel, LaunchState *state)
{
    Text line = {0};
    lock();
    const Arguments *arguments = arguments_of(kernel);
    if (arguments && arguments->count && !state->values) {
        state->values = calloc(1, sizeof(SeenValues) + arguments->count * sizeof *state->values->items);
    }
    if (arguments && arguments->count && state->values && update(state->values, arguments)) {
        text_format(&line, "{\"type\":\"values\",\"slot\":%" PRIu64 ",\"constants\":{", state->slot);
        add_constants(&line, state->values, arguments);
        text_format(&line, "}");
    }
    unlock();
    if (line.size) {
        spool_line(&line);
    }
}
