/* What the host's processor can do, which decides the machine code that a CPU driver makes. */
#ifndef CLTUNE_BASE_PROCESSOR_H
#define CLTUNE_BASE_PROCESSOR_H

#include <stdint.h>

/* Has a bit for each extension of the instruction set. Those that a kernel's update can turn on or off are left out. */
uint64_t processor_features(void);

#endif
