/* The C side of "Ids" in docs/formats.md. It must agree with cltune/formats byte for byte. */
#ifndef CLTUNE_IDS_H
#define CLTUNE_IDS_H

#include "base.h"

typedef void (*HeaderSeen)(void *context, const char *path, const char *real_path, const Text *text);

/* A digest is the hash of a list of items. Those of a source are a word, then each text, and last the kept options. */
void add_item(Text *items, const char *bytes, size_t size);
Text source_items(const Text *source, const char *options, HeaderSeen seen, void *context);
const char *next_word(const char **rest, size_t *size);

/* Each gives an empty digest if memory runs out. */
Digest digest_of_items(Text *items); /* This frees them. */
Digest source_digest(const Text *source, const char *options, HeaderSeen seen, void *context);
Digest binary_digest(const Digest *key, const char *options);
Digest binary_key(const unsigned char *binary, size_t size);
Digest code_key(const unsigned char *binary, size_t size); /* This is also empty for a binary that has none. */

/* A device's former target is what older tables call it. For most devices that is the same as its target. */
void complete_device_name(char *name, size_t room, const char *version);
void add_device_target(Text *id, const char *platform, const char *device);
void add_former_target(Text *id, const char *platform, const char *device);
void add_config_id(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *global,
                   const size_t *local);
void add_family(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *local);

/* Programs that differ only in some numbers share a template. A count of 0 means that the program has none. */
enum { MAX_NUMBERS = 256 };
typedef struct { Digest digest; size_t count; uint64_t numbers[MAX_NUMBERS]; } Template;
void make_template(const Text *items, Template *template);

#endif
