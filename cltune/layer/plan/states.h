/* Finds the state of a launch, which holds its step. */
#ifndef CLTUNE_PLAN_STATES_H
#define CLTUNE_PLAN_STATES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "driver/launch.h"
#include "driver/opencl.h"
#include "driver/surroundings.h"
#include "objects/programs.h"
#include "plan/conditions.h"
#include "plan/steps.h"
#include "spool/spool.h"
#include "timing/times.h"

/* How a launch reaches the driver. Only a range is ever changed. */
typedef enum { AS_RANGE, AS_TASK, AS_COMMAND, AS_RECORDING } Route;
typedef enum { ALL_GUARDS, UNTIMED_GUARD, NO_GUARDS } GuardsDue;

/* What became of an enqueue. These are the columns of the file of counts. */
typedef enum { BY_ROW, BY_RULE, REFUSED, MISSED, OUTCOMES } Outcome;

/* Enqueues with equal keys share a state. The key is compared as bytes, so it must have no padding. */
typedef struct {
    KernelIdentity *identity;
    const char *pattern;
    const char *config_id; /* This is NULL unless an operator of cltune's library made the launch. */
    cl_device_id device;
    uint32_t device_generation;
    uint32_t route;
    size_t global[3], local[3];
} LaunchKey;

/* A state is never freed, unless it is a spare one on the stack of one enqueue. */
typedef struct LaunchState {
    LaunchKey key;
    Tests tests;                 /* Calls of this key with other outcomes have a state of their own. */
    struct LaunchState *sibling; /* This is the next such state, under the lock. */
    const Surroundings *around;
    Step *rows;
    bool borrows_rows, has_given_rows;
    Step *_Atomic step; /* This is NULL when the launch is sent unchanged, as after a refusal. */
    _Atomic GuardsDue guards_due;
    atomic_bool
        is_in_doubt; /* The program's own launch may be an error, so it is sent until the driver has taken it. */
    bool had_step;
    Outcome outcome;     /* This holds unless the step is refused or left out. */
    struct Tally *tally; /* This is NULL unless there is a file of counts. */
    Counter *calls;      /* This is word number `slot` of the spool's counters, or NULL if there is none. */
    uint64_t slot;
    struct SeenValues *values;   /* This is NULL unless launches are recorded. */
    uint64_t value_hashes[8];    /* These are of the first few different sets of by-value arguments, under the lock. */
    _Atomic uint64_t next_offer; /* The launch is offered when `calls` reaches this, or never if it is 0. */
} LaunchState;

static inline uint64_t slot_of(const LaunchState *state)
{
    return state && state->calls ? state->slot : UNACCOUNTED_SLOT;
}

void hook_devices(Calls *hooks);
LaunchState *state_of(const Launch *launch, Route route, LaunchState *spare);
void remember_spare(const LaunchState *spare);
void count_launch(const LaunchState *state);

/* This thread's launches have this config id, until it is set to NULL. */
void name_launches(const char *config_id);

#endif
