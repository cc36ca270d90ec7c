/* Chooses the first rule whose guards hold: among those of the launch's program, and then among those of its template. */
#include <inttypes.h>

#include "base/sha256.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/launch.h"
#include "ids/names.h"
#include "objects/binaries.h"
#include "objects/programs.h"
#include "plan/guards.h"
#include "plan/rules.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "spool/spool.h"

static Step *rules_of(LineKind kind, const Launch *launch, const KernelIdentity *identity, const DeviceInfo *device)
{
    Digest digest = identity->build.digest;
    if (!has_steps(kind) || (kind == TEMPLATE && !template_of(&identity->build.digest, &digest))) return NULL;
    Text family = {0};
    add_family(&family, identity->name, &digest, launch->dimensions, launch->local);
    add_device_target(&family, device->platform, device->name);
    Step *first = family.failed ? NULL : steps_named(kind, family.bytes);
    text_free(&family);
    return first;
}

Choice choose_rule(const Launch *launch, const LaunchKey *key, const DeviceInfo *device, const Scope *call)
{
    bool has_family = false;
    for (LineKind kind = RULE; kind <= TEMPLATE; kind++) {
        int index = 0;
        uint64_t found;
        for (Step *step = rules_of(kind, launch, key->identity, device); step; step = step->next, index++) {
            if (!is_in_scope(step, call)) continue;
            if (!failed_guard(step, launch, key, &found)) return (Choice){step, kind, index, true};
            has_family = true;
        }
    }
    return (Choice){.has_family = has_family};
}

void spool_choice(const Choice *choice, uint64_t slot)
{
    if (!choice->step) return;
    Text line = {0};
    text_format(&line, "{\"type\":\"rule\",\"slot\":%" PRIu64 ",\"template\":%s", slot, choice->kind == TEMPLATE ? "true" : "false");
    add_hex_field(&line, "family", choice->step->name);
    text_format(&line, ",\"index\":%d", choice->index);
    spool_line(&line);
}
