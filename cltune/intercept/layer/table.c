/* Makes steps straight from a table, for variables that name no plan and for a table that changed after its plan.
 * It takes only the form that cltune writes; `cltune env` makes a clean copy of any other. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plan.h"

enum { MAX_FIELDS = 7 };

/* An id ends in _GLOBAL_TARGET_MPn, and neither the target nor the size holds an underscore. */
static bool divides_global_size(const size_t local[3], const char *id)
{
    const char *at = id + strlen(id);
    for (int underscores = 0; at > id && underscores < 3;) underscores += *--at == '_';
    size_t global[3];
    int dimensions = sscanf(at, "_%zux%zux%zu", &global[0], &global[1], &global[2]);
    for (int axis = 0; axis < dimensions; axis++)
        if (local[axis] && global[axis] % local[axis]) return false;
    return true;
}

/* These are the guards that Python puts in a plan, in the same order. */
static void write_guards(Text *guards, const Step *step, const char *id)
{
    text_format(guards, "any_size>=1");
    if (!has_local_size(step)) return;
    int dimensions = 0, first_zero = 3;
    uint64_t items = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (step->local[axis] > 1) dimensions = axis + 1;
        if (!step->local[axis] && axis < first_zero) first_zero = axis;
        if (step->local[axis] && __builtin_mul_overflow(items, step->local[axis], &items)) items = UINT64_MAX;
    }
    if (dimensions) text_format(guards, ",dimensions>=%d", dimensions);
    if (first_zero < 3) text_format(guards, ",spare_dimensions>=%d", 3 - first_zero);
    text_format(guards, ",items>=%" PRIu64, items);
    for (int axis = 0; axis < 3; axis++)
        if (step->local[axis] > 1) text_format(guards, ",%c>=%zu", "xyz"[axis], step->local[axis]);
    if (step->is_split) text_format(guards, ",untimed>=1");
    else if (!divides_global_size(step->local, id)) text_format(guards, ",non_uniform>=1");
}

static void add_row(char *line, bool has_wbsm)
{
    char *fields[MAX_FIELDS];
    size_t count = 0;
    while (line && count < MAX_FIELDS) fields[count++] = strsep(&line, ";");
    for (size_t i = 4; i < count; i++)
        if (!strcmp(fields[i], "wrapped")) {
            add_refusal(fields[0], "its wrapper needs `cltune env` to be run again", false);
            return;
        }
    if (count < 4u + has_wbsm) return;
    Step step = {.wbsm = has_wbsm ? (cl_int)strtol(fields[4], NULL, 10) : 0, .is_split = !strcmp(fields[count - 1], "split")};
    if (!parse_local_size(fields + 1, step.local)) return;
    Text guards = {0};
    write_guards(&guards, &step, fields[0]);
    if (!guards.failed) add_step(ROW, fields[0], step, guards.bytes);
    text_free(&guards);
}

/* The table's text is cut up in place. */
void add_table_rows(Text *table)
{
    bool has_wbsm = false;
    for (char *rest = table->bytes, *line; (line = strsep(&rest, "\r\n"));) {
        if (!strcmp(line, "lws wbsm")) has_wbsm = true;
        else add_row(line, has_wbsm);
    }
}
