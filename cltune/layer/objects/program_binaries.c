/* Learns which source a program's binaries come from, for the map in binaries.c. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "ids/code_key.h"
#include "ids/digest.h"
#include "objects/binaries.h"
#include "objects/identify.h"
#include "objects/program_binaries.h"
#include "objects/programs.h"
#include "spool/spool.h"

/* A program's devices and the sizes of their binaries, in the driver's order. */
typedef struct { cl_uint count; cl_device_id *devices; size_t *sizes; } Listing;

static Listing list_binaries(cl_program handle)
{
    Listing list = {0};
    cl_uint count;
    if (!driver.GetProgramInfo(handle, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL) &&
        (list.devices = calloc(count, sizeof *list.devices)) && (list.sizes = calloc(count, sizeof *list.sizes)) &&
        !driver.GetProgramInfo(handle, CL_PROGRAM_DEVICES, count * sizeof *list.devices, list.devices, NULL) &&
        !driver.GetProgramInfo(handle, CL_PROGRAM_BINARY_SIZES, count * sizeof *list.sizes, list.sizes, NULL))
        list.count = count;
    return list;
}

static void free_listing(Listing *list)
{
    free(list->devices);
    free(list->sizes);
}

/* A driver may list a sub-device's root in its place. */
static Build build_on(const Program *program, cl_device_id device)
{
    Build build = {0};
    lock();
    for (const DeviceBuild *entry = program->builds; entry < program->builds + program->build_count; entry++)
        if (entry->device == device || (entry->root_device == device && !*build.digest.hex)) build = entry->build;
    unlock();
    return build;
}

/* The template and the source are kept only now, since most programs never ask for their binaries. */
static void keep_source_of(const Program *program, const Digest *digest)
{
    for (const DeviceBuild *entry = program->builds; entry < program->builds + program->build_count; entry++) {
        Text options = {0};
        lock();
        bool is_match = !strcmp(entry->build.digest.hex, digest->hex);
        if (is_match) text_add(&options, entry->options.bytes, entry->options.size);
        unlock();
        if (is_match) learn_template(digest, &program->bytes, text_string(&options));
        if (is_match && has_spool()) spool_source(&program->bytes, digest, text_string(&options));
        text_free(&options);
    }
}

static void link_binaries(cl_program handle, unsigned char **binaries, size_t count, LinkCause cause)
{
    const Program *program = find_program(handle);
    Listing list = program ? list_binaries(handle) : (Listing){0};
    for (cl_uint i = 0; i < list.count && i < count; i++) {
        Build build = build_on(program, list.devices[i]);
        if (!binaries[i] || !list.sizes[i] || !build.is_from_source || !*build.digest.hex) continue;
        Digest key = binary_key(binaries[i], list.sizes[i]), key_of_code = code_key(binaries[i], list.sizes[i]);
        if (program->origin == SOURCE) keep_source_of(program, &build.digest);
        link_binary(&key, &build.digest, cause);
        link_binary(&key_of_code, &build.digest, cause);
    }
    free_listing(&list);
}

static cl_int get_info(cl_program handle, cl_uint name, size_t room, void *value, size_t *size_out)
{
    cl_int status = driver.GetProgramInfo(handle, name, room, value, size_out);
    if (!status && name == CL_PROGRAM_BINARIES && value) link_binaries(handle, value, room / sizeof(unsigned char *), ASKED_FOR);
    return status;
}

static void spool_binary(const Digest *digest, const unsigned char *binary, size_t size)
{
    Text line = {0};
    uint64_t file;
    text_format(&line, "{\"type\":\"program\",\"digest\":\"%s\"", digest->hex);
    if (spool_file(binary, size, PROGRAM_FILE, &file)) text_format(&line, ",\"binary\":%" PRIu64, file);
    else text_format(&line, ",\"is_unwritable\":true");
    spool_line(&line);
}

/* Asks for the binaries of a recorded kernel's program. With source, that links a binary which the program cached before
 * cltune knew it. Without, the binary is all there is to replay. pyopencl makes each of its binaries unique, so a fresh
 * one would match nothing. */
void note_binary(cl_kernel kernel, KernelIdentity *identity)
{
    const Build *build = &identity->build;
    cl_program handle;
    if (atomic_exchange(&identity->is_binary_noted, true) || (build->is_from_source && build->is_from_pyopencl)) return;
    if (driver.GetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof handle, &handle, NULL)) return;
    const Program *program = find_program(handle);
    Listing list = program && program->origin != BINARY ? list_binaries(handle) : (Listing){0};
    unsigned char **binaries = list.count ? calloc(list.count, sizeof *binaries) : NULL;
    bool has_room = binaries;
    for (cl_uint i = 0; has_room && i < list.count; i++) has_room = (binaries[i] = malloc(list.sizes[i] + 1));
    bool has_binaries = has_room && !driver.GetProgramInfo(handle, CL_PROGRAM_BINARIES, list.count * sizeof *binaries, binaries, NULL);
    if (has_binaries && build->is_from_source) link_binaries(handle, binaries, list.count, FOUND);
    else if (has_binaries)
        for (cl_uint i = 0; i < list.count; i++) {
            Build of_device = build_on(program, list.devices[i]);
            if (strcmp(of_device.digest.hex, build->digest.hex)) continue;
            spool_binary(&build->digest, binaries[i], list.sizes[i]);
            break;
        }
    for (cl_uint i = 0; binaries && i < list.count; i++) free(binaries[i]);
    free(binaries);
    free_listing(&list);
}

void hook_program_binaries(Calls *hooks) { hooks->GetProgramInfo = get_info; }
