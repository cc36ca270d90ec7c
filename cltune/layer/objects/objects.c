/* Keeps the set of live memory objects, samplers and SVM allocations. */
#include <stdlib.h>

#include "base/lock.h"
#include "base/map.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/objects.h"
#include "objects/reuse.h"
#include "objects/spans.h"

typedef struct { ArgumentType type; size_t references; uint64_t serial; Use use; Span span; } Object;
typedef struct Allocation { struct Allocation *next; char *start; size_t size; Use use; } Allocation;

static Map objects;
static Allocation *allocations;
static uint64_t last_serial;

ArgumentType type_of_handle(void *handle, uint64_t *serial)
{
    const Object *object = map_get(&objects, BY_VALUE(handle));
    *serial = object ? object->serial : 0;
    return object ? object->type : VALUE;
}

/* A new entry has no references, and says of its handle what no entry would. The caller holds the lock. */
static Object *entry_for(void *handle)
{
    Object *object = map_get(&objects, BY_VALUE(handle));
    if (object || !handle || !(object = malloc(sizeof(Object)))) return object;
    *object = (Object){.type = VALUE};
    if (map_put(&objects, BY_VALUE(handle), object)) return object;
    free(object);
    return NULL;
}

static Span span_of(ArgumentType type, void *handle) { return type == MEMORY && handle ? span_of_memory(handle) : (Span){0}; }

static bool is_held(void *handle)
{
    lock();
    const Object *object = map_get(&objects, BY_VALUE(handle));
    bool result = object && object->references;
    unlock();
    return result;
}

/* A part of other memory lies where that does. Intel's runtime answers wrongly for a part of a buffer over SVM. */
static void *made_within(ArgumentType type, void *handle, cl_mem whole, size_t origin)
{
    Span span = span_of(type, handle);
    lock();
    const Object *parent = handle ? map_get(&objects, BY_VALUE(whole)) : NULL;
    uint64_t start = parent ? parent->span.start + origin : 0;
    if (parent && parent->span.end) span = (Span){parent->span.space, start, start + (span.end - span.start), start};
    Object *object = entry_for(handle);
    if (object) forget_use(&object->use), *object = (Object){type, 1, ++last_serial, {.size = span.end - span.start}, span};
    unlock();
    return handle;
}

static void *made(ArgumentType type, void *handle) { return made_within(type, handle, NULL, 0); }

/* A handle that was not seen made (it came from an extension, or a query) is learnt of when it is retained. */
static void *retained(ArgumentType type, void *handle)
{
    Span span = is_held(handle) ? (Span){0} : span_of(type, handle);
    lock();
    Object *object = entry_for(handle);
    if (object && !object->references++) object->type = type, object->use.size = span.end - span.start, object->span = span;
    unlock();
    return handle;
}

/* Any release of a handle that is not known may be its last, so it gets a serial that no argument has. */
static void *released(void *handle)
{
    lock();
    Object *object = entry_for(handle);
    if (object && !object->references) object->serial = ++last_serial;
    else if (object && !--object->references) forget_use(&object->use), free(map_remove(&objects, BY_VALUE(handle)));
    unlock();
    return handle;
}

static cl_int retain_memory(cl_mem memory) { return driver.RetainMemObject(retained(MEMORY, memory)); }
static cl_int release_memory(cl_mem memory) { return driver.ReleaseMemObject(released(memory)); }
static cl_int retain_sampler(cl_sampler sampler) { return driver.RetainSampler(retained(SAMPLER, sampler)); }
static cl_int release_sampler(cl_sampler sampler) { return driver.ReleaseSampler(released(sampler)); }

static cl_mem buffer(cl_context context, cl_ulong flags, size_t size, void *host, cl_int *status)
{
    return made(MEMORY, driver.CreateBuffer(context, flags, size, host, status));
}

static cl_mem buffer_with(cl_context context, const cl_ulong *properties, cl_ulong flags, size_t size, void *host,
                          cl_int *status)
{
    return made(MEMORY, driver.CreateBufferWithProperties(context, properties, flags, size, host, status));
}

static cl_mem sub_buffer(cl_mem parent, cl_ulong flags, cl_uint type, const void *region, cl_int *status)
{
    cl_mem part = driver.CreateSubBuffer(parent, flags, type, region, status);
    return made_within(MEMORY, part, parent, part ? ((const cl_buffer_region *)region)->origin : 0);
}

static cl_mem image(cl_context context, cl_ulong flags, const cl_image_format *format, const cl_image_desc *shape,
                    void *host, cl_int *status)
{
    return made(MEMORY, driver.CreateImage(context, flags, format, shape, host, status));
}

static cl_mem image_with(cl_context context, const cl_ulong *properties, cl_ulong flags, const cl_image_format *format,
                         const cl_image_desc *shape, void *host, cl_int *status)
{
    return made(MEMORY, driver.CreateImageWithProperties(context, properties, flags, format, shape, host, status));
}

