/* What the layer asks about its process, in ways that glibc, musl and Bionic all have. */
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "base/process.h"
#include "base/text.h"

const char *trusted_variable(const char *name) { return getauxval(AT_SECURE) ? NULL : getenv(name); }

void add_program_name(Text *text)
{
    Text words = {0};
    const char *path = text_read(&words, "/proc/self/cmdline") ? text_string(&words) : "this program";
    const char *slash = strrchr(path, '/');
    text_format(text, "%s", slash ? slash + 1 : path);
    text_free(&words);
}
