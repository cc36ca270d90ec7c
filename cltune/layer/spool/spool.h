/* The spool is a folder of cltune's, through which the layer tells what it saw. */
#ifndef CLTUNE_SPOOL_SPOOL_H
#define CLTUNE_SPOOL_SPOOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/sha256.h"
#include "base/text.h"

typedef _Atomic uint64_t Counter;
typedef enum { INPUT_FILE, PROGRAM_FILE } FileUse;

bool open_spool(const char *path);
bool has_spool(void);
Counter *new_counter(uint64_t *slot);
void count_unaccounted(void);

bool has_disk_room(uint64_t size, FileUse use);
bool spool_file(const void *bytes, size_t size, FileUse use, uint64_t *number);
int open_spooled_file(uint64_t *number);
void remove_spooled_file(uint64_t number);
bool has_blob(const Digest *name);
bool make_blob(uint64_t number, const Digest *name);

void add_hex_field(Text *line, const char *field, const char *string);
bool spool_line(Text *line);

#endif
