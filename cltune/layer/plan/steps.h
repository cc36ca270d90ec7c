/* Keeps the plan's steps. They do not change once the layer is initialised, so look-ups need no lock. */
#ifndef CLTUNE_PLAN_STEPS_H
#define CLTUNE_PLAN_STEPS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "driver/launch.h"
#include "driver/opencl.h"
#include "plan/conditions.h"

#define UNTIMED_FACT "untimed"
#define WRAPPER_FACT "wrapper"

/* A condition for a step: the named fact about the launch must measure at least, or at most, this much. */
typedef struct {
    char fact[32];
    uint64_t bound;
    bool is_upper_bound;
} Guard;

typedef enum { ROW, RULE, TEMPLATE, LINE_KINDS } LineKind;

/* The calls that a step is for. The last two are digests, and an empty `driver` stands for any version. */
typedef struct {
    const char *pattern, *settings, *version;
} Scope;

/* How to send the launches of one id or one family. A local size of three zeros leaves the choice to the driver. */
typedef struct Step {
    const char *name; /* This is the id or the family. */
    Scope scope;
    const Conditions *conditions; /* This is NULL if it serves any values. */
    size_t local[3];
    cl_int wbsm; /* This is Arm's work-group batch size modifier. */
    bool is_split, is_rule, is_fallback;
    bool is_fitted; /* `local` only says how many items a group may have; see fitting.h. */
    struct Wrapper *wrapper;
    size_t factors[3]; /* Each work-item of the wrapper stands for so many of the program's. */
    /* Unless this is zeros, the wrapper is the kernel itself with other macros, and takes no range. */
    size_t global[3];
    size_t local_bytes_count;
    size_t (*local_bytes)[2]; /* Such a kernel gets these: the index of a `__local` argument, and its size. */
    size_t value_count;
    size_t (*values)[3]; /* It also gets these: the index of a whole-number argument, its size and its value. */
    size_t guard_count;
    Guard *guards;
    struct Step *next; /* This is the next of the same name. */
    atomic_bool has_warned;
} Step;

static inline bool has_local_size(const Step *step) { return step->local[0] || step->local[1] || step->local[2]; }

void append_step(Step **first, Step *step);
void add_step(LineKind kind, Step *step);
Step *steps_named(LineKind kind, const char *name);
bool has_steps(LineKind kind);
bool is_in_scope(const Step *step, const Scope *call);
bool is_own_launch(const Step *step, const Launch *launch);

#endif
