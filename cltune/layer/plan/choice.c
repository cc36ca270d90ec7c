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

static bool has_fallback(const Step *step, const Launch *launch, const Scope *call)
{
    return step->next && is_in_scope(step->next, call) && !is_own_launch(step->next, launch);
}

Choice choose_row(const char *id, const Launch *launch, const LaunchKey *key, const Scope *call)
{
    Step *own = steps_named(ROW, id);
    int index = 0;
    uint64_t found = 0;
    for (Step *step = own ? own : rows_to_borrow(id); step; step = step->next, index++) {
        if (!is_in_scope(step, call) || (key->has_other_values && step->constants.count)) {
            continue;
        }
        if (own ? !has_fallback(step, launch, call) || !lacks_wrapper(step, launch, key)
                : !failed_guard(step, launch, key, &found)) {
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

Choice choose_rule(const Launch *launch, const LaunchKey *key, const char *target, const Scope *call)
{
    bool has_family = false;
    for (LineKind kind = RULE; kind <= TEMPLATE; kind++) {
        int index = 0;
        uint64_t found = 0;
        for (Step *step = rules_of(kind, launch, key->identity, target); step; step = step->next, index++) {
            if (!is_in_scope(step, call)) {
                continue;
            }
            Step *chosen = step->is_fitted ? fitted_step(step, launch) : step;
            if (chosen && !failed_guard(chosen, launch, key, &found)) {
                return (Choice){chosen, kind, index, true};
            }
            has_family = true;
        }
    }
    return (Choice){.has_family = has_family};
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
