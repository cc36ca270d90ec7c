/* Learns which source a program's binaries come from. */
#ifndef CLTUNE_OBJECTS_PROGRAM_BINARIES_H
#define CLTUNE_OBJECTS_PROGRAM_BINARIES_H

#include "driver/opencl.h"
#include "objects/programs.h"

void hook_program_binaries(Calls *hooks);
void note_binary(cl_kernel kernel, KernelIdentity *identity);

#endif
