/* A second key for a binary of Intel's CPU runtime. It is empty for any other binary. */
#ifndef CLTUNE_IDS_CODE_KEY_H
#define CLTUNE_IDS_CODE_KEY_H

#include <stddef.h>

#include "base/sha256.h"

Digest code_key(const unsigned char *binary, size_t size);

#endif
