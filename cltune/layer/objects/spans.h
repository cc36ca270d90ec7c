/* The bytes that a pointer argument can reach. Spans can overlap only within one space. */
#ifndef CLTUNE_OBJECTS_SPANS_H
#define CLTUNE_OBJECTS_SPANS_H

#include <stdint.h>

#include "driver/opencl.h"

/* The space is a buffer or an image, or NULL for the host's addresses. `pointer` is where the argument points. */
typedef struct {
    const void *space;
    uint64_t start, end, pointer;
} Span;

Span span_of_memory(cl_mem memory);
cl_uint memory_type(cl_mem memory);
cl_mem parent_memory(cl_mem memory);

#endif
