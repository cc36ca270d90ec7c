/* The plan that Python compiles from a table, and its execution. The layer itself decides nothing about a launch. */
#ifndef CLTUNE_PLAN_H
#define CLTUNE_PLAN_H

#include "layer.h"

#define UNTIMED_FACT "untimed"
#define WRAPPER_FACT "wrapper"

/* A condition for a step: the named fact about the launch must measure at least, or at most, this much. */
typedef struct { char fact[32]; uint64_t bound; bool is_upper_bound; } Guard;

typedef enum { ROW, RULE, TEMPLATE, LINE_KINDS } LineKind;

/* How to send the launches of one id or one family. A local size of three zeros leaves the choice to the driver. */
typedef struct Step {
    size_t local[3];
    cl_int wbsm; /* Arm's work-group batch size modifier. */
    bool is_split, is_rule;
    struct Wrapper *wrapper;
    size_t coarsening; /* Each work-item of the wrapper stands for this many of the program's, along `axis`. */
    cl_uint axis;
    size_t guard_count;
    Guard *guards;
    const char *name;  /* This is the id or the family. */
    struct Step *next; /* This is the family's next rule. */
    char *refusal;     /* A step that has this sentence is never applied, and the sentence says why. */
    bool is_known_to_launcher;
    atomic_bool has_warned;
} Step;

static inline bool has_local_size(const Step *step) { return step->local[0] || step->local[1] || step->local[2]; }

/* plan.c reads the plan's file, and table.c stands in for it when there is no usable plan. */
bool read_plan(const char *path, const Text *table, bool *has_lost_rules);
bool plan_records(void);
bool plan_times(void);
bool plan_alternates(void);
bool is_selected(const char *kernel);
bool is_kept(const char *id);
void add_table_rows(Text *table);

/* steps.c keeps the steps. They do not change once the layer is initialised, so look-ups need no lock. */
bool parse_number(const char *field, uint64_t *number);
bool parse_local_size(char *const fields[3], size_t local[3]);
void add_step(LineKind kind, const char *name, Step step, char *guards);
void add_refusal(const char *id, const char *sentence, bool is_known_to_launcher);
Step *steps_named(LineKind kind, const char *name);
bool has_steps(LineKind kind);
bool has_steps_for_kernel(const char *kernel);
bool is_own_launch(const Step *step, const Launch *launch);

/* former_names.c finds the lines of older tables. A reserved target serves only the devices that have it now. */
void reserve_target(const char *target);
void fall_back_on_former_name(LineKind kind, Text *name, const DeviceInfo *device);

/* rules.c chooses the step of a launch that has no line of its own. For each kind of line, `families` has the first
 * step of the family if that was tried, and `indexes` has the place of the step whose guards held, or -1. */
typedef struct { Step *step; const Step *families[LINE_KINDS]; int indexes[LINE_KINDS]; } Choice;
Choice choose_rule(const Launch *launch, const LaunchKey *key, const DeviceInfo *device);
void spool_choice(const Choice *choice, uint64_t slot);

/* facts.c measures facts. Under a wrapper, a fact of the kernel is to be measured on the wrapper's. */
bool measure(const char *fact, const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found);
bool is_fact_of_kernel(const char *fact);
bool is_number_fact(const char *fact, uint64_t *index);
bool is_within_limits(const Launch *launch, cl_device_id device);

/* guards.c compares facts with guards. */
const Guard *failed_guard(const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found);
bool passes_guards(const Step *step, const Launch *launch, LaunchState *state);

/* refusals.c refuses a step by clearing it from its state, and says why. */
void refuse_step(LaunchState *state, const char *fact, int64_t found);
void announce_refusal(Step *step);

/* misses.c warns when the table is of no use. While `is_awaiting_match`, every enqueue is a miss. */
extern atomic_bool is_awaiting_match;
void watch_for_misses(const char *table);
void note_first_launch(const char *id, const KernelIdentity *identity, bool is_in_plan);
void note_miss(void);

/* counts.c keeps the file of counts. There are no tallies unless it was started. */
void start_counting(const char *name);
struct Tally *tally_for(const char *id);
void count_outcome(const LaunchState *state, bool was_step_left_out);

/* send.c passes a launch to the driver. */
cl_int send_unchanged(const Launch *launch);
cl_int send_step(const Step *step, const Launch *launch, LaunchState *state);

#endif
