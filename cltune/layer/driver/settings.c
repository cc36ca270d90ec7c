/* Reads a driver's variables from the environment, as cltune/model/driver_variables.py does. */
#define _GNU_SOURCE
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "driver/settings.h"

/* Each holds pairs of a platform's glob and a variable's glob, with a NUL after each glob. */
static Text listed[VARIABLE_ROLES];

void list_variable(VariableRole role, const char *platform_glob, const char *variable_glob)
{
    text_add(&listed[role], platform_glob, strlen(platform_glob) + 1);
    text_add(&listed[role], variable_glob, strlen(variable_glob) + 1);
}

/* Gives this platform's next variable from `at` on, or NULL. */
static const char *next_variable(VariableRole role, const char *platform, size_t *at)
{
    while (!listed[role].failed && *at < listed[role].size) {
        const char *platform_glob = listed[role].bytes + *at;
        const char *variable = platform_glob + strlen(platform_glob) + 1;
        *at += strlen(platform_glob) + strlen(variable) + 2;
        if (!fnmatch(platform_glob, platform, 0)) {
            return variable;
        }
    }
    return NULL;
}

void add_build_flags(Text *options, const char *platform)
{
    size_t at = 0;
    for (const char *name; (name = next_variable(BUILD_FLAGS, platform, &at));) {
        const char *flags = getenv(name);
        if (flags && *flags) {
            text_format(options, " %s", flags);
        }
    }
}

static bool has_role(VariableRole role, const char *platform, const char *entry)
{
    size_t at = 0;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(entry, "="), entry);
    for (const char *glob; (glob = next_variable(role, platform, &at));) {
        if (!fnmatch(glob, name, 0)) {
            return true;
        }
    }
    return false;
}

static int compare(const void *one, const void *other) { return strcmp(*(char *const *)one, *(char *const *)other); }

Text settings_of(const char *platform)
{
    Text found = {0};
    for (char **entry = environ; entry && *entry; entry++) {
        if (has_role(SETTING, platform, *entry) && !has_role(IDLE_VARIABLE, platform, *entry) &&
            !has_role(BUILD_FLAGS, platform, *entry)) {
            text_add(&found, entry, sizeof *entry);
        }
    }
    Text settings = {.failed = found.failed};
    char **entries = (char **)found.bytes;
    size_t count = found.size / sizeof *entries;
    if (count) {
        qsort(entries, count, sizeof *entries, compare);
    }
    for (size_t i = 0; i < count; i++) {
        text_format(&settings, "%s\n", entries[i]);
    }
    text_free(&found);
    return settings;
}
