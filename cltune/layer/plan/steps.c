/* Keeps the steps: rows by launch id, and rules by family. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

#include "plan.h"

bool has_wrappers, needs_templates;

static Map steps[LINE_KINDS], kernels, wrapped_kernels;

bool parse_number(const char *field, uint64_t *number)
{
    *number = strtoull(field, NULL, 10);
    return *field && !field[strspn(field, "0123456789")];
}

bool parse_local_size(char *const fields[3], size_t local[3])
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t value;
        if (!parse_number(fields[axis], &value) || value > SIZE_MAX) return false;
        local[axis] = (size_t)value;
    }
    return true;
}

static bool parse_guard(const char *text, Guard *guard)
{
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
    guard->is_upper_bound = !strncmp(text + size, "<=", 2);
    if (!guard->is_upper_bound && strncmp(text + size, ">=", 2)) return false;
    memcpy(guard->fact, text, size < sizeof guard->fact ? size : sizeof guard->fact - 1);
    uint64_t index;
    needs_templates |= is_number_fact(guard->fact, &index);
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

/* After the kernel's name, an id has four fields that hold no underscore, and a family has three. */
static void note_kernel(LineKind kind, const char *name, bool is_wrapped)
{
    size_t size = strlen(name);
    for (int fields = kind == ROW ? 4 : 3; size && fields;) fields -= name[--size] == '_';
    map_put(&kernels, name, size, &kernels);
    if (is_wrapped) has_wrappers |= map_put(&wrapped_kernels, name, size, &wrapped_kernels);
}

bool has_steps_for_kernel(const char *kernel) { return map_get(&kernels, kernel, strlen(kernel)); }
bool may_be_wrapped(const char *kernel) { return map_get(&wrapped_kernels, kernel, strlen(kernel)); }

/* The first row of an id wins, and a family's rules keep their order. */
static bool store(LineKind kind, const char *name, const Step *step)
{
    Step *last = steps_named(kind, name), *stored = last && kind == ROW ? NULL : malloc(sizeof(Step) + strlen(name) + 1);
    if (!stored) return false;
    *stored = *step;
    stored->name = strcpy((char *)(stored + 1), name), stored->is_rule = kind != ROW;
    while (last && last->next) last = last->next;
    if (last) last->next = stored;
    if (last || map_put(&steps[kind], name, strlen(name), stored)) return true;
    free(stored);
    return false;
}

/* `guards` is a comma-separated list of FACT>=NUMBER and FACT<=NUMBER. A step is dropped if one of them cannot be read,
 * since it must never be sent unguarded. */
void add_step(LineKind kind, const char *name, Step step, char *guards)
{
    size_t room = step.wrapper ? 1 + WRAPPER_GUARDS : 1;
    for (const char *letter = guards; *letter; letter++) room += *letter == ',';
    bool is_whole = (step.guards = calloc(room, sizeof(Guard)));
    for (char *rest = *guards ? guards : NULL; is_whole && rest;)
        is_whole = parse_guard(strsep(&rest, ","), &step.guards[step.guard_count++]);
    if (is_whole && step.wrapper) add_wrapper_guards(&step);
    if (is_whole) note_kernel(kind, name, step.wrapper);
    if (!is_whole || !store(kind, name, &step)) free(step.guards);
    needs_templates |= kind == TEMPLATE;
}

void add_refusal(const char *id, const char *sentence, bool is_known_to_launcher)
{
    Step step = {.refusal = strdup(sentence), .is_known_to_launcher = is_known_to_launcher};
    if (step.refusal && !store(ROW, id, &step)) free(step.refusal);
}

Step *steps_named(LineKind kind, const char *name) { return map_get(&steps[kind], name, strlen(name)); }

bool has_steps(LineKind kind) { return steps[kind].count; }

/* Tells whether the step asks for just what the program asked. */
bool is_own_launch(const Step *step, const Launch *launch)
{
    if (step->wbsm || step->is_split || step->wrapper) return false;
    return launch->local ? !memcmp(step->local, launch->local, launch->dimensions * sizeof(size_t)) : !has_local_size(step);
}
