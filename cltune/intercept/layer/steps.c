/* Keeps the steps by launch id. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

#include "plan.h"

static Map steps;

static bool parse_number(const char *field, uint64_t *number)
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
    if (strncmp(text + size, ">=", 2)) return false;
    memcpy(guard->fact, text, size < sizeof guard->fact ? size : sizeof guard->fact - 1);
    return parse_number(text + size + 2, &guard->least);
}

/* `guards` is a comma-separated list of FACT>=NUMBER. A step is dropped if one of them cannot be read, since it
 * must never be sent unguarded. The first step of an id wins. */
void add_step(const char *id, Step step, char *guards)
{
    if (step_for(id)) return;
    size_t room = 1;
    for (const char *letter = guards; *letter; letter++) room += *letter == ',';
    Step *stored = malloc(sizeof step);
    step.guards = calloc(room, sizeof(Guard));
    bool is_whole = stored && step.guards;
    for (char *rest = *guards ? guards : NULL; is_whole && rest;)
        is_whole = parse_guard(strsep(&rest, ","), &step.guards[step.guard_count++]);
    if (is_whole) *stored = step;
    if (is_whole && map_put(&steps, id, strlen(id), stored)) return;
    free(step.guards);
    free(stored);
}

const Step *step_for(const char *id) { return map_get(&steps, id, strlen(id)); }

/* Tells whether the step asks for just what the program asked. */
bool is_own_launch(const Step *step, const Launch *launch)
{
    if (step->wbsm || step->is_split) return false;
    return launch->local ? !memcmp(step->local, launch->local, launch->dimensions * sizeof(size_t)) : !has_local_size(step);
}
