/* Hands over a memory's contents in pieces. */
#ifndef CLTUNE_RECORD_READER_H
#define CLTUNE_RECORD_READER_H

#include <stdbool.h>
#include <stddef.h>

#include "driver/launch.h"
#include "driver/opencl.h"
#include "record/inputs.h"

/* An image is cut between rows, and no driver's longest row comes near this. */
enum { PIECE_BYTES = 8 << 20 };

typedef struct {
    cl_context context;
    cl_command_queue queue;
    cl_mem staging, relay;
    char *host;
    size_t piece_size;
} Reader;

/* It gives false to stop. */
typedef bool (*Consumer)(void *state, const char *bytes, size_t size);

bool open_reader(Reader *reader, const Launch *launch, cl_device_id device, const Memories *all);
bool read_memory(Reader *reader, const Memory *memory, Consumer consume, void *state);
void close_reader(Reader *reader);

#endif
