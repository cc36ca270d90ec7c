/* The spool is a folder of the launcher's, with a log of JSON lines, numbered data files, and counters that every process
 * maps. What is written is there at once, so nothing is left to do at exit. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/text.h"
#include "spool/spool.h"

/* These are the first words of the counters. Each later word counts the enqueues of one launch. */
enum { LOADS, UNACCOUNTED, SLOTS_USED, FILES_USED, LOST_LINES = 5, FIRST_SLOT = 8 };

/* Data files leave this much of the disk free, so that launches are still listed when their inputs no longer fit.
 * A launch takes about 500 bytes of the log. */
static const uint64_t BYTES_LEFT_FREE[] = {[INPUT_FILE] = 4 << 20, [PROGRAM_FILE] = 1 << 20};

typedef struct { char text[PATH_MAX + 80]; } Path;

static char folder[PATH_MAX];
static Counter *counters;
static uint64_t counter_count;

static Path path_of(const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static Path path_of_file(uint64_t number)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%" PRIu64, folder, number);
    return path;
}

bool open_spool(const char *path)
{
    if (!path || strlen(path) >= sizeof folder) return false;
    strcpy(folder, path);
    void *mapped = map_words(path_of("counters").text, FIRST_SLOT + 1, &counter_count);
    if (!mapped) return false;
    counters = mapped;
    counters[LOADS]++;
    return true;
}

bool has_spool(void) { return counters; }

Counter *new_counter(uint64_t *slot)
{
    if (!counters) return NULL;
    *slot = FIRST_SLOT + counters[SLOTS_USED]++;
    return *slot < counter_count ? &counters[*slot] : NULL;
}

void count_unaccounted(void)
{
    if (counters) counters[UNACCOUNTED]++;
}

bool has_disk_room(uint64_t size, FileUse use)
{
    struct statvfs disk;
    /* Some file systems state no size at all, and then only the write can tell. */
    return statvfs(folder, &disk) || !disk.f_blocks || (uint64_t)disk.f_bavail * disk.f_frsize >= size + BYTES_LEFT_FREE[use];
}

bool spool_file(const void *bytes, size_t size, FileUse use, uint64_t *number)
{
    *number = counters[FILES_USED]++;
    return has_disk_room(size, use) && write_new_file(path_of_file(*number).text, bytes, size);
}

/* Gives a descriptor for writing, or -1. */
int open_spooled_file(uint64_t *number)
{
    *number = counters[FILES_USED]++;
    return open(path_of_file(*number).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

void remove_spooled_file(uint64_t number) { unlink(path_of_file(number).text); }

static Path path_of_blob(const Digest *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/blobs/%s", folder, name->hex);
    return path;
}

bool has_blob(const Digest *name) { return !access(path_of_blob(name).text, F_OK); }
bool make_blob(uint64_t number, const Digest *name) { return !rename(path_of_file(number).text, path_of_blob(name).text); }

void add_hex_field(Text *line, const char *field, const char *string)
{
    text_format(line, ",\"%s\":\"", field);
    text_hex(line, string, strlen(string));
    text_add(line, "\"", 1);
}

/* Closes the line's object, appends it to the log and frees it. The result tells whether it was written. */
bool spool_line(Text *line)
{
    text_format(line, "}\n");
    bool is_written = counters && append_line(path_of("log").text, line);
    if (counters && !is_written) counters[LOST_LINES]++;
    text_free(line);
    return is_written;
}
