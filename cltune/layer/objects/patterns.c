/* Spells a call's pattern. It must agree with cltune/model/pattern.py. */
#include <inttypes.h>
#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "objects/arguments.h"
#include "objects/patterns.h"
#include "objects/spans.h"

/* No step matches this, since it is never recorded. */
static const char UNKNOWN[] = "!";

static Map patterns;
static Text spelling;

static void add_letter(char letter) { text_add(&spelling, &letter, 1); }

static void add_memory(const Argument *first, const Argument *argument)
{
    const Span *span = &argument->span;
    add_letter('m');
    for (const Argument *other = first; other < argument; other++) {
        if (other->span.space != span->space || other->span.start >= span->end || span->start >= other->span.end) {
            continue;
        }
        text_format(&spelling, "=%td", other - first);
        if (span->pointer != other->span.pointer) {
            text_format(&spelling, "%+" PRId64, (int64_t)(span->pointer - other->span.pointer));
        }
    }
}

static void add_argument(const Argument *first, const Argument *argument)
{
    if (argument->span.end) {
        add_memory(first, argument);
    } else if (argument->type == VALUE || argument->type == NULL_POINTER) {
        add_letter('.');
    } else if (argument->type == LOCAL) {
        add_letter('l');
    } else if (argument->type == SAMPLER) {
        add_letter('s');
    } else {
        add_letter(*UNKNOWN);
    }
}

const char *pattern_of(Arguments *arguments)
{
    if (!arguments->items || !are_all_setters_followed()) {
        return UNKNOWN;
    }
    if (arguments->is_pattern_current) {
        return arguments->pattern;
    }
    spelling.size = 0;
    text_add(&spelling, "", 0);
    for (cl_uint i = 0; i < arguments->count; i++) {
        if (i) {
            add_letter(',');
        }
        add_argument(arguments->items, &arguments->items[i]);
    }
    if (spelling.failed) {
        return UNKNOWN;
    }
    if (!arguments->pattern || strcmp(arguments->pattern, spelling.bytes) != 0) {
        arguments->pattern = map_intern(&patterns, spelling.bytes, spelling.size);
    }
    arguments->is_pattern_current = arguments->pattern;
    return arguments->pattern ? arguments->pattern : UNKNOWN;
}
