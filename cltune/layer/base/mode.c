/* dispatch/variables.c and the plan's reader set this. */

#include "base/mode.h"

Mode mode;
