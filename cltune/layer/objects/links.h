/* Follows clCompileProgram and clLinkProgram. */
#ifndef CLTUNE_OBJECTS_LINKS_H
#define CLTUNE_OBJECTS_LINKS_H

#include "driver/opencl.h"

void hook_links(Calls *hooks);

#endif
