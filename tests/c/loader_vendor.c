/* Stands in for a vendor's library that is no loader, on top of the real library at BACKEND. It stops at OpenCL 1.2,
 * has no symbol versions, and calls one of its own exports. Its queues and kernels cannot be dereferenced. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Khronos's declarations would clash with the untyped ones below. */
#define CLTUNE_OPENCL_H
typedef void *cl_icd_dispatch;
#include "loader/calls.h"

#define TAG ((uintptr_t)0x7a7a << 48)
#define PARAMETER(name) uintptr_t name
#define UNTAGGED(name) (name >> 48 == TAG >> 48 ? name ^ TAG : name)
#define IS_TAGGED(name) (!strcmp(name, "clCreateCommandQueue") || !strcmp(name, "clCreateKernel"))

/* The linker script of the test hides the calls of later versions. */
#define FORWARD(name, count) \
    uintptr_t name(LIST_##count(PARAMETER)) \
    { \
        uintptr_t (*real)(LIST_##count(PARAMETER)) = dlsym(dlopen(BACKEND, RTLD_NOW | RTLD_DEEPBIND), #name); \
        return real(LIST_##count(UNTAGGED)) | (IS_TAGGED(#name) ? TAG : 0); \
    }
EXPORTED_CALLS(FORWARD)

uintptr_t launch_from_within(uintptr_t queue, uintptr_t kernel)
{
    size_t one = 1;
    return clEnqueueNDRangeKernel(queue, kernel, 1, 0, (uintptr_t)&one, 0, 0, 0, 0);
}
