/* The variables by which a driver compiles otherwise. The plan lists them; see cltune/model/driver_variables.py. */
#ifndef CLTUNE_DRIVER_SETTINGS_H
#define CLTUNE_DRIVER_SETTINGS_H

#include "base/text.h"

typedef enum { BUILD_FLAGS, SETTING, IDLE_VARIABLE, VARIABLE_ROLES } VariableRole;

void list_variable(VariableRole role, const char *platform_glob, const char *variable_glob);

/* Adds a space and the value of each variable that holds build options. */
void add_build_flags(Text *options, const char *platform);

/* Gives a sorted line NAME=VALUE for each setting. The caller frees it. */
Text settings_of(const char *platform);

#endif
