/* The parts of ids and families. They must agree with cltune/model/ids.py. */
#ifndef CLTUNE_IDS_NAMES_H
#define CLTUNE_IDS_NAMES_H

#include <stddef.h>

#include "base/sha256.h"
#include "base/text.h"

void complete_device_name(char *name, size_t room, const char *version);
void add_device_target(Text *id, const char *platform, const char *device);
void add_config_id(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *global,
                   const size_t *local);
void add_family(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *local);

#endif
