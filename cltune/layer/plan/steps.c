/* Keeps the steps: rows by launch id, and rules by family. */
#include <string.h>

#include "base/map.h"
#include "base/mode.h"
#include "driver/launch.h"
#include "objects/kernels.h"
#include "plan/steps.h"

static Map steps[LINE_KINDS];

/* After the kernel's name, an id has four fields that hold no underscore, and a family has three. */
static void follow_kernel_of(LineKind kind, const char *name)
{
    size_t size = strlen(name);
    for (int fields = kind == ROW ? 4 : 3; size && fields;) fields -= name[--size] == '_';
    follow_kernels_named(name, size);
}

void append_step(Step **first, Step *step)
{
    while (*first) first = &(*first)->next;
    *first = step;
}

/* The steps of one name keep their order. */
void add_step(LineKind kind, Step *step)
{
    if (!step) return;
    Step *first = steps_named(kind, step->name);
    if (first) append_step(&first, step);
    else map_put(&steps[kind], step->name, strlen(step->name), step);
    follow_kernel_of(kind, step->name);
    mode.has_steps = true;
    mode.has_wrappers |= step->wrapper != NULL;
    mode.needs_templates |= kind == TEMPLATE;
}

bool is_in_scope(const Step *step, const Scope *call)
{
    const Scope *scope = &step->scope;
    return !strcmp(scope->pattern, call->pattern) && !strcmp(scope->settings, call->settings) &&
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
