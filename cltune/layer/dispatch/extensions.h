/* Follows the functions that a program gets by name. */
#ifndef CLTUNE_DISPATCH_EXTENSIONS_H
#define CLTUNE_DISPATCH_EXTENSIONS_H

#include "driver/extension_calls.h"

void *follow_extension(const char *name, void *real);

DECLARE_FOLLOWER(GetExtensionFunctionAddress)
DECLARE_FOLLOWER(GetExtensionFunctionAddressForPlatform)

#endif
