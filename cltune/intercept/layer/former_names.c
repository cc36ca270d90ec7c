/* Lets a device whose target has changed use the lines that a table has under its former target. */
#include <string.h>

#include "plan.h"

static Map reserved_targets;

void reserve_target(const char *target) { map_put(&reserved_targets, target, strlen(target), &reserved_targets); }

static bool has_line(LineKind kind, const char *name) { return steps_named(kind, name) || (kind == ROW && is_kept(name)); }

/* `name` is an id or a family. It changes only if it has no line, and its former spelling has one. */
void fall_back_on_former_name(LineKind kind, Text *name, const DeviceInfo *device)
{
    if (name->failed || has_line(kind, name->bytes)) return;
    Text target = {0}, former = {0};
    add_former_target(&target, device->platform, device->name);
    /* No target holds an underscore. It is the last field of a family, and the compute units follow it in an id. */
    const char *end = kind == ROW ? strrchr(name->bytes, '_') : name->bytes + name->size, *start = end;
    while (start[-1] != '_') start--;
    text_format(&former, "%.*s%s%s", (int)(start - name->bytes), name->bytes, text_string(&target), end);
    if (!target.failed && !former.failed && has_line(kind, former.bytes) && !map_get(&reserved_targets, target.bytes, target.size)) {
        text_free(name);
        *name = former;
    } else {
        text_free(&former);
    }
    text_free(&target);
}
