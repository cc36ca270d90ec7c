/* Describes a launch's arguments, and reads no memory. */
#ifndef CLTUNE_RECORD_INPUTS_H
#define CLTUNE_RECORD_INPUTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/sha256.h"
#include "base/text.h"
#include "driver/launch.h"
#include "driver/opencl.h"

#define UNREADABLE "unreadable"
#define UNWRITABLE "unwritable"
#define UNKNOWN_ARGUMENT "unknown_argument"

/* The code is a value of Code in cltune/model/reason.py. */
typedef struct {
    const char *code, *detail;
    cl_uint argument;
} Reason;

typedef struct {
    void *handle; /* This is a memory object, or the start of an SVM allocation. */
    enum { OF_BUFFER, OF_IMAGE, OF_SVM } type;
    size_t size, offset, region[3];
    void *root; /* Memories with one root are parts of the same buffer. */
    bool is_host_readable;
    Digest blob; /* This names its contents. */
    bool is_new; /* The spool lacks those contents, and no earlier memory of the launch has them. */
    bool has_file;
    uint64_t file; /* New contents are in this file of the spool until all of the launch's are written. */
} Memory;

typedef struct {
    Memory *items;
    size_t count;
} Memories;

/* `fields` has the JSON fields of the offset and the arguments. `reason` has a code if they cannot be recorded. */
typedef struct {
    Text fields;
    Memories memories;
    Reason reason;
} Inputs;

Inputs describe_inputs(const Launch *launch);
size_t first_of_root(const Memories *all, const Memory *memory);
Digest signature_of(const Inputs *inputs);
void free_inputs(Inputs *inputs);

#endif
