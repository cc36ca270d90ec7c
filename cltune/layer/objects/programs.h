/* Follows program objects, and gives their kernels an identity. */
#ifndef CLTUNE_OBJECTS_PROGRAMS_H
#define CLTUNE_OBJECTS_PROGRAMS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/sha256.h"
#include "base/text.h"
#include "driver/opencl.h"
#include "ids/code_key.h"
#include "ids/digest.h"
#include "objects/contexts.h"

/* An opaque program was linked from several parts, or made from an intermediate language. */
typedef enum { SOURCE, BINARY, OPAQUE } Origin;

/* What is known of one build of a program. */
typedef struct {
    Digest digest;
    bool is_from_source, is_unknown_binary, is_from_pyopencl, allows_non_uniform;
} Build;

/* A program is built for each device apart. The build's digest is empty while it is not known what the device runs.
 * `options` are those of the last build that was tried. */
typedef struct {
    cl_device_id device, root_device;
    Digest binary_key, code_key;
    size_t binary_size;
    Build build;
    Text options;
} DeviceBuild;

typedef struct Program {
    size_t references; /* The program's own references count here, and one for each of its kernels. */
    Origin origin;
    Context *context;
    Text bytes; /* This is the source, or the binary if there is a spool. */
    Digest key; /* This stands for the binary, the intermediate language, the linked parts or the compiled source. */
    Text compile_options; /* This is empty unless it was compiled for linking, and needs no other program. */
    DeviceBuild *builds;  /* These change only under the lock, and their number never does. */
    cl_uint build_count;
} Program;

/* All kernel objects of one name and one build share an identity, which is never freed. */
typedef struct {
    Build build;
    atomic_bool is_binary_noted;
    struct LaunchState *last_state; /* The lock guards this. */
    char name[];
} KernelIdentity;

typedef struct {
    cl_device_id device;
    KernelIdentity *identity;
} DeviceIdentity;

void hook_programs(Calls *hooks);
void list_devices(Program *program, cl_context context, cl_uint count, const cl_device_id *devices);
void add_program(cl_program handle, Program *fresh); /* The caller holds the lock. */
Program *program_at(cl_program handle);              /* The caller holds the lock. */
Program *find_program(cl_program handle);
void clear_program(Program *program);
DeviceIdentity *hold_program(cl_program handle, const char *kernel, Context **context);
Program *drop_program(cl_program handle);
void discard_program(Program *program);

#endif
