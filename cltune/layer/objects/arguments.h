/* Follows the arguments of the kernels that may be recorded or changed. */
#ifndef CLTUNE_OBJECTS_ARGUMENTS_H
#define CLTUNE_OBJECTS_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/text.h"
#include "driver/extension_calls.h"
#include "driver/opencl.h"
#include "objects/spans.h"

typedef enum { UNSET, RELEASED, VALUE, NULL_POINTER, LOCAL, MEMORY, SAMPLER, SVM, USM, DEVICE_ADDRESS } ArgumentType;

typedef struct {
    ArgumentType type;
    size_t size;
    void *handle;         /* This is the value, if that has the size of a pointer. */
    uint64_t serial;      /* This tells apart the objects that have had that handle. */
    bool is_unrepeatable; /* An extension's function set it, or the last try to set it failed. */
    Text value;
    Span span; /* This is empty unless it is memory whose extent is known. */
} Argument;

typedef struct {
    Argument *items;
    cl_uint count;
    unsigned
        pointer_lists; /* This has a bit for each list of pointers that clSetKernelExecInfo has given the kernel. */
    bool has_other_exec_info;
    const char *pattern;
    bool is_pattern_current;
} Arguments;

void hook_arguments(Calls *hooks);
void note_unknown_setter(void);
bool are_all_setters_followed(void);
bool can_be_passed_on(const Arguments *arguments); /* The caller holds the lock. */
bool copy_arguments(cl_kernel kernel, Arguments *copy);
void free_arguments(Arguments *arguments);

/* Gives the bytes of a by-value argument, and none for any other. A `__local` argument counts as its size. */
const char *bytes_of(const Argument *argument, size_t *size);
/* Adds those of each argument to a line of the spool. The caller holds the lock. */
void add_values_field(Text *line, const Arguments *arguments);

DECLARE_FOLLOWER(SetKernelArgSVMPointerARM)
DECLARE_FOLLOWER(SetKernelArgMemPointerINTEL)
DECLARE_FOLLOWER(SetKernelArgDevicePointerEXT)
DECLARE_FOLLOWER(SetKernelExecInfoARM)

#endif
