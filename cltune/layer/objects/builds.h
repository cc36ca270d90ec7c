/* Follows clBuildProgram. */
#ifndef CLTUNE_OBJECTS_BUILDS_H
#define CLTUNE_OBJECTS_BUILDS_H

#include "driver/opencl.h"

void hook_builds(Calls *hooks);

#endif
