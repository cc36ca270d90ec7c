/* Compiles only if the layer's own declarations agree with Khronos's. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#include <CL/cl_icd.h>
#include <CL/cl_layer.h>

#define OPENCL_TYPES_ARE_DECLARED
#include "opencl.h"

#define CHECK_CONSTANT(name, value) _Static_assert(CL_##name == value, #name);
OPENCL_CONSTANTS(CHECK_CONSTANT)

#define CHECK_CALL(place, result, name, parameters) \
    _Static_assert(offsetof(cl_icd_dispatch, cl##name) == place * sizeof(void *), "the place of " #name); \
    _Static_assert(__builtin_types_compatible_p(__typeof__(&cl##name), result(*) parameters), "the type of " #name);
OPENCL_CALLS(CHECK_CALL)

#define CHECK_LOOK_UP(place, name) _Static_assert(offsetof(cl_icd_dispatch, cl##name) == place * sizeof(void *), #name);
OPENCL_LOOK_UPS(CHECK_LOOK_UP)

_Static_assert(sizeof(cl_int) == 4 && (cl_int)-1 < 0 && sizeof(cl_uint) == 4 && sizeof(cl_ulong) == 8, "integers");
