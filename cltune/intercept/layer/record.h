/* What the files that offer and record a launch's inputs share. */
#ifndef CLTUNE_RECORD_H
#define CLTUNE_RECORD_H

#include "layer.h"

typedef struct {
    void *handle; /* This is a memory object, or the start of an SVM allocation. */
    enum { OF_BUFFER, OF_IMAGE, OF_SVM } type;
    size_t size, offset, region[3];
    void *root; /* Memories with one root are parts of the same buffer. */
    bool is_host_readable;
    Digest blob;   /* This names its contents. */
    bool is_new;   /* The spool lacks those contents, and no earlier memory of the launch has them. */
    bool has_file;
    uint64_t file; /* New contents are in this file of the spool until all of the launch's are written. */
} Memory;

typedef struct { Memory *items; size_t count; } Memories;

/* `fields` has the JSON fields of the offset and the arguments. `reason` has a code if they cannot be recorded. */
typedef struct { Text fields; Memories memories; Reason reason; } Inputs;

#define UNREADABLE "unreadable"
#define UNWRITABLE "unwritable"
#define UNKNOWN_ARGUMENT "unknown_argument"

/* inputs.c describes a launch's arguments, and reads no memory. */
Inputs describe_inputs(const Launch *launch);
size_t first_of_root(const Memories *all, const Memory *memory);
Digest signature_of(const Inputs *inputs);
void free_inputs(Inputs *inputs);

/* An image is cut between rows, and no driver's longest row comes near this. */
enum { PIECE_BYTES = 8 << 20 };

/* reader.c hands over a memory's contents in pieces. A consumer gives false to stop. */
typedef struct { cl_context context; cl_command_queue queue; cl_mem staging, relay; char *host; size_t piece_size; } Reader;
typedef bool (*Consumer)(void *state, const char *bytes, size_t size);
bool open_reader(Reader *reader, const Launch *launch, cl_device_id device, const Memories *all);
bool read_memory(Reader *reader, const Memory *memory, Consumer consume, void *state);
void close_reader(Reader *reader);

/* readers.c gives each of a few threads a reader. A task gives NULL, or else the code of a reason. */
enum { MOST_READERS = 4 };
typedef struct { Reader items[MOST_READERS]; size_t count; } Readers;
typedef const char *(*MemoryTask)(Reader *reader, Memory *memory);
bool open_readers(Readers *readers, const Launch *launch, cl_device_id device, const Memories *all);
const char *for_each_memory(Readers *readers, Memories *all, MemoryTask task);
void close_readers(Readers *readers);

/* record.c writes the inputs to the spool, or else the reason why not. */
void record_inputs(const Launch *launch, const LaunchState *state, Inputs *inputs);

/* reuse.c keeps the order in which kernels last used the memory objects and SVM allocations. `stamp` numbers the last
 * launch that used one, or is 0. `released_since` has the bytes of released ones that were used after this one, and no
 * later than the next. The lock guards all of it. */
typedef struct Use { struct Use *older, *newer; uint64_t stamp, size, released_since; } Use;
void forget_use(Use *use);
uint64_t reuse_distance(cl_kernel kernel); /* This takes the lock. */
Use *use_of(const Argument *argument);     /* This is in objects.c, and gives NULL for what is not memory. */

#endif
