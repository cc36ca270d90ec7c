/* Reads the user's caches. The caller frees the texts. */
#ifndef CLTUNE_OBJECTS_USER_CACHE_H
#define CLTUNE_OBJECTS_USER_CACHE_H

#include <stdbool.h>

#include "base/sha256.h"
#include "base/text.h"
#include "objects/programs.h"

void set_cache_folder(const char *path);
Text link_path(const Digest *key);
bool find_in_pyopencl_cache(const DeviceBuild *target, Text *source);

#endif
