/* Keeps the order in which kernels last used the memory objects and SVM allocations. The lock guards all of it. */
#ifndef CLTUNE_OBJECTS_REUSE_H
#define CLTUNE_OBJECTS_REUSE_H

#include <stdint.h>

#include "driver/opencl.h"

typedef struct Use {
    struct Use *older, *newer;
    uint64_t stamp; /* This numbers the last launch that used it, or is 0. */
    uint64_t size;
    uint64_t released_since; /* The bytes of released ones that were used after this one, and no later than the next. */
} Use;

void forget_use(Use *use);

/* These two take the lock. */
void note_uses(cl_kernel kernel);
uint64_t reuse_distance(cl_kernel kernel);

#endif
