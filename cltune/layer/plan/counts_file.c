/* The file of counts has a line for each id, with the totals of every process that was given its name. A writer locks it,
 * and replaces it whole, so readers need no lock. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"
#include "plan/counts.h"
#include "plan/counts_file.h"
#include "plan/states.h"

/* A process that was stopped may hold the lock, and it must not keep another from ending. */
enum { LOCK_TRIES = 2000, LOCK_REST_NS = 1000000 };

static const char HEADER[] = "id;row;rule;refused;missed\n";

typedef struct { Tally *tally; uint64_t counts[OUTCOMES]; } Addition;

static bool has_counts(const Tally *tally)
{
    Outcome outcome = 0;
    while (outcome < OUTCOMES && !tally->unwritten[outcome]) outcome++;
    return outcome < OUTCOMES;
}

/* A child that was forked meanwhile has the descriptor too, so closing it may not release the lock. */
static void close_locked(int file) { flock(file, LOCK_UN), close(file); }

/* Gives NULL, or else the cause. The lock is of no use if the file was replaced before it was had. */
static const char *open_locked(const char *path, int *file, struct stat *status)
{
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        struct stat named;
        if (!stat(path, &named) && !S_ISREG(named.st_mode)) return "it is not a regular file";
        if ((*file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)) < 0) return strerror(errno);
        int error = flock(*file, LOCK_EX | LOCK_NB) ? errno : 0;
        if (!error && !fstat(*file, status) && !stat(path, &named) && named.st_ino == status->st_ino) return NULL;
        close_locked(*file);
        if (error && error != EWOULDBLOCK) return strerror(error);
        nanosleep(&(struct timespec){.tv_nsec = LOCK_REST_NS}, NULL);
    }
    return "another process keeps it locked";
}

/* `known` is the rest of the id's old line, from its first semicolon on. */
static void add_line(Text *text, const Addition *addition, char *known)
{
    text_format(text, "%s", addition->tally->id);
    for (Outcome outcome = 0; outcome < OUTCOMES; outcome++)
        text_format(text, ";%" PRIu64, addition->counts[outcome] + (uint64_t)(*known == ';' ? strtoull(known + 1, &known, 10) : 0));
    text_format(text, "\n");
}

/* The old lines are cut up in place. */
static Text merge(char *old_lines, Addition *additions, size_t count)
{
    Text text = {0};
    Map due = {0};
    text_format(&text, "%s", HEADER);
    for (Addition *addition = additions; addition < additions + count; addition++)
        text.failed |= !map_put(&due, addition->tally->id, strlen(addition->tally->id), addition);
    for (char *line; (line = strsep(&old_lines, "\n"));) {
        size_t id_size = strcspn(line, ";");
        const Addition *addition = map_remove(&due, line, id_size);
        if (addition) add_line(&text, addition, line + id_size);
        else if (*line) text_add(&text, line, strlen(line)), text_add(&text, "\n", 1);
    }
    while (count--)
        if (map_remove(&due, additions[count].tally->id, strlen(additions[count].tally->id))) add_line(&text, &additions[count], "");
    free(due.buckets);
    return text;
}

/* Only the holder of the lock uses the draft, so one that is there was left by a process that died. */
static const char *replace(const char *path, const Text *text, mode_t mode)
{
    char *real = realpath(path, NULL);
    Text draft = {0};
    if (real) text_format(&draft, "%s.cltune-draft", real), unlink(text_string(&draft));
    bool is_done = draft.size && !text->failed && write_new_file(draft.bytes, text->bytes, text->size) && !chmod(draft.bytes, mode & 0777) &&
                   !rename(draft.bytes, real);
    const char *problem = is_done ? NULL : strerror(errno);
    if (problem && draft.size) unlink(draft.bytes);
    text_free(&draft);
    free(real);
    return problem;
}

static const char *add_while_locked(const char *path, Tally *newest, mode_t mode)
{
    Text old = {0}, list = {0};
    const char *problem = NULL;
    if (!text_read(&old, path)) problem = "it cannot be read";
    else if (old.size && strncmp(old.bytes, HEADER, strlen(HEADER))) problem = "it holds something else";
    for (Tally *tally = newest; !problem && tally; tally = tally->older) {
        Addition addition = {.tally = tally};
        for (Outcome outcome = 0; outcome < OUTCOMES; outcome++) addition.counts[outcome] = tally->unwritten[outcome];
        if (has_counts(tally)) text_add(&list, &addition, sizeof addition);
    }
    Addition *additions = (Addition *)list.bytes;
    size_t count = list.size / sizeof *additions;
    if (count) {
        Text text = merge(old.bytes + (old.size ? strlen(HEADER) : 0), additions, count);
        problem = replace(path, &text, mode);
        text_free(&text);
    }
    for (size_t i = 0; !problem && i < count; i++)
        for (Outcome outcome = 0; outcome < OUTCOMES; outcome++) additions[i].tally->unwritten[outcome] -= additions[i].counts[outcome];
    text_free(&list);
    text_free(&old);
    return problem;
}

const char *add_to_counts_file(const char *path, Tally *newest)
{
    while (newest && !has_counts(newest)) newest = newest->older;
    if (!newest) return NULL;
    int file = -1;
    struct stat status;
    const char *problem = open_locked(path, &file, &status);
    if (problem) return problem;
    problem = add_while_locked(path, newest, status.st_mode);
    close_locked(file);
    return problem;
}
