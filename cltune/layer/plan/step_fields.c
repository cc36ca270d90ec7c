/* A step with a field that cannot be read is dropped, since it must never be sent unguarded. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "plan/conditions.h"
#include "plan/step_fields.h"
#include "plan/steps.h"
#include "plan/wrappers.h"

enum { WRAPPER_GUARDS = 2 };

static size_t count_items(const char *list)
{
    size_t count = 1;
    for (; *list; list++) {
        count += *list == ',';
    }
    return count;
}

static bool parse_sizes(char *list, size_t *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        if (!list || !parse_number(strsep(&list, ","), &value)) {
            return false;
        }
        sizes[i] = value;
    }
    return !list;
}

static bool parse_local_bytes(char *list, Step *step)
{
    step->local_bytes_count = count_items(list) / 2;
    step->local_bytes = calloc(step->local_bytes_count + 1, sizeof *step->local_bytes);
    return step->local_bytes && parse_sizes(list, *step->local_bytes, 2 * step->local_bytes_count);
}

static bool parse_values(char *list, Step *step)
{
    step->value_count = count_items(list) / 3;
    step->values = calloc(step->value_count + 1, sizeof *step->values);
    return step->values && parse_sizes(list, *step->values, 3 * step->value_count);
}

static bool parse_guard(const char *text, Guard *guard)
{
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
    guard->is_upper_bound = strncmp(text + size, "<=", 2) == 0;
    if (!guard->is_upper_bound && strncmp(text + size, ">=", 2) != 0) {
        return false;
    }
    memcpy(guard->fact, text, size < sizeof guard->fact ? size : sizeof guard->fact - 1);
    return parse_number(text + size + 2, &guard->bound);
}

/* A wrapper's arithmetic needs two guards, so they are checked whether or not the plan names them. */
static bool parse_guards(char *list, Step *step)
{
    step->guards = calloc((list ? count_items(list) : 0) + WRAPPER_GUARDS, sizeof(Guard));
    if (!step->guards) {
        return false;
    }
    while (list) {
        if (!parse_guard(strsep(&list, ","), &step->guards[step->guard_count++])) {
            return false;
        }
    }
    unsigned axes = 0;
    while (axes < 3 && step->local[axes]) {
        axes++;
    }
    if (step->wrapper) {
        step->guards[step->guard_count++] = (Guard){"own_divides", 1, false};
        step->guards[step->guard_count++] = (Guard){"spare_dimensions", 3 - axes, false};
    }
    return true;
}

static bool is(const char *name, const char *wanted) { return strcmp(name, wanted) == 0; }

static bool parse_field(const char *name, char *value, Step *step, char **guards)
{
    if (is(name, "pattern")) {
        step->scope.pattern = value;
    } else if (is(name, "settings")) {
        step->scope.settings = value;
    } else if (is(name, "driver")) {
        step->scope.version = value;
    } else if (is(name, "arguments")) {
        step->conditions = parse_conditions(value);
        return step->conditions;
    } else if (is(name, "guards")) {
        *guards = value;
    } else if (is(name, "local")) {
        return parse_sizes(value, step->local, 3);
    } else if (is(name, "wbsm")) {
        step->wbsm = (cl_int)strtol(value, NULL, 10);
    } else if (is(name, "split")) {
        step->is_split = true;
    } else if (is(name, "fitted")) {
        step->is_fitted = true;
    } else if (is(name, "fallback")) {
        step->is_fallback = true;
    } else if (is(name, "wrapper")) {
        step->wrapper = wrapper_named(value);
        return step->wrapper;
    } else if (is(name, "factors")) {
        return parse_sizes(value, step->factors, 3) && step->factors[0] && step->factors[1] && step->factors[2];
    } else if (is(name, "global")) {
        return parse_sizes(value, step->global, 3) && step->global[0] && step->global[1] && step->global[2];
    } else if (is(name, "values")) {
        return parse_values(value, step);
    } else {
        return is(name, "local_bytes") && parse_local_bytes(value, step);
    }
    return true;
}

/* The step keeps a copy of the line, which its strings point into. */
Step *parse_step(LineKind kind, const char *line)
{
    size_t size = strlen(line) + 1;
    Step *step = malloc(sizeof(Step) + size);
    if (!step) {
        return NULL;
    }
    char *rest = memcpy(step + 1, line, size);
    *step = (Step){.name = strsep(&rest, "\t"), .scope = {"", "", ""}, .factors = {1, 1, 1}, .is_rule = kind != ROW};
    char *guards = NULL;
    bool is_whole = true;
    while (is_whole && rest) {
        char *value = strsep(&rest, "\t");
        const char *name = strsep(&value, "=");
        is_whole = value && parse_field(name, value, step, &guards);
    }
    if (is_whole && !(step->wrapper && step->is_split) && parse_guards(guards, step)) {
        return step;
    }
    free(step->guards);
    free(step->local_bytes);
    free(step->values);
    free(step);
    return NULL;
}
