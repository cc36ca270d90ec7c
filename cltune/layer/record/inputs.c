/* Describes a launch's arguments, and lists the memories that they lead to. */
#include <stdlib.h>

#include "base/sha256.h"
#include "base/text.h"
#include "driver/drivers.h"
#include "driver/launch.h"
#include "objects/arguments.h"
#include "objects/objects.h"
#include "objects/spans.h"
#include "record/inputs.h"

static size_t image_size(cl_mem image, cl_uint name)
{
    size_t value = 0;
    driver.GetImageInfo(image, name, sizeof value, &value, NULL);
    return value;
}

static size_t place_of(Memories *all, Memory memory)
{
    size_t place = 0;
    while (place < all->count && all->items[place].handle != memory.handle) place++;
    if (place == all->count) all->items[all->count++] = memory;
    return place;
}

static bool is_host_readable(cl_mem memory)
{
    cl_ulong flags;
    return !driver.GetMemObjectInfo(memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL) &&
           !(flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS));
}

static Memory describe_buffer(cl_mem buffer)
{
    Memory memory = {.handle = buffer, .type = OF_BUFFER, .root = parent_memory(buffer)};
    driver.GetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof(size_t), &memory.size, NULL);
    if (memory.root) driver.GetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof(size_t), &memory.offset, NULL);
    else memory.root = buffer;
    memory.is_host_readable = is_host_readable(buffer) && is_host_readable(memory.root);
    return memory;
}

static Memory describe_image(Text *line, cl_mem image, cl_uint type, cl_mem backing)
{
    cl_uint format[2] = {0};
    driver.GetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, format, NULL);
    size_t element = image_size(image, CL_IMAGE_ELEMENT_SIZE), layers = image_size(image, CL_IMAGE_ARRAY_SIZE);
    size_t width = image_size(image, CL_IMAGE_WIDTH), height = image_size(image, CL_IMAGE_HEIGHT);
    size_t depth = image_size(image, CL_IMAGE_DEPTH);
    text_format(line,
                ",\"image\":{\"type\":%u,\"channel_order\":%u,\"channel_type\":%u,\"element_size\":%zu,\"width\":%zu,"
                "\"height\":%zu,\"depth\":%zu,\"layers\":%zu,\"row_pitch\":%zu}",
                type, format[0], format[1], element, width, height, depth, layers,
                backing ? image_size(image, CL_IMAGE_ROW_PITCH) : 0);
    if (backing) return describe_buffer(backing);
    size_t rows = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? layers : height;
    size_t planes = type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? layers : depth;
    Memory memory = {.handle = image, .type = OF_IMAGE, .region = {width, rows ? rows : 1, planes ? planes : 1}, .root = image};
    memory.size = element * width * memory.region[1] * memory.region[2];
    memory.is_host_readable = is_host_readable(image);
    return memory;
}

static void describe_sampler(Text *line, cl_sampler sampler)
{
    const cl_uint names[3] = {CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE};
    cl_uint values[3] = {0};
    for (int i = 0; i < 3; i++) driver.GetSamplerInfo(sampler, names[i], sizeof *values, &values[i], NULL);
    text_format(line, "\"sampler\",\"sampler\":[%u,%u,%u]", values[0], values[1], values[2]);
}

/* This and describe_argument give NULL, or else what the argument is if it cannot be recorded. */
static const char *describe_memory(Text *line, cl_mem handle, Memories *all)
{
    cl_uint type = memory_type(handle);
    cl_mem backing = type == CL_MEM_OBJECT_BUFFER ? NULL : parent_memory(handle);
    if (type == CL_MEM_OBJECT_PIPE) return "a pipe";
    if (backing && memory_type(backing) != CL_MEM_OBJECT_BUFFER) return "an image made from another image";
    text_format(line, "\"memory\"");
    Memory memory = type == CL_MEM_OBJECT_BUFFER ? describe_buffer(handle) : describe_image(line, handle, type, backing);
    text_format(line, ",\"memory\":%zu", place_of(all, memory));
    return NULL;
}

