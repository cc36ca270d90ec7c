/* The C side of "Ids" in docs/formats.md. It must agree with cltune/formats byte for byte. */
#ifndef CLTUNE_IDS_H
#define CLTUNE_IDS_H

#include "base.h"

typedef void (*HeaderSeen)(void *context, const char *path, const char *real_path, const Text *text);

/* Each gives an empty digest if memory runs out. */
Digest source_digest(const Text *source, const char *options, HeaderSeen seen, void *context);
Digest binary_digest(const Digest *key, const char *options);
Digest binary_key(const unsigned char *binary, size_t size);

bool options_allow_non_uniform_groups(const char *options);

void add_device_target(Text *id, const char *platform, const char *device);
void add_config_id(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *global,
                   const size_t *local);

#endif
