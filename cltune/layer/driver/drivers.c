/* Gives each library its own entry to every hook, which notes the library that the call came from. */
#include <stdatomic.h>
#include <string.h>

#include "driver/drivers.h"
#include "driver/opencl.h"
#include "driver/parameters.h"

Calls drivers[MAX_DRIVERS], untimed_drivers[MAX_DRIVERS], all_hooks, timing_hooks;
static Calls hooks_of[MAX_DRIVERS];
atomic_int driver_count;
_Thread_local int current_driver;

int switch_driver(int number)
{
    int outer = current_driver;
    current_driver = number;
    return outer;
}

void restore_driver(const int *number) { current_driver = *number; }

/* Gives NO_DRIVER for a library older than OpenCL 1.2, and when there is no room. Such a library is left alone. */
int add_driver(cl_uint count, const Entry *target)
{
    Calls calls;
#define TAKE(result, name, parameters) calls.name = PLACE_OF(cl##name) < count ? (result(*) parameters)target[PLACE_OF(cl##name)] : NULL;
    OPENCL_CALLS(TAKE)
    int number = 0;
    while (number < driver_count && memcmp(&untimed_drivers[number], &calls, sizeof calls)) number++;
    if (!calls.EnqueueMarkerWithWaitList || number == MAX_DRIVERS) return NO_DRIVER;
    if (number == driver_count) drivers[number] = untimed_drivers[number] = calls, driver_count++;
    return number;
}

#define EACH_DRIVER(X, ...) \
    X(0, __VA_ARGS__) X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__) \
    X(4, __VA_ARGS__) X(5, __VA_ARGS__) X(6, __VA_ARGS__) X(7, __VA_ARGS__)

#define DEFINE_ENTRY(number, result, name, types) \
    static result name##_##number(PARAMETERS types) \
    { \
        return number || has_several_drivers() ? name##_through(number, ARGUMENTS types) : hooks_of[0].name(ARGUMENTS types); \
    }
#define DEFINE_ENTRIES(result, name, types) \
    __attribute__((noinline)) static result name##_through(int number, PARAMETERS types) \
    { \
        USE_DRIVER(number); \
        return hooks_of[number].name(ARGUMENTS types); \
    } \
    EACH_DRIVER(DEFINE_ENTRY, result, name, types)
OPENCL_CALLS(DEFINE_ENTRIES)

void give_hooks(int number, cl_uint count, Entry *entries)
{
#define LIST_ENTRY(number, name) (Entry) name##_##number,
#define GIVE(result, name, types) \
    static const Entry name##_entries[MAX_DRIVERS] = {EACH_DRIVER(LIST_ENTRY, name)}; \
    if (timing_hooks.name && drivers[number].name) drivers[number].name = timing_hooks.name; \
    hooks_of[number].name = all_hooks.name ? all_hooks.name : timing_hooks.name; \
    if (PLACE_OF(cl##name) < count && hooks_of[number].name && drivers[number].name) entries[PLACE_OF(cl##name)] = name##_entries[number];
    OPENCL_CALLS(GIVE)
}
