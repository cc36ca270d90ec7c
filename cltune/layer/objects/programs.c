/* Follows program objects from their making to their release, and gives their kernels an identity. */
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "ids/code_key.h"
#include "ids/digest.h"
#include "objects/contexts.h"
#include "objects/programs.h"
#include "spool/spool.h"

static Map programs, identities;

void clear_program(Program *program)
{
    text_free(&program->bytes);
    text_free(&program->compile_options);
    for (cl_uint i = 0; i < program->build_count; i++) text_free(&program->builds[i].options);
    free(program->builds);
    *program = (Program){0};
}

static void free_program(Program *program)
{
    if (program) clear_program(program);
    free(program);
}

/* With no list, the program is for every device of its context. */
void list_devices(Program *program, cl_context context, cl_uint count, const cl_device_id *devices)
{
    cl_device_id *all = NULL;
    size_t size = 0;
    if (!devices && !driver.GetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size) && (all = malloc(size)) &&
        !driver.GetContextInfo(context, CL_CONTEXT_DEVICES, size, all, NULL))
        devices = all, count = (cl_uint)(size / sizeof *all);
    program->builds = devices ? calloc(count, sizeof(DeviceBuild)) : NULL;
    program->build_count = program->builds ? count : 0;
    for (cl_uint i = 0; i < program->build_count; i++)
        program->builds[i] = (DeviceBuild){.device = devices[i], .root_device = root_of(devices[i])};
    free(all);
}

/* This takes over what `fresh` holds. A handle that is seen again was freed and reused, so what was known of it goes. */
void add_program(cl_program handle, Program *fresh)
{
    Program *program = malloc(sizeof *fresh);
    if (program) *program = *fresh, program->references = 1, *fresh = (Program){0};
    clear_program(fresh);
    free_program(map_remove(&programs, BY_VALUE(handle)));
    if (program && !map_put(&programs, BY_VALUE(handle), program)) free_program(program);
}

Program *program_at(cl_program handle) { return map_get(&programs, BY_VALUE(handle)); }

/* The caller of an OpenCL function holds a reference, so the entry outlives that call. */
Program *find_program(cl_program handle)
{
    lock();
    Program *program = program_at(handle);
    unlock();
    return program;
}

static cl_program created(cl_context context, cl_program handle, Program *program)
{
    program->context = hold_context(context);
    lock();
    add_program(handle, program);
    unlock();
    return handle;
}

static cl_program create_with_source(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *status)
{
    cl_program handle = driver.CreateProgramWithSource(context, count, strings, lengths, status);
    if (!handle) return NULL;
    Program program = {.origin = SOURCE};
    list_devices(&program, context, 0, NULL);
    for (cl_uint i = 0; i < count; i++)
        text_add(&program.bytes, strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]));
    return created(context, handle, &program);
}

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                                     const unsigned char **binaries, cl_int *statuses, cl_int *status)
{
    cl_program handle = driver.CreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
    if (!handle) return NULL;
    Program program = {.origin = BINARY, .key = binary_key(binaries[0], sizes[0])};
    list_devices(&program, context, count, devices);
    for (cl_uint i = 0; i < program.build_count; i++) {
        program.builds[i].binary_key = i ? binary_key(binaries[i], sizes[i]) : program.key;
        program.builds[i].code_key = code_key(binaries[i], sizes[i]);
        program.builds[i].binary_size = sizes[i];
    }
    if (has_spool()) text_add(&program.bytes, binaries[0], sizes[0]);
    return created(context, handle, &program);
}

static cl_program create_with_il(cl_context context, const void *il, size_t size, cl_int *status)
{
    cl_program handle = driver.CreateProgramWithIL(context, il, size, status);
    if (!handle) return NULL;
    Program program = {.origin = OPAQUE, .key = sha256(il, size)};
    list_devices(&program, context, 0, NULL);
    return created(context, handle, &program);
}

static cl_int retain(cl_program handle)
{
    lock();
    Program *program = program_at(handle);
    if (program) program->references++;
    unlock();
    return driver.RetainProgram(handle);
}

/* Gives the entry if that was its last reference. The caller discards it once the driver has had its own release. */
Program *drop_program(cl_program handle)
{
    lock();
    Program *program = program_at(handle);
    program = program && !--program->references ? map_remove(&programs, BY_VALUE(handle)) : NULL;
    unlock();
    return program;
}

void discard_program(Program *program)
{
    if (program) drop_context(program->context);
    free_program(program);
}

/* The entry goes first, because another thread may be given the handle as soon as the driver frees it. */
static cl_int release(cl_program handle)
{
    Program *gone = drop_program(handle);
    cl_int status = driver.ReleaseProgram(handle);
    discard_program(gone);
    return status;
}

static KernelIdentity *identity_for(const Build *build, const char *kernel)
{
    if (!*build->digest.hex) return NULL;
    Text key = {0};
    text_format(&key, "%s%d%s", build->digest.hex, build->allows_non_uniform, kernel);
    KernelIdentity *identity = key.failed ? NULL : map_get(&identities, key.bytes, key.size);
    if (!key.failed && !identity && (identity = calloc(1, sizeof(KernelIdentity) + key.size))) {
        identity->build = *build;
        strcpy(identity->name, kernel);
        if (!map_put(&identities, key.bytes, key.size, identity)) free(identity), identity = NULL;
    }
    text_free(&key);
    return identity;
}

/* Gives a new kernel's identity on each of its program's devices, in a list that ends with a NULL device.
 * Unless it gives NULL, the caller frees the list and calls drop_program when the kernel goes. */
DeviceIdentity *hold_program(cl_program handle, const char *kernel, Context **context)
{
    lock();
    Program *program = program_at(handle);
    DeviceIdentity *list = program ? calloc(program->build_count + 1, sizeof *list) : NULL;
    for (cl_uint i = 0; list && i < program->build_count; i++)
        list[i] = (DeviceIdentity){program->builds[i].device, identity_for(&program->builds[i].build, kernel)};
    if (list) program->references++, *context = program->context;
    unlock();
    return list;
}

void hook_programs(Calls *hooks)
{
    hooks->CreateProgramWithSource = create_with_source;
    hooks->CreateProgramWithBinary = create_with_binary;
    hooks->CreateProgramWithIL = create_with_il;
    hooks->RetainProgram = retain;
    hooks->ReleaseProgram = release;
}
