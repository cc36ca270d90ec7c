/* The digests of "Ids" in docs/formats.md. They must agree with cltune/model/source.py byte for byte. */
#ifndef CLTUNE_IDS_DIGEST_H
#define CLTUNE_IDS_DIGEST_H

#include <stddef.h>

#include "base/sha256.h"
#include "base/text.h"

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

#endif
