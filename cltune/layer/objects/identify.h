/* Works out what a build will be, before it is tried. */
#ifndef CLTUNE_OBJECTS_IDENTIFY_H
#define CLTUNE_OBJECTS_IDENTIFY_H

#include "base/sha256.h"
#include "base/text.h"
#include "driver/opencl.h"
#include "objects/programs.h"

Text options_in_effect(const Program *program, const char *options);
Build identify(const Program *program, const DeviceBuild *target, const char *options);
void spool_source(const Text *source, const Digest *digest, const char *options);
Digest key_of_parts(const char *seed, cl_uint count, const cl_program *handles);

#endif
