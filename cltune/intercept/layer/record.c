/* Writes a launch's arguments and input bytes to the spool, through a queue of the layer's own. */
#include <stdlib.h>

#include "layer.h"

typedef struct {
    void *handle; /* This is a memory object, or the start of an SVM allocation. */
    enum { OF_BUFFER, OF_IMAGE, OF_SVM } type;
    size_t size, offset, region[3];
    void *root; /* Memories with one root are parts of the same buffer. */
    uint64_t file;
} Memory;

typedef struct { Memory *items; size_t count; } Memories;

static const char UNREADABLE[] = "unreadable", UNWRITABLE[] = "unwritable", UNKNOWN_ARGUMENT[] = "unknown_argument";

static size_t image_size(cl_mem image, cl_uint name)
{
    size_t value = 0;
    driver.GetImageInfo(image, name, sizeof value, &value, NULL);
    return value;
}

static cl_uint type_of(cl_mem memory)
{
    cl_uint type = 0;
    driver.GetMemObjectInfo(memory, OCL_MEM_TYPE, sizeof type, &type, NULL);
    return type;
}

static cl_mem parent_of(cl_mem memory)
{
    cl_mem parent = NULL;
    driver.GetMemObjectInfo(memory, OCL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL);
    if (!parent && type_of(memory) == OCL_MEM_OBJECT_IMAGE1D_BUFFER)
        driver.GetImageInfo(memory, OCL_IMAGE_BUFFER, sizeof parent, &parent, NULL);
    return parent;
}

static size_t place_of(Memories *all, Memory memory)
{
    size_t place = 0;
    while (place < all->count && all->items[place].handle != memory.handle) place++;
    if (place == all->count) all->items[all->count++] = memory;
    return place;
}

static Memory describe_buffer(cl_mem buffer)
{
    Memory memory = {.handle = buffer, .type = OF_BUFFER, .root = parent_of(buffer)};
    driver.GetMemObjectInfo(buffer, OCL_MEM_SIZE, sizeof(size_t), &memory.size, NULL);
    if (memory.root) driver.GetMemObjectInfo(buffer, OCL_MEM_OFFSET, sizeof(size_t), &memory.offset, NULL);
    else memory.root = buffer;
    return memory;
}

static Memory describe_image(Text *line, cl_mem image, cl_uint type, cl_mem backing)
{
    cl_uint format[2] = {0};
    driver.GetImageInfo(image, OCL_IMAGE_FORMAT, sizeof format, format, NULL);
    size_t element = image_size(image, OCL_IMAGE_ELEMENT_SIZE), layers = image_size(image, OCL_IMAGE_ARRAY_SIZE);
    size_t width = image_size(image, OCL_IMAGE_WIDTH), height = image_size(image, OCL_IMAGE_HEIGHT);
    size_t depth = image_size(image, OCL_IMAGE_DEPTH);
    text_format(line,
                ",\"image\":{\"type\":%u,\"channel_order\":%u,\"channel_type\":%u,\"element_size\":%zu,\"width\":%zu,"
                "\"height\":%zu,\"depth\":%zu,\"layers\":%zu,\"row_pitch\":%zu}",
                type, format[0], format[1], element, width, height, depth, layers,
                backing ? image_size(image, OCL_IMAGE_ROW_PITCH) : 0);
    if (backing) return describe_buffer(backing);
    size_t rows = type == OCL_MEM_OBJECT_IMAGE1D_ARRAY ? layers : height;
    size_t planes = type == OCL_MEM_OBJECT_IMAGE2D_ARRAY ? layers : depth;
    Memory memory = {.handle = image, .type = OF_IMAGE, .region = {width, rows ? rows : 1, planes ? planes : 1}, .root = image};
    memory.size = element * width * memory.region[1] * memory.region[2];
    return memory;
}

static void describe_sampler(Text *line, cl_sampler sampler)
{
    const cl_uint names[3] = {OCL_SAMPLER_NORMALIZED_COORDS, OCL_SAMPLER_ADDRESSING_MODE, OCL_SAMPLER_FILTER_MODE};
    cl_uint values[3] = {0};
    for (int i = 0; i < 3; i++) driver.GetSamplerInfo(sampler, names[i], sizeof *values, &values[i], NULL);
    text_format(line, "\"sampler\",\"sampler\":[%u,%u,%u]", values[0], values[1], values[2]);
}

/* This and describe_argument give NULL, or else what the argument is if it cannot be recorded. */
static const char *describe_memory(Text *line, cl_mem handle, Memories *all)
{
    cl_uint type = type_of(handle);
    cl_mem backing = type == OCL_MEM_OBJECT_BUFFER ? NULL : parent_of(handle);
    if (type == OCL_MEM_OBJECT_PIPE) return "a pipe";
    if (backing && type_of(backing) != OCL_MEM_OBJECT_BUFFER) return "an image made from another image";
    text_format(line, "\"memory\"");
    Memory memory = type == OCL_MEM_OBJECT_BUFFER ? describe_buffer(handle) : describe_image(line, handle, type, backing);
    text_format(line, ",\"memory\":%zu", place_of(all, memory));
    return NULL;
}

