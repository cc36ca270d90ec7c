/* A wrapper is a program of cltune's whose kernel runs in place of the program's own. The layer only loads its binary. */
#ifndef CLTUNE_WRAPPERS_H
#define CLTUNE_WRAPPERS_H

#include "plan.h"

/* A wrapper is refused with one of these, or with the driver's negative status. */
enum { WRAPPER_MISSING, CANNOT_PASS_ON };

/* All steps that name one wrapper share this, and it is never freed. */
typedef struct Wrapper { atomic_bool has_warned; char name[]; } Wrapper;

/* This is the last argument of a wrapper's kernel: the range that the program asked for. */
typedef struct { cl_ulong size[3], offset[3]; } Range;

/* A kernel object of a wrapper. One enqueue at a time borrows it, whichever kernel object of the program's that is for.
 * It remembers its arguments, so that only those that differ are set. `count` leaves out the range. */
typedef struct Instance {
    struct Instance *next;
    struct Loaded *loaded;
    cl_kernel kernel;
    Range range;
    cl_uint count;
    struct { Argument argument; bool is_set; } held[];
} Instance;

/* A wrapper in one context and on one device. If it did not load, `program` is NULL and `refusal` says why. */
typedef struct { Context *context; const Wrapper *wrapper; cl_device_id device; } LoadedKey;
typedef struct Loaded { struct Loaded *next; LoadedKey key; cl_program program; cl_int refusal; Instance *idle; } Loaded;

/* The lock guards `references`, which counts the context's programs, and the list. */
struct Context { cl_context handle; size_t references; Loaded *loaded; };

/* wrappers.c loads wrappers and lends their kernels. With no instance to give, borrow_instance sets `refusal`. */
void set_wrapper_folder(const char *path);
Wrapper *wrapper_named(const char *name);
Instance *borrow_instance(const Wrapper *wrapper, cl_kernel own, cl_device_id device, cl_int *refusal);
void return_instance(Instance *instance);
void unload_wrappers(Context *context);

/* passing.c gives a wrapper's kernel the arguments that the program's has. The result is 0, or a refusal. */
cl_int pass_arguments(Instance *instance, cl_kernel own, const Range *range);

#endif
