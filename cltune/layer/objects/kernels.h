/* Follows kernel objects from their making to their release. */
#ifndef CLTUNE_OBJECTS_KERNELS_H
#define CLTUNE_OBJECTS_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/contexts.h"
#include "objects/programs.h"

void hook_kernels(Calls *hooks);

/* The plan names the kernels whose arguments matter, so that the others pay nothing. */
void follow_kernels_named(const char *name, size_t size);
bool is_followed(const char *name);
bool may_have_arguments(cl_kernel handle);

/* The caller of these holds the lock. */
KernelIdentity *identity_of(cl_kernel handle, cl_device_id device, const char **pattern);
Arguments *arguments_of(cl_kernel handle);
Context *context_of(cl_kernel handle);

#endif