/* Many drivers answer only for a program that was built with -cl-kernel-arg-info. */
static bool is_known_to_take_memory(cl_kernel kernel, cl_uint index)
{
    cl_uint space = 0;
    driver.GetKernelArgInfo(kernel, index, OCL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    return space == OCL_KERNEL_ARG_ADDRESS_GLOBAL || space == OCL_KERNEL_ARG_ADDRESS_CONSTANT;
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

/* The bytes go by way of a fresh buffer, since the host may be forbidden to read the program's. */
static bool read_memory(cl_context context, cl_command_queue queue, const Memory *memory, void *bytes)
{
    if (memory->type == OF_SVM) return !driver.EnqueueSVMMemcpy(queue, true, bytes, memory->handle, memory->size, 0, NULL, NULL);
    cl_int status;
    cl_mem copy = driver.CreateBuffer(context, OCL_MEM_READ_WRITE, memory->size, NULL, &status);
    if (!copy) return false;
    const size_t origin[3] = {0};
    status = memory->type == OF_IMAGE
                 ? driver.EnqueueCopyImageToBuffer(queue, memory->handle, copy, origin, memory->region, 0, 0, NULL, NULL)
                 : driver.EnqueueCopyBuffer(queue, memory->handle, copy, 0, 0, memory->size, 0, NULL, NULL);
    if (!status) status = driver.EnqueueReadBuffer(queue, copy, true, 0, memory->size, bytes, 0, NULL, NULL);
    driver.ReleaseMemObject(copy);
    return !status;
}

/* Gives NULL, or else the code of the reason why not all were written. `written` counts the files either way. */
static const char *spool_memories(Text *line, const Launch *launch, cl_device_id device, Memories *all, size_t *written)
{
    static const char *const TYPE_NAMES[] = {"buffer", "image", "svm"};
    cl_context context;
    if (driver.GetCommandQueueInfo(launch->queue, OCL_QUEUE_CONTEXT, sizeof context, &context, NULL)) return UNREADABLE;
    cl_command_queue queue = driver.CreateCommandQueue(context, device, 0, NULL);
    const char *problem = queue ? NULL : UNREADABLE;
    for (size_t i = 0; !problem && i < all->count; i++) {
        Memory *memory = &all->items[i];
        size_t root = 0;
        while (all->items[root].root != memory->root) root++;
        void *bytes = malloc(memory->size);
        if (!bytes || !read_memory(context, queue, memory, bytes)) problem = UNREADABLE;
        else if (!spool_file(bytes, memory->size, INPUT_FILE, &memory->file)) problem = UNWRITABLE;
        else ++*written;
        free(bytes);
        text_format(line, "%s{\"kind\":\"%s\",\"size\":%zu,\"root\":%zu,\"offset\":%zu,\"file\":%" PRIu64 "}", i ? "," : "",
                    TYPE_NAMES[memory->type], memory->size, root, memory->offset, memory->file);
    }
    if (queue) driver.ReleaseCommandQueue(queue);
    return problem;
}

/* Writes the memories and then the line, or else leaves nothing behind and gives the code of the reason. */
static const char *spool_inputs(Text *line, const Launch *launch, cl_device_id device, Memories *all)
{
    uint64_t total = 0;
    bool fits = true;
    for (size_t i = 0; i < all->count; i++) total += all->items[i].size, fits &= is_within_file_limit(all->items[i].size);
    if (!reserve_bytes(total)) return "over_cap";
    size_t written = 0;
    text_format(line, ",\"memories\":[");
    const char *problem = fits && has_disk_room(total, INPUT_FILE) ? spool_memories(line, launch, device, all, &written) : UNWRITABLE;
    text_format(line, "]");
    if (!problem && spool_line(line)) return NULL;
    while (written) remove_spooled_file(all->items[--written].file);
    unreserve_bytes(total);
    return problem ? problem : UNWRITABLE;
}

void spool_no_inputs(uint64_t slot, Reason reason)
{
    Text line = {0};
    text_format(&line, "{\"type\":\"no_inputs\",\"slot\":%" PRIu64 ",\"reason\":\"%s\"", slot, reason.code);
    if (reason.code == UNKNOWN_ARGUMENT) text_format(&line, ",\"details\":[\"%u\",\"%s\"]", reason.argument, reason.detail);
    else if (reason.detail) text_format(&line, ",\"details\":[\"%s\"]", reason.detail);
    spool_line(&line);
}

void record_inputs(const Launch *launch, cl_device_id device, uint64_t slot)
{
    Arguments arguments;
    Text line = {0};
    Memories all = {copy_arguments(launch->kernel, &arguments) ? calloc(arguments.count + 1, sizeof(Memory)) : NULL, 0};
    Reason reason = {.code = all.items ? NULL : UNREADABLE};
    if (arguments.pointer_lists) reason = (Reason){.code = "foreign_pointer", .detail = "stored in SVM"};
    text_format(&line, "{\"type\":\"inputs\",\"slot\":%" PRIu64 ",\"offset\":[", slot);
    if (launch->offset) text_sizes(&line, launch->offset, launch->dimensions, ",");
    text_format(&line, "],\"arguments\":[");
    for (cl_uint i = 0; !reason.code && i < arguments.count; i++) {
        text_format(&line, "%s{\"kind\":", i ? "," : "");
        const char *unknown = describe_argument(&line, launch->kernel, i, &arguments.items[i], &all);
        if (unknown) reason = (Reason){UNKNOWN_ARGUMENT, unknown, i};
        text_format(&line, "}");
    }
    text_format(&line, "]");
    if (!reason.code) reason.code = spool_inputs(&line, launch, device, &all);
    if (reason.code) spool_no_inputs(slot, reason);
    text_free(&line);
    free(all.items);
    free_arguments(&arguments);
}
