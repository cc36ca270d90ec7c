/* Hands the program the layer's version of each extension function that is followed. Every platform has a function of its
 * own under the same name, so each name has several trampolines, and each trampoline remembers one driver's function,
 * and the library through which the program asked for it. */
#include <string.h>

#include "base/lock.h"
#include "dispatch/command_buffers.h"
#include "dispatch/extensions.h"
#include "driver/drivers.h"
#include "driver/extension_calls.h"
#include "objects/arguments.h"
#include "timing/queues.h"

enum { TRAMPOLINES = 8 };

typedef struct { const char *name; void *trampolines[TRAMPOLINES], **reals; int *driver_numbers; } Extension;

#define EACH_TRAMPOLINE(X, ...) \
    X(0, __VA_ARGS__) X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__) \
    X(4, __VA_ARGS__) X(5, __VA_ARGS__) X(6, __VA_ARGS__) X(7, __VA_ARGS__)

#define DEFINE_TRAMPOLINE(number, result, name, parameters, names) \
    static result name##_##number parameters \
    { \
        USE_DRIVER(driver_of_##name[number]); \
        return follow_##name((name)real_##name[number], UNPACK names); \
    }
#define DEFINE_TRAMPOLINES(result, name, parameters, names) \
    static void *real_##name[TRAMPOLINES]; \
    static int driver_of_##name[TRAMPOLINES]; \
    EACH_TRAMPOLINE(DEFINE_TRAMPOLINE, result, name, parameters, names)
EXTENSION_CALLS(DEFINE_TRAMPOLINES)

#define LIST_TRAMPOLINE(number, name) (void *)name##_##number,
#define LIST_EXTENSION(result, name, parameters, names) \
    {"cl" #name, {EACH_TRAMPOLINE(LIST_TRAMPOLINE, name)}, real_##name, driver_of_##name},
static const Extension EXTENSIONS[] = {EXTENSION_CALLS(LIST_EXTENSION)};

static void *trampoline_to(const Extension *extension, void *real)
{
    int number = 0;
    lock();
    while (number < TRAMPOLINES && extension->reals[number] && extension->reals[number] != real) number++;
    if (number < TRAMPOLINES && !extension->reals[number]) extension->reals[number] = real, extension->driver_numbers[number] = current_driver;
    unlock();
    return number < TRAMPOLINES ? extension->trampolines[number] : NULL;
}

/* Gives the function that the program should call in place of `real`. */
void *follow_extension(const char *name, void *real)
{
    static const char SETTER[] = "clSetKernelArg";
    if (!name || !real) return real;
    void *trampoline = NULL;
    for (size_t i = 0; i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++)
        if (!strcmp(name, EXTENSIONS[i].name)) trampoline = trampoline_to(&EXTENSIONS[i], real);
    if (!trampoline && !strncmp(name, SETTER, strlen(SETTER))) note_unknown_setter();
    return trampoline ? trampoline : real;
}

void *follow_GetExtensionFunctionAddress(GetExtensionFunctionAddress real, const char *name)
{
    return follow_extension(name, real(name));
}

void *follow_GetExtensionFunctionAddressForPlatform(GetExtensionFunctionAddressForPlatform real, cl_platform_id platform,
                                                    const char *name)
{
    return follow_extension(name, real(platform, name));
}
