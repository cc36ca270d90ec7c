/* Follows programs from their making to their digest. */
#include <stdlib.h>
#include <string.h>

#include "layer.h"

typedef enum { SOURCE, BINARY, OPAQUE } Origin;
typedef struct {
    size_t references; /* the program's own, and one for each of its kernels */
    Origin origin;
    Text bytes;        /* the source; the binary only while recording */
    Digest key;
    Build build;
} Program;

static Map programs, identities;

static void free_program(Program *program)
{
    if (program) text_free(&program->bytes);
    free(program);
}

/* A handle that is seen again was freed and reused, so what was known of it goes. */
static void add_program(cl_program handle, Program fresh)
{
    Program *program = handle ? malloc(sizeof fresh) : NULL;
    if (program) *program = fresh, program->references = 1;
    else text_free(&fresh.bytes);
    lock();
    free_program(map_remove(&programs, BY_VALUE(handle)));
    if (program && !map_put(&programs, BY_VALUE(handle), program)) free_program(program);
    unlock();
}

/* The caller of an OpenCL function holds a reference, so the entry outlives that call. */
static Program *find(cl_program handle)
{
    lock();
    Program *program = map_get(&programs, BY_VALUE(handle));
    unlock();
    return program;
}

static cl_program create_with_source(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *status)
{
    cl_program handle = driver.CreateProgramWithSource(context, count, strings, lengths, status);
    Program program = {.origin = SOURCE};
    for (cl_uint i = 0; handle && i < count; i++)
        text_add(&program.bytes, strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]));
    add_program(handle, program);
    return handle;
}

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
                                     const unsigned char **binaries, cl_int *statuses, cl_int *status)
{
    cl_program handle = driver.CreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
    Program program = {.origin = BINARY};
    if (handle) program.key = binary_key(binaries[0], sizes[0]);
    if (handle && has_spool()) text_add(&program.bytes, binaries[0], sizes[0]);
    add_program(handle, program);
    return handle;
}

static cl_program create_with_il(cl_context context, const void *il, size_t size, cl_int *status)
{
    cl_program handle = driver.CreateProgramWithIL(context, il, size, status);
    if (handle) add_program(handle, (Program){.origin = OPAQUE, .key = sha256(il, size)});
    return handle;
}

static void spool_header(void *headers, const char *path, const char *real_path, const Text *text)
{
    text_format(headers, "%s{\"type\":\"header\"", ((Text *)headers)->size ? "," : "");
    add_hex_field(headers, "path", path);
    add_hex_field(headers, "real_path", real_path);
    ((Text *)headers)->failed |= !add_spooled_file(headers, "file", text->bytes, text->size);
    text_add(headers, "}", 1);
}

static bool is_first_sight(const Digest *digest)
{
    static Map seen;
    lock();
    bool is_first = !map_get(&seen, BY_VALUE(*digest)) && map_put(&seen, BY_VALUE(*digest), &seen);
    unlock();
    return is_first;
}

static void spool_program(const Program *program, const char *options)
{
    Text line = {0}, headers = {0};
    text_format(&line, "{\"type\":\"program\",\"digest\":\"%s\"", program->build.digest.hex);
    add_hex_field(&line, "options", options);
    if (program->origin == SOURCE) source_digest(&program->bytes, options, spool_header, &headers);
    if (program->origin != OPAQUE && !program->bytes.failed)
        add_spooled_file(&line, program->origin == SOURCE ? "source" : "binary", program->bytes.bytes, program->bytes.size);
    text_format(&line, ",\"headers\":[%s]", text_string(&headers));
    line.failed |= headers.failed;
    text_free(&headers);
    spool_line(&line);
}

/* Before the driver's build, whose callback may already make kernels. */
static void identify(Program *program, const char *options)
{
    options = options ? options : "";
    if (program->origin == SOURCE) program->build.digest = source_digest(&program->bytes, options, NULL, NULL);
    program->build.is_from_source = program->origin == SOURCE || source_of_binary(&program->key, &program->build.digest);
    if (!program->build.is_from_source) program->build.digest = binary_digest(&program->key, options);
    program->build.is_from_pyopencl = strstr(options, "pyopencl/cl");
    program->build.allows_non_uniform = options_allow_non_uniform_groups(options);
    /* Even when only applying, the launcher may be able to find an unknown binary's source for next time. */
    bool is_of_use = is_recording || (has_spool() && !program->build.is_from_source);
    if (is_of_use && is_first_sight(&program->build.digest)) spool_program(program, options);
}

static cl_int build(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                    ProgramCallback callback, void *data)
{
    Program *program = find(handle);
    if (program) identify(program, options);
    return driver.BuildProgram(handle, count, devices, options, callback, data);
}

/* Hashes a seed with what is known of some programs: headers, or the parts of a link. */
static Digest key_with(const char *seed, cl_uint count, const cl_program *handles)
{
    Text all = {0};
    text_format(&all, "%s", seed);
    for (cl_uint i = 0; handles && i < count; i++) {
        const Program *part = find(handles[i]);
        if (part) text_format(&all, "%s%s", part->key.hex, part->origin == SOURCE ? text_string(&part->bytes) : "");
    }
    Digest key = sha256(all.bytes, all.size);
    text_free(&all);
    return key;
}

