/* A folder of the launcher's: a log of JSON lines, data files, and counters that every process maps.
 * What is written is there at once, so nothing is left to do at exit. cltune/sources/spool.py reads it. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "layer.h"

enum { LOADS, UNACCOUNTED, SLOTS_USED, FILES_USED, BYTES_USED, FIRST_SLOT = 8 };

static Text folder;
static Counter *counters;
static uint64_t counter_count, byte_cap;

/* No descriptor is kept: a program may close the ones it does not know. */
static int open_in_spool(const char *name, int flags)
{
    Text path = {0};
    text_format(&path, "%s/%s", text_string(&folder), name);
    int file = path.failed ? -1 : open(path.bytes, flags | O_CLOEXEC, 0600);
    text_free(&path);
    return file;
}

static bool write_file(const char *name, int flags, const char *bytes, size_t size)
{
    int file = open_in_spool(name, O_WRONLY | O_CREAT | flags);
    if (file < 0) return false;
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR) break;
        if (written > 0) bytes += written, size -= (size_t)written;
    }
    return close(file) == 0 && !size;
}

bool open_spool(const char *path, uint64_t cap)
{
    if (!path) return false;
    text_format(&folder, "%s", path);
    struct stat status;
    int file = open_in_spool("counters", O_RDWR);
    if (file < 0) return false;
    counter_count = fstat(file, &status) ? 0 : (uint64_t)status.st_size / sizeof(Counter);
    void *mapped = mmap(NULL, counter_count * sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (mapped == MAP_FAILED || counter_count <= FIRST_SLOT) return false;
    counters = mapped;
    byte_cap = cap;
    counters[LOADS]++;
    return true;
}

bool has_spool(void) { return counters; }

Counter *new_counter(uint64_t *slot)
{
    if (!counters) return NULL;
    *slot = FIRST_SLOT + counters[SLOTS_USED]++;
    /* The upper half belongs to the pyopencl hook. */
    return *slot < counter_count / 2 ? &counters[*slot] : NULL;
}

void count_unaccounted(void)
{
    if (counters) counters[UNACCOUNTED]++;
}

bool reserve_bytes(uint64_t size)
{
    if (atomic_fetch_add(&counters[BYTES_USED], size) + size <= byte_cap) return true;
    counters[BYTES_USED] -= size;
    return false;
}

bool add_spooled_file(Text *line, const char *field, const void *bytes, size_t size)
{
    uint64_t number = counters[FILES_USED]++;
    Text name = {0};
    text_format(&name, "%" PRIu64, number);
    bool is_written = !name.failed && write_file(name.bytes, O_EXCL, bytes, size);
    text_free(&name);
    if (is_written) text_format(line, ",\"%s\":%" PRIu64, field, number);
    return is_written;
}

void add_hex_field(Text *line, const char *field, const char *string)
{
    text_format(line, ",\"%s\":\"", field);
    text_hex(line, string, strlen(string));
    text_add(line, "\"", 1);
}

/* Closes the object, appends it in one write so that processes do not interleave, and frees it. */
void spool_line(Text *line)
{
    text_format(line, "}\n");
    if (counters && !line->failed) write_file("log", O_APPEND, line->bytes, line->size);
    text_free(line);
}
