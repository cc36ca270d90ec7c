#define _GNU_SOURCE
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "layer.h"

Calls driver;
bool is_recording;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Map rows, left_alone, binaries;
static char *binaries_path, *only, *skip;

void lock(void) { pthread_mutex_lock(&mutex); }
void unlock(void) { pthread_mutex_unlock(&mutex); }

/* Takes only the form that cltune writes; `cltune env` makes a clean copy of any other. */
static void take_row(char *line, bool has_wbsm)
{
    char *fields[6] = {0}, *end;
    size_t count = 0;
    while (line && count < 6) fields[count++] = strsep(&line, ";");
    if (count < 4u + has_wbsm || map_get(&rows, fields[0], strlen(fields[0]))) return;
    Row row = {.is_split = !strcmp(fields[count - 1], "split")};
    for (int axis = 0; axis < 3; axis++) {
        const char *field = fields[axis + 1];
        row.local[axis] = strtoul(field, &end, 10);
        if (*field < '0' || *field > '9' || *end || row.local[axis] > INT32_MAX) return;
    }
    if (has_wbsm) row.wbsm = (cl_int)strtol(fields[4], NULL, 10);
    Row *kept = malloc(sizeof row);
    if (kept) *kept = row;
    if (kept && !map_put(&rows, fields[0], strlen(fields[0]), kept)) free(kept);
}

static void take_table_line(char *line)
{
    static bool has_wbsm;
    if (!strcmp(line, "lws wbsm")) has_wbsm = true;
    else take_row(line, has_wbsm);
}

static void take_id(char *line) { map_put(&left_alone, line, strlen(line), &left_alone); }

static bool remember_binary(const char *key, const char *program)
{
    Digest *known = map_get(&binaries, key, 64);
    if (known && !memcmp(known->hex, program, 64)) return false;
    if (!known && (known = calloc(1, sizeof(Digest))) && !map_put(&binaries, key, 64, known)) {
        free(known);
        return false;
    }
    if (known) memcpy(known->hex, program, 64);
    return known;
}

static void take_link(char *line)
{
    if (strlen(line) == 129 && line[64] == ' ') remember_binary(line, line + 65);
}

static bool read_lines(const char *path, void (*take)(char *))
{
    Text text = {0};
    bool is_read = text_read(&text, path);
    for (char *rest = is_read ? text.bytes : NULL, *line; (line = strsep(&rest, "\r\n"));) take(line);
    text_free(&text);
    return is_read;
}

static char *setting(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? strdup(value) : NULL;
}

void read_settings(void)
{
    const char *table = secure_getenv("CLTUNE_TABLE"), *cap = secure_getenv("CLTUNE_RECORD_BYTES");
    if (table && *table && !read_lines(table, take_table_line))
        fprintf(stderr, "cltune: cannot read the table %s; launches are left as they are\n", table);
    read_lines(secure_getenv("CLTUNE_LEAVE_ALONE"), take_id);
    read_lines(binaries_path = setting("CLTUNE_BINARIES"), take_link);
    only = setting("CLTUNE_ONLY");
    skip = setting("CLTUNE_SKIP");
    is_recording = open_spool(secure_getenv("CLTUNE_SPOOL"), cap ? strtoull(cap, NULL, 10) : 0) && cap;
}

const Row *row_for(const char *id) { return map_get(&rows, id, strlen(id)); }

bool is_left_alone(const char *id) { return map_get(&left_alone, id, strlen(id)); }

static bool matches(const char *globs, const char *kernel)
{
    char *copy = strdup(globs);
    bool is_match = false;
    for (char *rest = copy, *glob; !is_match && (glob = strsep(&rest, "\n"));) is_match = !fnmatch(glob, kernel, FNM_NOESCAPE);
    free(copy);
    return is_match;
}

bool is_wanted(const char *kernel) { return (!only || matches(only, kernel)) && !(skip && matches(skip, kernel)); }

bool source_of_binary(const Digest *key, Digest *program)
{
    lock();
    const Digest *known = map_get(&binaries, key->hex, 64);
    if (known) *program = *known;
    unlock();
    return known;
}

void link_binary(const Digest *key, const Digest *program)
{
    lock();
    bool is_new = remember_binary(key->hex, program->hex);
    unlock();
    Text line = {0};
    if (is_new && has_spool()) {
        text_format(&line, "{\"type\":\"link\",\"key\":\"%s\",\"program\":\"%s\"", key->hex, program->hex);
        spool_line(&line);
    } else if (is_new && binaries_path) {
        text_format(&line, "%s %s\n", key->hex, program->hex);
        int file = open(binaries_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0 || line.failed || write(file, line.bytes, line.size) < 0)
            fprintf(stderr, "cltune: cannot add to %s; the table will miss a program's cached binary\n", binaries_path);
        if (file >= 0) close(file);
        text_free(&line);
    }
}