/* Many drivers answer only for a program that was built with -cl-kernel-arg-info. */
static bool is_known_to_take_memory(cl_kernel kernel, cl_uint index)
{
    cl_uint space = 0;
    driver.GetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

static const char *describe_argument(Text *line, cl_kernel kernel, cl_uint index, const Argument *argument, Memories *all)
{
    char *start;
    size_t size;
    switch (argument->type) {
    case VALUE:
        if (argument->handle && is_known_to_take_memory(kernel, index)) return "a memory object of unknown origin";
        text_format(line, "\"value\",\"value\":\"");
        text_hex(line, argument->value.bytes, argument->value.size);
        text_format(line, "\""); /* If it may be a handle, the replay checks the type of the kernel's parameter. */
        return NULL;
    case NULL_POINTER: text_format(line, "\"null\""); return NULL;
    case LOCAL: text_format(line, "\"local\",\"size\":%zu", argument->size); return NULL;
    case SAMPLER: describe_sampler(line, argument->handle); return NULL;
    case MEMORY: return describe_memory(line, argument->handle, all);
    case SVM:
    case USM:
        if (!find_svm(argument->handle, &start, &size))
            return argument->type == SVM ? "SVM of unknown size" : "a pointer to unified shared memory";
        size_t place = place_of(all, (Memory){.handle = start, .type = OF_SVM, .size = size, .root = start});
        text_format(line, "\"memory\",\"memory\":%zu,\"offset\":%td", place, (char *)argument->handle - start);
        return NULL;
    case DEVICE_ADDRESS: return "a device address";
    case RELEASED: return "an object that was released";
    default: return "not set by any call that cltune follows";
    }
}

Inputs describe_inputs(const Launch *launch)
{
    Arguments arguments;
    Inputs inputs = {.memories.items = copy_arguments(launch->kernel, &arguments) ? calloc(arguments.count + 1, sizeof(Memory)) : NULL};
    Text *fields = &inputs.fields;
    if (!inputs.memories.items) inputs.reason.code = UNREADABLE;
    if (arguments.pointer_lists) inputs.reason = (Reason){.code = "foreign_pointer", .detail = "stored in SVM"};
    text_format(fields, ",\"offset\":[");
    if (launch->offset) text_sizes(fields, launch->offset, launch->dimensions, ",");
    text_format(fields, "],\"arguments\":[");
    for (cl_uint i = 0; !inputs.reason.code && i < arguments.count; i++) {
        text_format(fields, "%s{\"kind\":", i ? "," : "");
        const char *unknown = describe_argument(fields, launch->kernel, i, &arguments.items[i], &inputs.memories);
        if (unknown) inputs.reason = (Reason){UNKNOWN_ARGUMENT, unknown, i};
        text_format(fields, "}");
    }
    text_format(fields, "]");
    if (fields->failed) inputs.reason = (Reason){.code = UNWRITABLE};
    if (inputs.reason.code) inputs.memories.count = 0;
    free_arguments(&arguments);
    return inputs;
}

size_t first_of_root(const Memories *all, const Memory *memory)
{
    size_t place = 0;
    while (all->items[place].root != memory->root) place++;
    return place;
}

/* Where a sub-buffer lies in its parent matters only next to another part of that parent. */
Digest signature_of(const Inputs *inputs)
{
    const Memories *all = &inputs->memories;
    Text text = {0};
    text_add(&text, inputs->fields.bytes, inputs->fields.size);
    for (const Memory *memory = all->items; memory < all->items + all->count; memory++) {
        size_t first = first_of_root(all, memory);
        text_format(&text, " %d %zu %zu %zu", memory->type, memory->size, first, memory->offset - all->items[first].offset);
    }
    Digest signature = sha256(text_string(&text), text.size);
    text_free(&text);
    return signature;
}

void free_inputs(Inputs *inputs)
{
    text_free(&inputs->fields);
    free(inputs->memories.items);
}
