/* Keeps the steps: rows by launch id, and rules by family. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/mode.h"
#include "base/text.h"
#include "driver/launch.h"
#include "objects/kernels.h"
#include "objects/patterns.h"
#include "plan/steps.h"
#include "plan/wrappers.h"

enum { NAME, PATTERN, SETTINGS, VERSION, X, Y, Z, WBSM, FORM, GUARDS, WRAPPER, COARSENING, AXIS, CONSTANTS, GLOBAL, LOCAL_BYTES = GLOBAL + 3, FIELDS };

static Map steps[LINE_KINDS];

static bool parse_size(const char *field, size_t *size)
{
    uint64_t value;
    return parse_number(field, &value) && (*size = (size_t)value) == value;
}

static bool parse_guard(const char *text, Guard *guard)
{
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
    guard->is_upper_bound = !strncmp(text + size, "<=", 2);
    if (!guard->is_upper_bound && strncmp(text + size, ">=", 2)) return false;
    memcpy(guard->fact, text, size < sizeof guard->fact ? size : sizeof guard->fact - 1);
    return parse_number(text + size + 2, &guard->bound);
}

/* A wrapper's arithmetic needs these, so they are checked whether or not the plan names them. */
enum { WRAPPER_GUARDS = 2 };
static void add_wrapper_guards(Step *step)
{
    unsigned axes = 0;
    while (axes < 3 && step->local[axes]) axes++;
    step->guards[step->guard_count++] = (Guard){"own_divides", 1, false};
    step->guards[step->guard_count++] = (Guard){"spare_dimensions", 3 - axes, false};
}

/* `guards` is a comma-separated list of FACT>=NUMBER and FACT<=NUMBER. */
static bool parse_guards(char *guards, Step *step)
{
    size_t room = 1 + WRAPPER_GUARDS;
    for (const char *letter = guards; *letter; letter++) room += *letter == ',';
    bool is_whole = (step->guards = calloc(room, sizeof(Guard)));
    for (char *rest = *guards ? guards : NULL; is_whole && rest;)
        is_whole = parse_guard(strsep(&rest, ","), &step->guards[step->guard_count++]);
    if (is_whole && step->wrapper) add_wrapper_guards(step);
    return is_whole;
}

static bool parse_wrapper(char *const fields[FIELDS], Step *step)
{
    size_t axis;
    if (!parse_size(fields[COARSENING], &step->coarsening) || !step->coarsening || !parse_size(fields[AXIS], &axis) || axis > 2) return false;
    step->axis = (cl_uint)axis, step->is_split = false;
    if (fields[GLOBAL] && !(fields[LOCAL_BYTES] && parse_constants(fields[LOCAL_BYTES], &step->local_bytes))) return false;
    for (int i = 0; fields[GLOBAL] && i < 3; i++)
        if (!parse_size(fields[GLOBAL + i], &step->global[i]) || !step->global[i]) return false;
    return (!fields[CONSTANTS] || parse_constants(fields[CONSTANTS], &step->constants)) && (step->wrapper = wrapper_named(fields[WRAPPER]));
}

/* The step keeps a copy of the line, which its strings point into. One with a guard that cannot be read is dropped,
 * since it must never be sent unguarded. */
Step *parse_step(LineKind kind, const char *line)
{
    Step *step = calloc(1, sizeof(Step) + strlen(line) + 1);
    char *rest = step ? strcpy((char *)(step + 1), line) : NULL, *fields[FIELDS] = {0};
    size_t count = 0;
    while (rest && count < FIELDS) fields[count++] = strsep(&rest, "\t");
    if (count == WRAPPER || count > AXIS) {
        *step = (Step){.name = fields[NAME], .scope = {fields[PATTERN], fields[SETTINGS], fields[VERSION]}, .is_rule = kind != ROW,
                       .wbsm = (cl_int)strtol(fields[WBSM], NULL, 10), .is_split = !strcmp(fields[FORM], "1"),
                       .is_fitted = !strcmp(fields[FORM], "2")};
        if (parse_size(fields[X], &step->local[0]) && parse_size(fields[Y], &step->local[1]) && parse_size(fields[Z], &step->local[2]) &&
            (count == WRAPPER || parse_wrapper(fields, step)) && parse_guards(fields[GUARDS], step))
            return step;
        free(step->guards);
    }
    free(step);
    return NULL;
}

/* After the kernel's name, an id has four fields that hold no underscore, and a family has three. */
static void follow_kernel_of(LineKind kind, const char *name)
{
    size_t size = strlen(name);
    for (int fields = kind == ROW ? 4 : 3; size && fields;) fields -= name[--size] == '_';
    follow_kernels_named(name, size);
}

/* The steps of one name keep their order. */
void add_step(LineKind kind, Step *step)
{
    if (!step) return;
    Step *last = steps_named(kind, step->name);
    while (last && last->next) last = last->next;
    if (last) last->next = step;
    else map_put(&steps[kind], step->name, strlen(step->name), step);
    follow_kernel_of(kind, step->name);
    mode.has_steps = true;
    mode.has_wrappers |= step->wrapper != NULL;
    mode.needs_templates |= kind == TEMPLATE;
}

bool is_in_scope(const Step *step, const Scope *call)
{
    const Scope *scope = &step->scope;
    return pattern_matches(scope->pattern, call->pattern) && !strcmp(scope->settings, call->settings) &&
           (!*scope->version || !strcmp(scope->version, call->version));
}

Step *steps_named(LineKind kind, const char *name) { return map_get(&steps[kind], name, strlen(name)); }

bool has_steps(LineKind kind) { return steps[kind].count; }

/* Tells whether the step asks for just what the program asked. */
bool is_own_launch(const Step *step, const Launch *launch)
{
    if (step->wbsm || step->is_split || step->wrapper) return false;
    return launch->local ? !memcmp(step->local, launch->local, launch->dimensions * sizeof(size_t)) : !has_local_size(step);
}
