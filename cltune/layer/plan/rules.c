/* Chooses the first rule whose guards hold: among those of the launch's program, and then among those of its template. */
#include "plan.h"

static Step *rules_of(LineKind kind, const Launch *launch, const KernelIdentity *identity, const DeviceInfo *device)
{
    Digest digest = identity->build.digest;
    if (!has_steps(kind) || (kind == TEMPLATE && !template_of(&identity->build.digest, &digest))) return NULL;
    Text family = {0};
    add_family(&family, identity->name, &digest, launch->dimensions, launch->local);
    add_device_target(&family, device->platform, device->name);
    fall_back_on_former_name(kind, &family, device);
    Step *first = family.failed ? NULL : steps_named(kind, family.bytes);
    text_free(&family);
    return first;
}

Choice choose_rule(const Launch *launch, const LaunchKey *key, const DeviceInfo *device)
{
    Choice choice = {0};
    for (LineKind kind = RULE; kind <= TEMPLATE && !choice.step; kind++) {
        choice.families[kind] = choice.step = rules_of(kind, launch, key->identity, device);
        int index = 0;
        for (uint64_t found; choice.step && failed_guard(choice.step, launch, key, &found); index++) choice.step = choice.step->next;
        choice.indexes[kind] = choice.step ? index : -1;
    }
    return choice;
}

/* Each family that was tried has a line, so a launch's last one tells the outcome. */
void spool_choice(const Choice *choice, uint64_t slot)
{
    for (LineKind kind = RULE; kind <= TEMPLATE; kind++) {
        if (!choice->families[kind]) continue;
        Text line = {0};
        text_format(&line, "{\"type\":\"rule\",\"slot\":%" PRIu64 ",\"template\":%s", slot, kind == TEMPLATE ? "true" : "false");
        add_hex_field(&line, "family", choice->families[kind]->name);
        text_format(&line, ",\"index\":%d", choice->indexes[kind]);
        spool_line(&line);
    }
}
