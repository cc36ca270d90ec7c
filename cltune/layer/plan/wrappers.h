/* A wrapper is a program of cltune's whose kernel runs in place of the program's own. The layer only loads its binary.
 */
#ifndef CLTUNE_PLAN_WRAPPERS_H
#define CLTUNE_PLAN_WRAPPERS_H

#include <stdatomic.h>
#include <stdbool.h>

#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/contexts.h"

/* A wrapper is refused with one of these, or with the driver's negative status. */
enum { WRAPPER_MISSING, CANNOT_PASS_ON, OTHER_VALUES };

/* All steps that name one wrapper share this, and it is never freed. */
typedef struct Wrapper {
    atomic_bool has_warned;
    char name[];
} Wrapper;

/* This is the last argument of a wrapper's kernel: the range that the program asked for. */
typedef struct {
    cl_ulong size[3], offset[3];
} Range;

/* A kernel object of a wrapper. One enqueue at a time borrows it, whichever kernel object of the program's that is for.
 * It remembers its arguments, so that only those that differ are set. */
typedef struct Instance {
    struct Instance *next;
    struct Loaded *loaded;
    cl_kernel kernel;
    Range range;
    cl_uint count;
    struct {
        Argument argument;
        bool is_set;
    } held[];
} Instance;

/* A wrapper in one context and on one device. If it did not load, `program` is NULL and `refusal` says why. */
typedef struct {
    Context *context;
    const Wrapper *wrapper;
    cl_device_id device;
} LoadedKey;
typedef struct Loaded {
    struct Loaded *next;
    LoadedKey key;
    cl_program program;
    cl_int refusal;
    Instance *idle;
} Loaded;

void set_wrapper_folder(const char *path);
Wrapper *wrapper_named(const char *name);

/* With no instance to give, this sets `refusal`. */
Instance *borrow_instance(const Wrapper *wrapper, cl_kernel own, cl_device_id device, cl_int *refusal);
void return_instance(Instance *instance);

/* Does what the first `borrow_instance` would. The caller holds the context. */
void load_ahead(const LoadedKey *key);

#endif
