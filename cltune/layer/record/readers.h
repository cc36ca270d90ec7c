/* Gives each of a few threads a reader. */
#ifndef CLTUNE_RECORD_READERS_H
#define CLTUNE_RECORD_READERS_H

#include <stdbool.h>
#include <stddef.h>

#include "driver/launch.h"
#include "driver/opencl.h"
#include "record/inputs.h"
#include "record/reader.h"

enum { MOST_READERS = 4 };
typedef struct {
    Reader items[MOST_READERS];
    size_t count;
} Readers;

/* It gives NULL, or else the code of a reason. */
typedef const char *(*MemoryTask)(Reader *reader, Memory *memory);

bool open_readers(Readers *readers, const Launch *launch, cl_device_id device, const Memories *all);
const char *for_each_memory(Readers *readers, Memories *all, MemoryTask task);
void close_readers(Readers *readers);

#endif
