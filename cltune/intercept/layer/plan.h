/* The plan that Python compiles from a table, and its execution. The layer itself decides nothing about a launch. */
#ifndef CLTUNE_PLAN_H
#define CLTUNE_PLAN_H

#include "layer.h"

/* A condition for a step: the named fact about the launch must measure at least this much. */
typedef struct { char fact[32]; uint64_t least; } Guard;

/* How to send the launches of one id. A local size of three zeros leaves the choice to the driver. */
typedef struct Step {
    size_t local[3];
    cl_int wbsm; /* Arm's work-group batch size modifier. */
    bool is_split;
    size_t guard_count;
    Guard *guards;
} Step;

static inline bool has_local_size(const Step *step) { return step->local[0] || step->local[1] || step->local[2]; }

/* plan.c reads the plan's file, and table.c stands in for it when there is no usable plan. */
bool read_plan(const char *path, const Text *table);
bool plan_records(uint64_t *byte_cap);
bool is_selected(const char *kernel);
bool is_kept(const char *id);
void add_table_rows(Text *table);

/* steps.c keeps the steps by id. They do not change once the layer is initialised, so look-ups need no lock. */
bool parse_local_size(char *const fields[3], size_t local[3]);
void add_step(const char *id, Step step, char *guards);
const Step *step_for(const char *id);
bool is_own_launch(const Step *step, const Launch *launch);

/* guards.c measures facts, and refuses a step by clearing it from its state. */
bool passes_guards(const Step *step, const Launch *launch, LaunchState *state);
void refuse_step(LaunchState *state, const char *fact, int64_t found);

/* send.c passes a launch to the driver. */
cl_int send_unchanged(const Launch *launch);
cl_int send_step(const Step *step, const Launch *launch, LaunchState *state);

#endif
