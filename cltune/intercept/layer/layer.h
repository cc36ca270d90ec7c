/* What the layer's files share. To follow a launch, start at enqueue.c. */
#ifndef CLTUNE_LAYER_H
#define CLTUNE_LAYER_H

#include <stdatomic.h>

#include "drivers.h"
#include "ids.h"

/* lock.c guards every map. */
void lock(void);
void unlock(void);

/* variables.c reads the environment once. */
extern bool logs_sources, is_recording; /* Only a launcher that takes offers can record inputs. */
void read_variables(void);

/* steps.c says what the plan needs followed, so that other plans and kernels pay nothing for it. */
extern bool has_wrappers, needs_templates;
bool may_be_wrapped(const char *kernel);

/* layer_list.c mends OPENCL_LAYERS, and extensions.c follows functions that a program gets by name. */
void mend_layer_list(void);
void *follow_extension(const char *name, void *real);

/* binaries.c knows which source a binary was built from, and which template a program has. */
void read_binaries(const char *path);
bool source_of_binary(const Digest *key, Digest *source);
bool recall_source_of_binary(const Digest *key, Digest *source);
/* The program may have asked for the binary, and is then about to cache it. Other links can be found again if they are lost. */
typedef enum { ASKED_FOR, FOUND } LinkCause;
void link_binary(const Digest *key, const Digest *source, LinkCause cause);
void learn_template(const Digest *program, const Text *source, const char *options);
bool template_of(const Digest *program, Digest *template);
bool number_of_program(const Digest *program, uint64_t index, uint64_t *number);

/* spool.c writes what goes back to the launcher. A reason's code is a value of Code in cltune/model/reason.py. */
typedef _Atomic uint64_t Counter;
typedef struct { const char *code, *detail; cl_uint argument; } Reason;
typedef enum { INPUT_FILE, PROGRAM_FILE } FileUse;
bool open_spool(const char *folder);
bool has_spool(void);
Counter *new_counter(uint64_t *slot);
void count_unaccounted(void);
bool has_disk_room(uint64_t size, FileUse use);
bool spool_file(const void *bytes, size_t size, FileUse use, uint64_t *number);
int open_spooled_file(uint64_t *number);
void remove_spooled_file(uint64_t number);
bool has_blob(const Digest *name);
bool make_blob(uint64_t number, const Digest *name);
void add_hex_field(Text *line, const char *field, const char *string);
bool spool_line(Text *line);

/* devices.c describes devices. `parent_units` is the root device's count for a sub-device, and otherwise 0. */
typedef struct { char platform[1024], name[1024], version[1024]; cl_uint units, parent_units; bool is_cpu; } DeviceInfo;
void describe_device(cl_device_id device, DeviceInfo *info);
cl_device_id root_of(cl_device_id device);
bool allows_non_uniform_groups(cl_device_id device, const char *options);

/* What is known of one build of a program. */
typedef struct { Digest digest; bool is_from_source, is_unknown_binary, is_from_pyopencl, allows_non_uniform; } Build;

/* All kernel objects of one name and one build share an identity, which is never freed. */
typedef struct {
    Build build;
    atomic_bool is_binary_noted;
    struct LaunchState *last_state; /* The lock guards this. */
    char name[];
} KernelIdentity;

typedef struct { cl_device_id device; KernelIdentity *identity; } DeviceIdentity;

/* contexts.c holds the context of each program while the plan has wrappers. Otherwise a program's Context is NULL. */
typedef struct Context Context;
Context *hold_context(cl_context handle);
void drop_context(Context *context);

/* programs.c, builds.c, links.c and program_binaries.c follow programs. */
void hook_programs(Calls *hooks);
void hook_builds(Calls *hooks);
void hook_links(Calls *hooks);
void hook_program_binaries(Calls *hooks);
DeviceIdentity *hold_program(cl_program program, const char *kernel, Context **context);
struct Program *drop_program(cl_program program);
void discard_program(struct Program *program);
void note_binary(cl_kernel kernel, KernelIdentity *identity);

