/* Reads the plan's file, whose lines are tab-separated fields. spool/plan_file.py specifies it. */
#define _GNU_SOURCE
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/settings.h"
#include "objects/user_cache.h"
#include "plan/plan.h"
#include "plan/preloading.h"
#include "plan/step_fields.h"
#include "plan/steps.h"
#include "plan/wrappers.h"

static const char FIRST_LINE[] = "cltune plan 3\n", TABLE_LINE[] = "table\t";

static Text only_globs, skip_globs; /* Each glob is followed by a NUL. */
static Map kept_ids;

static void take_variable(VariableRole role, char *fields)
{
    const char *platform = strsep(&fields, "\t");
    if (fields) list_variable(role, platform, fields);
}

static void take_line(char *value, Switches *switches)
{
    const char *word = strsep(&value, "\t");
    if (!value) return;
    if (!strcmp(word, "step")) add_step(ROW, parse_step(ROW, value));
    else if (!strcmp(word, "rule")) add_step(RULE, parse_step(RULE, value));
    else if (!strcmp(word, "template")) add_step(TEMPLATE, parse_step(TEMPLATE, value));
    else if (!strcmp(word, "preload")) add_preload(value);
    else if (!strcmp(word, "only")) text_add(&only_globs, value, strlen(value) + 1);
    else if (!strcmp(word, "skip")) text_add(&skip_globs, value, strlen(value) + 1);
    else if (!strcmp(word, "keep")) map_put(&kept_ids, value, strlen(value), &kept_ids);
    else if (!strcmp(word, "record")) switches->records = true;
    else if (!strcmp(word, "time")) switches->times = true;
    else if (!strcmp(word, "alternate")) switches->alternates = true;
    else if (!strcmp(word, "cache")) set_cache_folder(value), set_wrapper_folder(value);
    else if (!strcmp(word, "flags")) take_variable(BUILD_FLAGS, value);
    else if (!strcmp(word, "setting")) take_variable(SETTING, value);
    else if (!strcmp(word, "idle")) take_variable(IDLE_VARIABLE, value);
}

/* A table that has gone has not changed, and the plan needs nothing of it. */
static bool is_outdated(const char *line, const char *table_path)
{
    Text table = {0};
    bool has_changed = !strncmp(line, TABLE_LINE, strlen(TABLE_LINE)) && text_read(&table, table_path) &&
                       strncmp(line + strlen(TABLE_LINE), sha256(table.bytes, table.size).hex, sizeof(Digest) - 1);
    text_free(&table);
    return has_changed;
}

const char *read_plan(const char *path, const char *table_path, Switches *switches)
{
    Text plan = {0};
    size_t size;
    const char *problem = text_read(&plan, path) ? NULL : "is missing";
    char *rest = problem ? NULL : checked_contents(&plan, &size);
    if (!problem && (!rest || strncmp(rest, FIRST_LINE, strlen(FIRST_LINE)))) problem = "is damaged, or from another release";
    if (!problem && is_outdated(rest + strlen(FIRST_LINE), table_path)) problem = "is outdated";
    while (!problem && rest) take_line(strsep(&rest, "\n"), switches);
    text_free(&plan);
    return problem;
}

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
