/* Checks a step's guards. That is done before the enqueue, because some drivers refuse a size only when it is too late
 * to fall back. */
#include <stdatomic.h>
#include <string.h>

#include "driver/launch.h"
#include "plan/facts.h"
#include "plan/guards.h"
#include "plan/refusals.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "plan/wrappers.h"

static bool holds(const Guard *guard, const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found)
{
    *found = 0;
    return measure(guard->fact, step, launch, key, found) && (guard->is_upper_bound ? *found <= guard->bound : *found >= guard->bound);
}

static const Guard *first_failure(const Step *step, bool is_on_wrapper, const Launch *launch, const LaunchKey *key, uint64_t *found)
{
    for (const Guard *guard = step->guards; guard < step->guards + step->guard_count; guard++)
        if ((step->wrapper && is_fact_of_kernel(guard->fact)) == is_on_wrapper && !holds(guard, step, launch, key, found)) return guard;
    return NULL;
}

/* This is for a step that may be passed over, and it says so. */
bool lacks_wrapper(const Step *step, const Launch *launch, const LaunchKey *key)
{
    cl_int status;
    Instance *instance = step->wrapper ? borrow_instance(step->wrapper, launch->kernel, key->device, &status) : NULL;
    if (instance) return_instance(instance);
    else if (step->wrapper) announce_lost_wrapper(step, status);
    return step->wrapper && !instance;
}

/* Loading a wrapper is slow, so the guards that need it come last. If it does not load, a rule goes on to its next step,
 * and a row is refused when it is sent. */
const Guard *failed_guard(const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found)
{
    static const Guard HAS_WRAPPER = {WRAPPER_FACT, 1, false};
    const Guard *failed = first_failure(step, false, launch, key, found);
    if (!failed && step->is_rule && lacks_wrapper(step, launch, key)) return &HAS_WRAPPER;
    cl_int status;
    Instance *instance = failed || !step->wrapper ? NULL : borrow_instance(step->wrapper, launch->kernel, key->device, &status);
    if (!instance) return failed;
    Launch wrapped = *launch;
    wrapped.kernel = instance->kernel;
    failed = first_failure(step, true, &wrapped, key, found);
    return_instance(instance);
    return failed;
}

/* The first enqueue of a state checks every guard, unless choosing its rule did. Later ones check only the fact that can
 * differ between enqueues. A rule stands aside for that enqueue alone, and says nothing. */
bool passes_guards(const Step *step, const Launch *launch, LaunchState *state)
{
    GuardsDue due = atomic_load_explicit(&state->guards_due, memory_order_acquire);
    uint64_t found;
    const Guard *failed = due == ALL_GUARDS ? failed_guard(step, launch, &state->key, &found) : NULL;
    bool has_untimed = false;
    for (const Guard *guard = step->guards; !failed && guard < step->guards + step->guard_count; guard++) {
        if (strcmp(guard->fact, UNTIMED_FACT)) continue;
        has_untimed = true;
        if (!holds(guard, step, launch, &state->key, &found)) failed = guard;
    }
    if (failed && !step->is_rule) refuse_step(state, failed->fact, (int64_t)found);
    if (!failed && (due == ALL_GUARDS || !has_untimed)) state->guards_due = has_untimed ? UNTIMED_GUARD : NO_GUARDS;
    return !failed;
}
