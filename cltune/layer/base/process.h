/* What the layer asks about its process, in ways that glibc, musl and Bionic all have. */
#ifndef CLTUNE_BASE_PROCESS_H
#define CLTUNE_BASE_PROCESS_H

#include "base/text.h"

/* Gives NULL in a program with raised privileges, whose user must not choose the files that it opens. */
const char *trusted_variable(const char *name);

/* Adds the name that the program was started by, without its folder. */
void add_program_name(Text *text);

#endif
