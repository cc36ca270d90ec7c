/* Asks the driver where a memory object lies. */

#include "driver/drivers.h"
#include "objects/spans.h"

cl_uint memory_type(cl_mem memory)
{
    cl_uint type = 0;
    driver.GetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    return type;
}

/* Drivers give an image's buffer under one query or the other. */
cl_mem parent_memory(cl_mem memory)
{
    cl_mem parent = NULL;
    driver.GetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    if (!parent && memory_type(memory) == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        driver.GetImageInfo(memory, CL_IMAGE_BUFFER, sizeof(cl_mem), &parent, NULL);
    }
    return parent;
}

/* This is also how to ask for a pointer. */
static size_t size_info(cl_mem memory, cl_uint name)
{
    size_t value = 0;
    driver.GetMemObjectInfo(memory, name, sizeof value, &value, NULL);
    return value;
}

/* An image that was made from other memory has that memory's span. */
Span span_of_memory(cl_mem memory)
{
    cl_mem parent = parent_memory(memory);
    while (parent && memory_type(memory) != CL_MEM_OBJECT_BUFFER) {
        memory = parent;
        parent = parent_memory(memory);
    }
    /* Intel's runtime gives a buffer over SVM a parent that answers no query, so the buffer itself is asked. */
    uint64_t host = size_info(memory, CL_MEM_HOST_PTR);
    uint64_t start = host ? host : parent ? size_info(memory, CL_MEM_OFFSET) : 0;
    size_t size = size_info(memory, CL_MEM_SIZE);
    return (Span){host ? NULL : parent ? parent : memory, start, start + (size ? size : 1), start};
}
