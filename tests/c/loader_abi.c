/* Compiles only if each forwarded call has Khronos's place and number of parameters. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include "../../cltune/intercept/loader/calls.h"

#define ZERO(name) 0
#define CHECK(place, name, count) \
    _Static_assert(offsetof(cl_icd_dispatch, name) == place * sizeof(void *), "the place of " #name); \
    _Static_assert(sizeof((name(LIST_##count(ZERO)), 0)), "the parameters of " #name);
EXPORTED_CALLS(CHECK)

_Static_assert(sizeof(cl_icd_dispatch) >= PLACES * sizeof(void *), "the table's size");
