/* Knows which values are handles, and where their memory lies. */
#ifndef CLTUNE_OBJECTS_OBJECTS_H
#define CLTUNE_OBJECTS_OBJECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/reuse.h"

void hook_objects(Calls *hooks);
bool find_svm(const void *pointer, char **start, size_t *size);

/* The caller of these holds the lock. */
ArgumentType type_of_handle(void *handle, uint64_t *serial);
void locate_argument(Argument *argument);
Use *use_of(const Argument *argument); /* This gives NULL for what is not memory. */

#endif