static cl_int compile(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                      cl_uint header_count, const cl_program *headers, const char **names, ProgramCallback callback,
                      void *data)
{
    Program *program = find(handle);
    if (program && program->origin == SOURCE) {
        Digest own = source_digest(&program->bytes, options ? options : "", NULL, NULL);
        program->key = key_with(own.hex, header_count, headers);
    }
    return driver.CompileProgram(handle, count, devices, options, header_count, headers, names, callback, data);
}

static cl_program link_parts(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                             cl_uint part_count, const cl_program *parts, ProgramCallback callback, void *data,
                             cl_int *status)
{
    Program program = {.origin = OPAQUE, .key = key_with("", part_count, parts)};
    cl_program handle = driver.LinkProgram(context, count, devices, options, part_count, parts, callback, data, status);
    identify(&program, options);
    add_program(handle, program);
    return handle;
}

static cl_int retain(cl_program handle)
{
    lock();
    Program *program = map_get(&programs, BY_VALUE(handle));
    if (program) program->references++;
    unlock();
    return driver.RetainProgram(handle);
}

void drop_program(cl_program handle)
{
    lock();
    Program *program = map_get(&programs, BY_VALUE(handle));
    if (program && !--program->references) free_program(map_remove(&programs, BY_VALUE(handle)));
    unlock();
}

/* The entry goes first: once the driver frees a handle, another thread may be given it. */
static cl_int release(cl_program handle)
{
    drop_program(handle);
    return driver.ReleaseProgram(handle);
}

KernelIdentity *hold_program(cl_program handle, const char *kernel)
{
    Text key = {0};
    KernelIdentity *identity = NULL;
    lock();
    Program *program = map_get(&programs, BY_VALUE(handle));
    if (program && *program->build.digest.hex) text_format(&key, "%s%s", program->build.digest.hex, kernel);
    if (key.size && !(identity = map_get(&identities, key.bytes, key.size)) && (identity = calloc(1, sizeof(KernelIdentity) + key.size))) {
        identity->build = program->build;
        strcpy(identity->name, kernel);
        if (!map_put(&identities, key.bytes, key.size, identity)) free(identity), identity = NULL;
    }
    if (identity) program->references++;
    unlock();
    text_free(&key);
    return identity;
}

static size_t *binary_sizes(cl_program handle, cl_uint *count)
{
    if (driver.GetProgramInfo(handle, OCL_PROGRAM_NUM_DEVICES, sizeof *count, count, NULL)) return NULL;
    size_t *sizes = calloc(*count, sizeof *sizes);
    if (sizes && !driver.GetProgramInfo(handle, OCL_PROGRAM_BINARY_SIZES, *count * sizeof *sizes, sizes, NULL)) return sizes;
    free(sizes);
    return NULL;
}

/* A program that asks for its binaries is about to cache them. */
static cl_int get_info(cl_program handle, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = driver.GetProgramInfo(handle, name, room, value, size_out);
    const Program *program = !status && name == OCL_PROGRAM_BINARIES && value ? find(handle) : NULL;
    cl_uint count = 0;
    size_t *sizes = program && program->build.is_from_source && *program->build.digest.hex ? binary_sizes(handle, &count) : NULL;
    unsigned char **binaries = value;
    for (cl_uint i = 0; sizes && i < count && i < room / sizeof *binaries; i++)
        if (binaries[i] && sizes[i]) {
            Digest key = binary_key(binaries[i], sizes[i]);
            link_binary(&key, &program->build.digest);
        }
    free(sizes);
    return status;
}

/* With source, this links a binary that the program cached before cltune knew it. Without, it is all there is to replay.
 * pyopencl makes each of its binaries unique, so a fresh one would match nothing. */
void note_binary(cl_kernel kernel, KernelIdentity *identity)
{
    cl_program handle;
    if (atomic_exchange(&identity->is_binary_noted, true) || (identity->build.is_from_source && identity->build.is_from_pyopencl)) return;
    if (driver.GetKernelInfo(kernel, OCL_KERNEL_PROGRAM, sizeof handle, &handle, NULL)) return;
    const Program *program = find(handle);
    cl_uint count = 0;
    size_t *sizes = program && program->origin != BINARY ? binary_sizes(handle, &count) : NULL;
    unsigned char **binaries = sizes ? calloc(count, sizeof *binaries) : NULL;
    bool has_room = binaries;
    for (cl_uint i = 0; has_room && i < count; i++) has_room = (binaries[i] = malloc(sizes[i] + 1));
    if (has_room && !get_info(handle, OCL_PROGRAM_BINARIES, count * sizeof *binaries, binaries, NULL) && !identity->build.is_from_source) {
        Text line = {0};
        text_format(&line, "{\"type\":\"program\",\"digest\":\"%s\"", identity->build.digest.hex);
        add_spooled_file(&line, "binary", binaries[0], sizes[0]);
        spool_line(&line);
    }
    for (cl_uint i = 0; binaries && i < count; i++) free(binaries[i]);
    free(binaries);
    free(sizes);
}

void hook_programs(Calls *hooks)
{
    hooks->CreateProgramWithSource = create_with_source;
    hooks->CreateProgramWithBinary = create_with_binary;
    hooks->CreateProgramWithIL = create_with_il;
    hooks->BuildProgram = build;
    hooks->CompileProgram = compile;
    hooks->LinkProgram = link_parts;
    hooks->RetainProgram = retain;
    hooks->ReleaseProgram = release;
    hooks->GetProgramInfo = get_info;
}
