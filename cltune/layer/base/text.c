#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

static char *extend(Text *text, size_t size)
{
    if (!text->failed && text->size + size >= text->room) {
        size_t room = 2 * (text->size + size) + 64;
        char *bytes = realloc(text->bytes, room);
        text->failed = !bytes;
        if (bytes) text->bytes = bytes, text->room = room;
    }
    if (text->failed) return NULL;
    text->size += size;
    text->bytes[text->size] = 0;
    return text->bytes + text->size - size;
}

void text_add(Text *text, const void *bytes, size_t size)
{
    char *end = extend(text, size);
    if (end && size) memcpy(end, bytes, size);
}

void text_format(Text *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *end = size < 0 ? NULL : extend(text, (size_t)size);
    va_start(values, format);
    if (end) vsnprintf(end, (size_t)size + 1, format, values);
    va_end(values);
}

void text_hex(Text *text, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) text_format(text, "%02x", ((const unsigned char *)bytes)[i]);
}

void text_sizes(Text *text, const size_t *sizes, unsigned count, const char *separator)
{
    for (unsigned axis = 0; axis < count; axis++) text_format(text, "%s%zu", axis ? separator : "", sizes[axis]);
}

/* It reads only regular files, since a pipe of the same name would block the program. */
bool text_read(Text *text, const char *path)
{
    struct stat status;
    FILE *file = path && stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char block[4096];
    text_add(text, "", 0);
    for (size_t size; (size = fread(block, 1, sizeof block, file));) text_add(text, block, size);
    bool is_whole = !ferror(file) && !text->failed;
    fclose(file);
    return is_whole;
}

const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

bool parse_number(const char *field, uint64_t *number)
{
    *number = strtoull(field, NULL, 10);
    return *field && !field[strspn(field, "0123456789")];
}
