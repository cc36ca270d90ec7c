/* The context of each program is held while the plan has wrappers. Otherwise a program's Context is NULL. */
#ifndef CLTUNE_OBJECTS_CONTEXTS_H
#define CLTUNE_OBJECTS_CONTEXTS_H

#include <stddef.h>
#include <stdint.h>

#include "driver/opencl.h"

typedef struct Context {
    cl_context handle;
    uint64_t serial;   /* This tells apart the contexts that have had that handle. */
    size_t references; /* This counts its programs. The lock guards it, and what follows. */
    struct Loaded *loaded;
    void (*unload)(struct Context *context); /* If set, it is called when the last program goes. */
} Context;

Context *hold_context(cl_context handle);
void drop_context(Context *context);

#endif
