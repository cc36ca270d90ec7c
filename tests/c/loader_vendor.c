/* Stands in for a vendor's library that is no loader, on top of the real library at BACKEND. It stops at OpenCL 1.2,
 * has no symbol versions, and calls one of its own exports. Its queues and kernels cannot be dereferenced. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

#include "../../cltune/intercept/loader/calls.h"

#define TAG ((uintptr_t)0x7a7a << 48)
#define PARAMETER(name) uintptr_t name
#define UNTAGGED(name) (name >> 48 == TAG >> 48 ? name ^ TAG : name)
enum { CREATE_QUEUE = 9, CREATE_KERNEL = 34 };

/* The linker script of the test hides the calls of later versions. */
#define FORWARD(place, name, count) \
    uintptr_t name(LIST_##count(PARAMETER)) \
    { \
        uintptr_t (*real)(LIST_##count(PARAMETER)) = dlsym(dlopen(BACKEND, RTLD_NOW | RTLD_DEEPBIND), #name); \
        return real(LIST_##count(UNTAGGED)) | (place == CREATE_QUEUE || place == CREATE_KERNEL ? TAG : 0); \
    }
EXPORTED_CALLS(FORWARD)

uintptr_t launch_from_within(uintptr_t queue, uintptr_t kernel)
{
    size_t one = 1;
    return clEnqueueNDRangeKernel(queue, kernel, 1, 0, (uintptr_t)&one, 0, 0, 0, 0);
}
