/* Knows which source a binary was built from, and which template a program has. */
#ifndef CLTUNE_OBJECTS_BINARIES_H
#define CLTUNE_OBJECTS_BINARIES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/sha256.h"
#include "base/text.h"

/* The program may have asked for the binary, and is then about to cache it. Other links can be found again if lost. */
typedef enum { ASKED_FOR, FOUND } LinkCause;

void read_binaries(const char *path);
bool source_of_binary(const Digest *key, Digest *source);
bool recall_source_of_binary(const Digest *key, Digest *source);
void link_binary(const Digest *key, const Digest *source, LinkCause cause);
void learn_template(const Digest *program, const Text *source, const char *options);
bool template_of(const Digest *program, Digest *template);
bool number_of_program(const Digest *program, uint64_t index, uint64_t *number);

#endif