/* arguments.c follows a kernel's arguments while recording, or if the kernel may be wrapped.
 * `handle` is the value if that has the size of a pointer, and `serial` tells apart the objects that have had that handle.
 * An argument is unrepeatable if an extension's function set it, or if the last try to set it failed.
 * `pointer_lists` has a bit for each list of pointers that clSetKernelExecInfo has given the kernel. */
typedef enum { UNSET, RELEASED, VALUE, NULL_POINTER, LOCAL, MEMORY, SAMPLER, SVM, USM, DEVICE_ADDRESS } ArgumentType;
typedef struct { ArgumentType type; size_t size; void *handle; uint64_t serial; bool is_unrepeatable; Text value; } Argument;
typedef struct { Argument *items; cl_uint count; unsigned pointer_lists; bool has_other_exec_info; } Arguments;
void hook_arguments(Calls *hooks);
void note_unknown_setter(void);
bool can_be_passed_on(const Arguments *arguments); /* The caller holds the lock. */
bool copy_arguments(cl_kernel kernel, Arguments *copy);
void free_arguments(Arguments *arguments);

/* kernels.c follows kernel objects. The caller of the last three look-ups holds the lock. */
void hook_kernels(Calls *hooks);
bool may_have_arguments(cl_kernel kernel);
KernelIdentity *identity_of(cl_kernel kernel, cl_device_id device);
Arguments *arguments_of(cl_kernel kernel);
Context *context_of(cl_kernel kernel);

/* objects.c knows which values are handles, while any arguments are followed. */
void hook_objects(Calls *hooks);
ArgumentType type_of_handle(void *handle, uint64_t *serial); /* The caller holds the lock. */
bool find_svm(const void *pointer, char **start, size_t *size);

/* The parameters of one clEnqueueNDRangeKernel. */
typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
} Launch;

/* readiness.c waits for a launch's inputs, and reuse.c notes which memory it uses. */
void hook_events(Calls *hooks);
const char *wait_for_inputs(const Launch *launch);
void note_uses(cl_kernel kernel);

/* How a launch reaches the driver. Only a range is ever changed. */
typedef enum { AS_RANGE, AS_TASK, AS_COMMAND } Route;
typedef enum { ALL_GUARDS, UNTIMED_GUARD, NO_GUARDS } GuardsDue;

/* What became of an enqueue. These are the columns of the file of counts. */
typedef enum { BY_ROW, BY_RULE, REFUSED, MISSED, OUTCOMES } Outcome;

/* Enqueues with equal keys share a state. The key is compared as bytes, so it must have no padding. */
typedef struct {
    KernelIdentity *identity;
    cl_device_id device;
    uint32_t device_generation, route;
    size_t global[3], local[3];
} LaunchKey;

/* A state is never freed, unless it is a spare one on the stack of one enqueue. */
typedef struct LaunchState {
    LaunchKey key;
    struct Step *_Atomic step; /* This is NULL when the launch is sent unchanged, as after a refusal. */
    _Atomic GuardsDue guards_due;
    atomic_bool is_in_doubt; /* The program's own launch may be an error, so it is sent until the driver has taken it once. */
    bool had_step;
    Outcome outcome;     /* This holds unless the step is refused or left out. */
    struct Tally *tally; /* This is NULL unless there is a file of counts. */
    Counter *calls; /* This is word number `slot` of the spool's counters, or NULL if there is none. */
    uint64_t slot;
    uint64_t value_hashes[8]; /* These are of the first few different sets of by-value arguments. The lock guards them. */
    _Atomic uint64_t next_offer; /* The launch is offered to cltune when `calls` reaches this, or never if it is 0. */
    atomic_bool is_alternating; /* Half of the calls now get the step, and the other half the program's own launch. */
} LaunchState;

/* offers.c lets cltune decide what is recorded. */
void set_offer_socket(const char *path);
void offer_if_due(const Launch *launch, LaunchState *state);

/* states.c finds a launch's state, enqueue.c counts the launch, and facts.c measures facts about it. */
void hook_devices(Calls *hooks);
LaunchState *state_of(const Launch *launch, Route route, LaunchState *spare);
void remember_spare(const LaunchState *spare);
void hook_enqueues(Calls *hooks);
void count_launch(const LaunchState *state);
bool is_timed(const Launch *launch);

#endif
