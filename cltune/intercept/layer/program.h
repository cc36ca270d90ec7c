/* What programs.c, builds.c, identify.c and program_binaries.c share. */
#ifndef CLTUNE_PROGRAM_H
#define CLTUNE_PROGRAM_H

#include "layer.h"

/* An opaque program was linked, or made from an intermediate language. */
typedef enum { SOURCE, BINARY, OPAQUE } Origin;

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
    DeviceBuild *builds; /* These change only under the lock, and their number never does. */
    cl_uint build_count;
} Program;

/* programs.c keeps the programs by handle. */
void list_devices(Program *program, cl_context context, cl_uint count, const cl_device_id *devices);
void add_program(cl_program handle, Program *program); /* The caller holds the lock. */
Program *program_at(cl_program handle);                /* The caller holds the lock. */
Program *find_program(cl_program handle);
void clear_program(Program *program);

/* identify.c works out what a build will be, before it is tried. */
Text options_in_effect(const Program *program, const char *options);
Build identify(const Program *program, const DeviceBuild *target, const char *options);
void spool_source(const Text *source, const Digest *digest, const char *options);
Digest key_of_parts(const char *seed, cl_uint count, const cl_program *handles);

/* user_cache.c reads the user's caches. The caller frees the texts. */
Text user_cache_path(const char *name);
bool find_in_pyopencl_cache(const DeviceBuild *target, Text *source);

#endif
