/* Reads the plan's file, whose lines are tab-separated fields. docs/development.md specifies it. */
#define _GNU_SOURCE
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "wrappers.h"

enum { STEP_FIELDS = 8, WRAPPED_STEP_FIELDS = 11 };

static const char FIRST_LINE[] = "cltune plan 1", TABLE_LINE[] = "\ntable\t";

static Text only_globs, skip_globs; /* Each glob is followed by a NUL. */
static Map kept_ids;
static bool records, times, alternates;

static bool parse_wrapper(char *const fields[3], Step *step)
{
    uint64_t coarsening, axis;
    if (!parse_number(fields[1], &coarsening) || !coarsening || coarsening > SIZE_MAX || !parse_number(fields[2], &axis) || axis > 2)
        return false;
    step->coarsening = (size_t)coarsening, step->axis = (cl_uint)axis, step->is_split = false;
    return (step->wrapper = wrapper_named(fields[0]));
}

static void take_step(LineKind kind, char **fields, size_t count)
{
    if (count != STEP_FIELDS && count != WRAPPED_STEP_FIELDS) return;
    Step step = {.wbsm = (cl_int)strtol(fields[5], NULL, 10), .is_split = !strcmp(fields[6], "1")};
    if (parse_local_size(fields + 2, step.local) && (count == STEP_FIELDS || parse_wrapper(fields + STEP_FIELDS, &step)))
        add_step(kind, fields[1], step, fields[7]);
}

static void take_line(char *line)
{
    char *fields[WRAPPED_STEP_FIELDS + 1];
    size_t count = 0;
    while (line && count <= WRAPPED_STEP_FIELDS) fields[count++] = strsep(&line, "\t");
    if (count < 2) return;
    const char *word = fields[0], *value = fields[1];
    if (!strcmp(word, "only")) text_add(&only_globs, value, strlen(value) + 1);
    else if (!strcmp(word, "skip")) text_add(&skip_globs, value, strlen(value) + 1);
    else if (!strcmp(word, "keep")) map_put(&kept_ids, value, strlen(value), &kept_ids);
    else if (!strcmp(word, "record")) records = true;
    else if (!strcmp(word, "time")) times = true;
    else if (!strcmp(word, "alternate")) alternates = true;
    else if (!strcmp(word, "reserved")) reserve_target(value);
    else if (!strcmp(word, "step")) take_step(ROW, fields, count);
    else if (!strcmp(word, "rule")) take_step(RULE, fields, count);
    else if (!strcmp(word, "template")) take_step(TEMPLATE, fields, count);
    else if (!strcmp(word, "refuse") && count > 2) add_refusal(value, fields[2], true);
    else if (!strcmp(word, "wrappers")) set_wrapper_folder(value);
}

static bool line_is(const char *text, const char *expected)
{
    size_t size = strcspn(text, "\n");
    return size == strlen(expected) && !memcmp(text, expected, size);
}

static bool is_outdated(const char *plan, const Text *table)
{
    const char *line = strstr(plan, TABLE_LINE);
    if (!line) return false;
    Digest now = sha256(text_string(table), table->size);
    return !line_is(line + strlen(TABLE_LINE), now.hex);
}

/* Nothing is taken from a plan that is unreadable, of another version, or compiled from other bytes than the table's. */
bool read_plan(const char *path, const Text *table, bool *has_lost_rules)
{
    Text plan = {0};
    bool is_usable = text_read(&plan, path) && line_is(plan.bytes, FIRST_LINE) && !is_outdated(plan.bytes, table);
    *has_lost_rules = !is_usable && (strstr(text_string(&plan), "\nrule\t") || strstr(text_string(&plan), "\ntemplate\t"));
    for (char *rest = is_usable ? plan.bytes : NULL; rest;) take_line(strsep(&rest, "\n"));
    text_free(&plan);
    return is_usable;
}

bool plan_records(void) { return records; }
bool plan_times(void) { return times || alternates; }
bool plan_alternates(void) { return alternates; }

static bool matches_any(const Text *globs, const char *kernel)
{
    for (size_t at = 0; at < globs->size; at += strlen(globs->bytes + at) + 1)
        if (!fnmatch(globs->bytes + at, kernel, FNM_NOESCAPE)) return true;
    return false;
}

bool is_selected(const char *kernel)
{
    return (!only_globs.size || matches_any(&only_globs, kernel)) && !matches_any(&skip_globs, kernel);
}

bool is_kept(const char *id) { return map_get(&kept_ids, id, strlen(id)); }
