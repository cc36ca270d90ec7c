/* Follows clBuildProgram. */
#ifndef CLTUNE_OBJECTS_BUILDS_H
#define CLTUNE_OBJECTS_BUILDS_H

#include "base/sha256.h"
#include "driver/opencl.h"
#include "objects/contexts.h"

/* Work that goes on beside a build. `finish` gets what `start` gave, unless that is NULL. */
typedef struct {
    void *(*start)(Context *context, cl_device_id device, const Digest *program);
    void (*finish)(void *work);
} BuildCompanion;

void accompany_builds(BuildCompanion given);
void hook_builds(Calls *hooks);

#endif
