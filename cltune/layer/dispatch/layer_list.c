/* Keeps OPENCL_LAYERS whole for child processes. ocl-icd 2.3 splits the list by writing a NUL over each colon, in the
 * process's own environment, so a child would get the first layer only. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "base/text.h"
#include "dispatch/layer_list.h"

/* A value that the program itself shortened must stay as it is. A cut one differs in that the rest of the list still
 * follows it in memory. That is read through /proc, which gives an error and no fault where nothing is mapped. */
static bool was_cut_from(const char *value, const char *whole)
{
    size_t size = strlen(whole) + 1;
    if (strlen(value) + 1 >= size) return false;
    char *seen = malloc(size);
    int memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC);
    bool is_match = seen && memory >= 0 && pread64(memory, seen, size, (off64_t)(uintptr_t)value) == (ssize_t)size;
    for (size_t i = 0; is_match && i < size; i++) is_match = seen[i] == whole[i] || (whole[i] == ':' && !seen[i]);
    if (memory >= 0) close(memory);
    free(seen);
    return is_match;
}

/* The loader is still walking the old string, so the variable gets a new one. Replacing a variable that exists changes
 * one pointer, which is safe while other threads read the environment. */
void mend_layer_list(void)
{
    const char *value = getenv("OPENCL_LAYERS"), *whole = trusted_variable("CLTUNE_LAYERS");
    if (!value || !whole || !was_cut_from(value, whole)) return;
    Text entry = {0};
    text_format(&entry, "OPENCL_LAYERS=%s", whole);
    if (entry.failed || putenv(entry.bytes)) text_free(&entry);
}
