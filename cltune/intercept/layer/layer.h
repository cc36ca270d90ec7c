/* What the layer's files share. One lock guards every map, and the driver is never called under it. */
#ifndef CLTUNE_LAYER_H
#define CLTUNE_LAYER_H

#include <stdatomic.h>

#include "ids.h"
#include "opencl.h"

/* settings.c: the environment, and the files it names. Fixed once the first loader has initialised the layer. */
typedef struct { size_t local[3]; cl_int wbsm; bool is_split; } Row;
extern Calls driver;
extern bool is_recording;
void lock(void);
void unlock(void);
void read_settings(void);
const Row *row_for(const char *id);
bool is_wanted(const char *kernel);
bool is_left_alone(const char *id);
bool source_of_binary(const Digest *key, Digest *program);
void link_binary(const Digest *key, const Digest *program);

/* spool.c: what goes back to the launcher. Without one, these do nothing. */
typedef _Atomic uint64_t Counter;
bool open_spool(const char *folder, uint64_t cap);
bool has_spool(void);
Counter *new_counter(uint64_t *slot);
void count_unaccounted(void);
bool reserve_bytes(uint64_t size);
bool add_spooled_file(Text *line, const char *field, const void *bytes, size_t size);
void add_hex_field(Text *line, const char *field, const char *string);
void spool_line(Text *line);

/* programs.c and kernels.c */
typedef struct Kind { /* every kernel object of one name and program; never freed */
    Digest program;
    atomic_bool is_binary_noted;
    bool is_from_source, is_from_pyopencl;
    char name[];
} Kind;
typedef enum { UNSET, VALUE, NULL_POINTER, LOCAL, MEMORY, SAMPLER, SVM } ArgumentType;
typedef struct { ArgumentType type; size_t size; void *handle; Text value; } Argument;
typedef struct { Argument *items; cl_uint count; bool follows_pointers; } Arguments;
void hook_programs(Calls *hooks);
void hook_kernels(Calls *hooks);
Kind *hold_program(cl_program program, const char *kernel);
void drop_program(cl_program program);
void note_binary(cl_kernel kernel, Kind *kind);
Kind *kind_of(cl_kernel kernel); /* under the lock */
bool copy_arguments(cl_kernel kernel, Arguments *copy);
void free_arguments(Arguments *arguments);

/* objects.c: which values are handles. Only while recording. */
void hook_objects(Calls *hooks);
ArgumentType type_of_handle(void *handle); /* under the lock */
bool find_svm(const void *pointer, char **start, size_t *size);

typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
} Launch;

/* readiness.c and record.c */
void hook_events(Calls *hooks);
bool inputs_are_ready(const Launch *launch);
bool is_timed(const Launch *launch);
void record_inputs(const Launch *launch, cl_device_id device, uint64_t slot);

/* sites.c and apply.c */
typedef struct {
    Kind *kind;
    cl_device_id device;
    char *id;
    const Row *_Atomic row; /* NULL once refused */
    Counter *calls;
    uint64_t slot;
    atomic_int record_tries; /* how many are left; taken by the thread that tries */
} Site;
void hook_devices(Calls *hooks);
Site *site_of(const Launch *launch);
void refuse(Site *site, const char *cause);
void hook_enqueue(Calls *hooks);

#endif
