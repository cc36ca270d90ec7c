/* Writes files so that a full disk or a file-size limit costs only that write, and never the program. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/mode.h"
#include "base/text.h"

bool is_within_file_limit(uint64_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) || limit.rlim_cur == RLIM_INFINITY || size <= limit.rlim_cur;
}

/* A write past the file-size limit sends SIGXFSZ to the writing thread, and one to a closed pipe sends SIGPIPE. Both are
 * blocked on this thread meanwhile, and one that this write caused is taken back, so the program never sees it. */
static ssize_t write_quietly(int file, const void *bytes, size_t size)
{
    sigset_t signals, mask, pending;
    sigemptyset(&signals), sigaddset(&signals, SIGXFSZ), sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, &mask);
    sigpending(&pending);
    ssize_t written = UNINTERRUPTED(write(file, bytes, size));
    int caused = written >= 0 ? 0 : errno == EFBIG ? SIGXFSZ : errno == EPIPE ? SIGPIPE : 0;
    if (caused && !sigismember(&pending, caused)) {
        sigemptyset(&signals), sigaddset(&signals, caused);
        UNINTERRUPTED(sigtimedwait(&signals, NULL, &(struct timespec){0}));
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return written;
}

bool write_all(int file, const char *bytes, size_t size)
{
    for (ssize_t written; size && (written = write_quietly(file, bytes, size)) > 0;) bytes += written, size -= (size_t)written;
    return !size;
}

/* A file that could not be written whole is removed. */
bool write_new_file(const char *path, const char *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) return false;
    bool is_whole = write_all(file, bytes, size);
    is_whole &= !close(file);
    if (!is_whole) unlink(path);
    return is_whole;
}

/* Half a line would spoil the next one. It cannot be cut off, since another process may have appended after it. */
static void blank_out(int file, size_t size)
{
    char *blanks = malloc(size);
    if (blanks && !fcntl(file, F_SETFL, 0) && lseek(file, -(off_t)size, SEEK_CUR) >= 0) {
        memset(blanks, ' ', size);
        blanks[size - 1] = '\n';
        write_quietly(file, blanks, size);
    }
    free(blanks);
}

/* The line goes in one write, so that processes do not interleave. No descriptor is kept, because a program may close
 * the ones that it does not know. */
bool append_line(const char *path, const Text *line)
{
    int file = line->failed ? -1 : open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) return false;
    struct stat status;
    bool fits = !fstat(file, &status) && is_within_file_limit((uint64_t)status.st_size + line->size);
    ssize_t written = fits ? write_quietly(file, line->bytes, line->size) : -1;
    if (written > 0 && (size_t)written < line->size) blank_out(file, (size_t)written);
    return !close(file) && written == (ssize_t)line->size;
}

/* Maps a file of at least so many 64-bit words, shared with other processes, or gives NULL. */
void *map_words(const char *path, uint64_t least, uint64_t *count)
{
    struct stat status;
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) return NULL;
    *count = fstat(file, &status) ? 0 : (uint64_t)status.st_size / sizeof(uint64_t);
    /* Touching a hole of a mapped file on a full disk raises SIGBUS, so the file must have all its blocks. */
    bool is_usable = *count >= least && (!UNINTERRUPTED(fallocate(file, FALLOC_FL_KEEP_SIZE, 0, status.st_size)) ||
                                         errno != ENOSPC || status.st_blocks * 512 >= status.st_size);
    void *mapped = is_usable ? mmap(NULL, *count * sizeof(uint64_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

/* Prints the text on standard error, and frees it. */
void print_warning(Text *warning)
{
    if (!warning->failed && !mode.is_quiet) write_quietly(STDERR_FILENO, warning->bytes, warning->size);
    text_free(warning);
}
