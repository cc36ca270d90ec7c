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
    cl_mem root = parent ? parent : memory;
    cl_mem_flags flags = 0;
    driver.GetMemObjectInfo(root, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    uint64_t host = flags & CL_MEM_USE_HOST_PTR ? size_info(root, CL_MEM_HOST_PTR) : 0;
    uint64_t start = host + (parent ? size_info(memory, CL_MEM_OFFSET) : 0);
    size_t size = size_info(memory, CL_MEM_SIZE);
    return (Span){host ? NULL : root, start, start + (size ? size : 1), start};
}
