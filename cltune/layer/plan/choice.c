/* Chooses a launch's step: among those of its id, then of its program's rule, and then of its template's. */
#include <inttypes.h>
#include <string.h>

#include "base/sha256.h"
#include "base/text.h"
#include "driver/launch.h"
#include "ids/names.h"
#include "objects/binaries.h"
#include "objects/programs.h"
#include "plan/choice.h"
#include "plan/conditions.h"
#include "plan/facts.h"
#include "plan/fitting.h"
#include "plan/guards.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "spool/spool.h"

/* The rows that devices with other numbers of compute units may borrow have an id that ends before that number. */
static Step *rows_to_borrow(const char *id)
{
    Text name = {0};
    text_add(&name, id, (size_t)(strrchr(id, '_') - id) + strlen("_MP"));
    Step *first = name.failed ? NULL : steps_named(ROW, name.bytes);
    text_free(&name);
    return first;
}

void find_rows(LaunchState *state, const char *id)
{
    Step *own = steps_named(ROW, id);
    state->rows = own ? own : rows_to_borrow(id);
    state->borrows_rows = !own;
}

static bool suits(const Step *step, LaunchState *state, const Launch *launch)
{
    const Scope call = {state->key.pattern, state->around->of_settings.hex, state->around->of_version.hex};
    return is_in_scope(step, &call) && test(&state->tests, step->conditions, launch->kernel);
}

static bool has_fallback(const Step *step, const Launch *launch)
{
    return step->next && step->next->is_fallback && !is_own_launch(step->next, launch);
}

/* A row of the device's own is refused later, with a warning, if a guard fails. A borrowed one is passed over. */
static bool can_be_sent(const Step *step, const LaunchState *state, const Launch *launch)
{
    uint64_t found = 0;
    if (state->borrows_rows) {
        return !failed_guard(step, launch, &state->key, &found);
    }
    return !has_fallback(step, launch) || !lacks_wrapper(step, launch, &state->key);
}

Choice choose_row(LaunchState *state, const Launch *launch, const Step *after)
{
    int index = 0;
    for (Step *step = state->rows; step; step = step->next, index++) {
        if (after) {
            after = step == after ? NULL : after;
        } else if (suits(step, state, launch) && can_be_sent(step, state, launch)) {
            return (Choice){step, ROW, index, true};
        }
    }
    return (Choice){0};
}

static Step *rules_of(LineKind kind, const Launch *launch, const KernelIdentity *identity, const char *target)
{
    Digest digest = identity->build.digest;
    if (!has_steps(kind) || (kind == TEMPLATE && !template_of(&identity->build.digest, &digest))) {
        return NULL;
    }
    Text family = {0};
    add_family(&family, identity->name, &digest, launch->dimensions, launch->local);
    text_add(&family, target, strlen(target));
    Step *first = family.failed ? NULL : steps_named(kind, family.bytes);
    text_free(&family);
    return first;
}

Choice choose_rule(LaunchState *state, const Launch *launch, const Step *after)
{
    bool has_family = false;
    for (LineKind kind = RULE; kind <= TEMPLATE; kind++) {
        int index = 0;
        uint64_t found = 0;
        Step *first = rules_of(kind, launch, state->key.identity, state->around->target);
        for (Step *step = first; step; step = step->next, index++) {
            if (after) {
                after = step == after ? NULL : after;
            } else if (suits(step, state, launch)) {
                Step *chosen = step->is_fitted ? fitted_step(step, launch) : step;
                if (chosen && !failed_guard(chosen, launch, &state->key, &found)) {
                    return (Choice){chosen, kind, index, true};
                }
                has_family = true;
            }
        }
    }
    return (Choice){.has_family = has_family};
}

/* A row of the program's own kernel is sent as it is, since it came from a launch that ran. The step is set last, since
 * other threads may be sending the launch. */
void take_step(LaunchState *state, Step *step, const Launch *launch)
{
    if (!step || is_own_launch(step, launch)) {
        return;
    }
    state->guards_due = step->is_rule ? UNTIMED_GUARD : ALL_GUARDS;
    state->is_in_doubt = (step->is_rule || step->wrapper) && !is_within_limits(launch, state->key.device);
    state->step = step;
}

static bool take_choice(LaunchState *state, const Choice *choice, const Launch *launch)
{
    if (!choice->step || is_own_launch(choice->step, launch)) {
        return false;
    }
    take_step(state, choice->step, launch);
    if (state->calls && !state->has_given_rows) {
        spool_choice(choice, state->slot);
    }
    return true;
}

bool take_fallback(LaunchState *state, const Step *refused, const Launch *launch)
{
    Choice choice = has_fallback(refused, launch) ? choose_row(state, launch, refused) : (Choice){0};
    return take_choice(state, &choice, launch);
}

void take_next_rule(LaunchState *state, const Step *refused, const Launch *launch)
{
    Choice choice = choose_rule(state, launch, refused);
    take_choice(state, &choice, launch);
}

/* A row's first step is what cltune expects, so that needs no line. */
void spool_choice(const Choice *choice, uint64_t slot)
{
    static const char *const KINDS[LINE_KINDS] = {"step", "rule", "template"};
    if (!choice->step || (choice->kind == ROW && !choice->index)) {
        return;
    }
    Text line = {0};
    text_format(&line, "{\"type\":\"choice\",\"slot\":%" PRIu64 ",\"kind\":\"%s\"", slot, KINDS[choice->kind]);
    add_hex_field(&line, "name", choice->step->name);
    text_format(&line, ",\"index\":%d", choice->index);
    spool_line(&line);
}
