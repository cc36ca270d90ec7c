/* Writes files so that a full disk or a file-size limit costs only that write, and never the program. */
#ifndef CLTUNE_BASE_FILES_H
#define CLTUNE_BASE_FILES_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/text.h"

/* Makes a system call again for as long as a signal interrupts it. musl has no TEMP_FAILURE_RETRY. */
#define UNINTERRUPTED(call)                                                                                            \
    __extension__({                                                                                                    \
        long outcome;                                                                                                  \
        do {                                                                                                           \
            outcome = (long)(call);                                                                                    \
        } while (outcome == -1 && errno == EINTR);                                                                     \
        outcome;                                                                                                       \
    })

bool is_within_file_limit(uint64_t size);
bool write_all(int file, const char *bytes, size_t size);
bool write_new_file(const char *path, const char *bytes, size_t size);
bool append_line(const char *path, const Text *line);
void *map_words(const char *path, uint64_t least, uint64_t *count);
void print_warning(Text *warning);

#endif
