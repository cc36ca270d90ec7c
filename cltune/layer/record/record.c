/* Writes a launch's arguments and input bytes to the spool. Writing is much slower than reading, so each memory is first
 * read for its fingerprint, and is read again for writing only if the spool lacks those contents. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/launch.h"
#include "plan/states.h"
#include "record/inputs.h"
#include "record/reader.h"
#include "record/readers.h"
#include "record/record.h"
#include "spool/spool.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A block of zeros is left as a hole in the file. */
enum { BLOCK_BYTES = 256 << 10 };

typedef struct { int file; bool has_failed; } Output;

static bool take_fingerprint(void *print, const char *bytes, size_t size)
{
    return XXH3_128bits_update(print, bytes, size) == XXH_OK;
}

/* Like the other tasks and steps here, it gives NULL or else the code of a reason. */
static const char *name_memory(Reader *reader, Memory *memory)
{
    XXH3_state_t print = {0};
    XXH3_128bits_reset(&print);
    if (!read_memory(reader, memory, take_fingerprint, &print)) return UNREADABLE;
    XXH128_hash_t hash = XXH3_128bits_digest(&print);
    memory->blob = sha256(&hash, sizeof hash);
    return NULL;
}

static const char *find_new_contents(Memories *all)
{
    uint64_t new_bytes = 0;
    for (Memory *memory = all->items; memory < all->items + all->count; memory++) {
        const Memory *first = all->items;
        while (strcmp(first->blob.hex, memory->blob.hex)) first++;
        memory->is_new = first == memory && !has_blob(&memory->blob);
        if (memory->is_new && !is_within_file_limit(memory->size)) return UNWRITABLE;
        if (memory->is_new) new_bytes += memory->size;
    }
    return !new_bytes || has_disk_room(new_bytes, INPUT_FILE) ? NULL : UNWRITABLE;
}

static bool write_piece(void *state, const char *bytes, size_t size)
{
    Output *output = state;
    for (size_t block; size && !output->has_failed; bytes += block, size -= block) {
        block = size < BLOCK_BYTES ? size : BLOCK_BYTES;
        /* The last byte is always written, since a seek does not make a file longer. */
        size_t hole = !*bytes && !memcmp(bytes, bytes + 1, block - 1) ? block - (block == size) : 0;
        output->has_failed = (hole && lseek(output->file, (off_t)hole, SEEK_CUR) < 0) || !write_all(output->file, bytes + hole, block - hole);
    }
    return !output->has_failed;
}

static const char *write_if_new(Reader *reader, Memory *memory)
{
    if (!memory->is_new) return NULL;
    Output output = {.file = open_spooled_file(&memory->file)};
    if (output.file < 0) return UNWRITABLE;
    memory->has_file = true;
    bool is_whole = read_memory(reader, memory, write_piece, &output);
    return close(output.file) || output.has_failed ? UNWRITABLE : is_whole ? NULL : UNREADABLE;
}

/* The files become blobs only when all are whole, so a failure leaves nothing behind. */
static const char *store_memories(const Launch *launch, cl_device_id device, Memories *all)
{
    Readers readers;
    const char *problem = open_readers(&readers, launch, device, all) ? for_each_memory(&readers, all, name_memory) : UNREADABLE;
    if (!problem) problem = find_new_contents(all);
    if (!problem) problem = for_each_memory(&readers, all, write_if_new);
    close_readers(&readers);
    for (Memory *memory = all->items; memory < all->items + all->count; memory++) {
        if (memory->has_file && !problem && !make_blob(memory->file, &memory->blob)) problem = UNWRITABLE;
        if (memory->has_file && problem) remove_spooled_file(memory->file);
        memory->has_file = false;
    }
    return problem;
}

static bool spool_inputs(uint64_t slot, const Inputs *inputs)
{
    static const char *const TYPE_NAMES[] = {"buffer", "image", "svm"};
    const Memories *all = &inputs->memories;
    Text line = {0};
    text_format(&line, "{\"type\":\"inputs\",\"slot\":%" PRIu64 "%s,\"memories\":[", slot, text_string(&inputs->fields));
    for (const Memory *memory = all->items; memory < all->items + all->count; memory++)
        text_format(&line, "%s{\"kind\":\"%s\",\"size\":%zu,\"root\":%zu,\"offset\":%zu,\"blob\":\"%s\"}", memory == all->items ? "" : ",",
                    TYPE_NAMES[memory->type], memory->size, first_of_root(all, memory), memory->offset, memory->blob.hex);
    text_format(&line, "]");
    return spool_line(&line);
}

static void spool_no_inputs(uint64_t slot, Reason reason)
{
    Text line = {0};
    text_format(&line, "{\"type\":\"no_inputs\",\"slot\":%" PRIu64 ",\"reason\":\"%s\"", slot, reason.code);
    if (!strcmp(reason.code, UNKNOWN_ARGUMENT)) text_format(&line, ",\"details\":[\"%u\",\"%s\"]", reason.argument, reason.detail);
    else if (reason.detail) text_format(&line, ",\"details\":[\"%s\"]", reason.detail);
    spool_line(&line);
}

void record_inputs(const Launch *launch, const LaunchState *state, Inputs *inputs)
{
    Reason reason = inputs->reason;
    if (!reason.code) reason.code = store_memories(launch, state->key.device, &inputs->memories);
    if (!reason.code && !spool_inputs(state->slot, inputs)) reason.code = UNWRITABLE;
    if (reason.code) spool_no_inputs(state->slot, reason);
}