static cl_mem image_2d(cl_context context, cl_ulong flags, const cl_image_format *format, size_t width, size_t height,
                       size_t pitch, void *host, cl_int *status)
{
    return made(MEMORY, driver.CreateImage2D(context, flags, format, width, height, pitch, host, status));
}

static cl_mem image_3d(cl_context context, cl_ulong flags, const cl_image_format *format, size_t width, size_t height,
                       size_t depth, size_t row, size_t slice, void *host, cl_int *status)
{
    return made(MEMORY, driver.CreateImage3D(context, flags, format, width, height, depth, row, slice, host, status));
}

static cl_mem make_pipe(cl_context context, cl_ulong flags, cl_uint size, cl_uint count, const intptr_t *properties,
                        cl_int *status)
{
    return made(MEMORY, driver.CreatePipe(context, flags, size, count, properties, status));
}

static cl_sampler sampler(cl_context context, cl_uint normalized, cl_uint addressing, cl_uint filter, cl_int *status)
{
    return made(SAMPLER, driver.CreateSampler(context, normalized, addressing, filter, status));
}

static cl_sampler sampler_with(cl_context context, const cl_ulong *properties, cl_int *status)
{
    return made(SAMPLER, driver.CreateSamplerWithProperties(context, properties, status));
}

static void *svm_alloc(cl_context context, cl_ulong flags, size_t size, cl_uint alignment)
{
    void *start = driver.SVMAlloc(context, flags, size, alignment);
    Allocation *allocation = start ? malloc(sizeof(Allocation)) : NULL;
    lock();
    if (allocation) *allocation = (Allocation){allocations, start, size, {.size = size}}, allocations = allocation;
    unlock();
    return start;
}

static void forget_svm(const void *start)
{
    lock();
    Allocation **link = &allocations;
    while (*link && (*link)->start != start) link = &(*link)->next;
    Allocation *gone = *link;
    if (gone) *link = gone->next, forget_use(&gone->use);
    unlock();
    free(gone);
}

static void svm_free(cl_context context, void *start)
{
    forget_svm(start);
    driver.SVMFree(context, start);
}

static cl_int enqueue_svm_free(cl_command_queue queue, cl_uint count, void **starts, SvmFreeCallback callback, void *data,
                               cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    for (cl_uint i = 0; starts && i < count; i++) forget_svm(starts[i]);
    return driver.EnqueueSVMFree(queue, count, starts, callback, data, wait_count, waits, event);
}

/* What is found moves to the front, since every launch looks its arguments up. The caller holds the lock. */
static Allocation *allocation_at(const void *pointer)
{
    Allocation **link = &allocations;
    while (*link && (uintptr_t)pointer - (uintptr_t)(*link)->start >= (*link)->size) link = &(*link)->next;
    Allocation *found = *link;
    if (found) *link = found->next, found->next = allocations, allocations = found;
    return found;
}

/* OpenCL does not say which values are handles, so one that equals a live handle is taken for it. */
void locate_argument(Argument *argument)
{
    const Object *object = argument->type == VALUE && argument->handle ? map_get(&objects, BY_VALUE(argument->handle)) : NULL;
    const Allocation *allocation = argument->type == SVM || argument->type == USM ? allocation_at(argument->handle) : NULL;
    uint64_t start = allocation ? (uintptr_t)allocation->start : 0;
    argument->span = allocation ? (Span){NULL, start, start + allocation->size, (uintptr_t)argument->handle} : (Span){0};
    if (object) argument->type = object->type, argument->serial = object->serial, argument->span = object->span;
}

Use *use_of(const Argument *argument)
{
    Allocation *allocation = argument->type == SVM || argument->type == USM ? allocation_at(argument->handle) : NULL;
    Object *object = argument->type == MEMORY ? map_get(&objects, BY_VALUE(argument->handle)) : NULL;
    return allocation ? &allocation->use : object && object->type == MEMORY ? &object->use : NULL;
}

bool find_svm(const void *pointer, char **start, size_t *size)
{
    lock();
    const Allocation *allocation = allocation_at(pointer);
    if (allocation) *start = allocation->start, *size = allocation->size;
    unlock();
    return allocation;
}

void hook_objects(Calls *hooks)
{
    hooks->CreateBuffer = buffer;
    hooks->CreateBufferWithProperties = buffer_with;
    hooks->CreateSubBuffer = sub_buffer;
    hooks->CreateImage = image;
    hooks->CreateImageWithProperties = image_with;
    hooks->CreateImage2D = image_2d;
    hooks->CreateImage3D = image_3d;
    hooks->CreatePipe = make_pipe;
    hooks->RetainMemObject = retain_memory;
    hooks->ReleaseMemObject = release_memory;
    hooks->CreateSampler = sampler;
    hooks->CreateSamplerWithProperties = sampler_with;
    hooks->RetainSampler = retain_sampler;
    hooks->ReleaseSampler = release_sampler;
    hooks->SVMAlloc = svm_alloc;
    hooks->SVMFree = svm_free;
    hooks->EnqueueSVMFree = enqueue_svm_free;
}
