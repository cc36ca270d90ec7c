/* Gives each library its own entry to every hook, which notes the library that the call came from. */
#include <string.h>

#include "drivers.h"

Calls drivers[MAX_DRIVERS], all_hooks;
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
#define TAKE(place, result, name, parameters) calls.name = place < count ? (result(*) parameters)target[place] : NULL;
    OPENCL_CALLS(TAKE)
    int number = 0;
    while (number < driver_count && memcmp(&drivers[number], &calls, sizeof calls)) number++;
    if (!calls.EnqueueMarkerWithWaitList || number == MAX_DRIVERS) return NO_DRIVER;
    if (number == driver_count) drivers[number] = calls, driver_count++;
    return number;
}

/* OPENCL_CALLS has only the types of parameters. These give each a name, by its place from the end. */
#define EACH_1(F, type) F(type, 1)
#define EACH_2(F, type, ...) F(type, 2), EACH_1(F, __VA_ARGS__)
#define EACH_3(F, type, ...) F(type, 3), EACH_2(F, __VA_ARGS__)
#define EACH_4(F, type, ...) F(type, 4), EACH_3(F, __VA_ARGS__)
#define EACH_5(F, type, ...) F(type, 5), EACH_4(F, __VA_ARGS__)
#define EACH_6(F, type, ...) F(type, 6), EACH_5(F, __VA_ARGS__)
#define EACH_7(F, type, ...) F(type, 7), EACH_6(F, __VA_ARGS__)
#define EACH_8(F, type, ...) F(type, 8), EACH_7(F, __VA_ARGS__)
#define EACH_9(F, type, ...) F(type, 9), EACH_8(F, __VA_ARGS__)
#define EACH_10(F, type, ...) F(type, 10), EACH_9(F, __VA_ARGS__)
#define ELEVENTH(a, b, c, d, e, f, g, h, i, j, k, ...) k
#define EACH(F, ...) ELEVENTH(__VA_ARGS__, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, )(F, __VA_ARGS__)
#define AS_PARAMETER(type, place) type value_##place
#define AS_ARGUMENT(type, place) value_##place
#define PARAMETERS(...) EACH(AS_PARAMETER, __VA_ARGS__)
#define ARGUMENTS(...) EACH(AS_ARGUMENT, __VA_ARGS__)

#define EACH_DRIVER(X, ...) \
    X(0, __VA_ARGS__) X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__) \
    X(4, __VA_ARGS__) X(5, __VA_ARGS__) X(6, __VA_ARGS__) X(7, __VA_ARGS__)

#define DEFINE_ENTRY(number, result, name, types) \
    static result name##_##number(PARAMETERS types) \
    { \
        return number || has_several_drivers() ? name##_through(number, ARGUMENTS types) : all_hooks.name(ARGUMENTS types); \
    }
#define DEFINE_ENTRIES(place, result, name, types) \
    __attribute__((noinline)) static result name##_through(int number, PARAMETERS types) \
    { \
        USE_DRIVER(number); \
        return all_hooks.name(ARGUMENTS types); \
    } \
    EACH_DRIVER(DEFINE_ENTRY, result, name, types)
OPENCL_CALLS(DEFINE_ENTRIES)

void give_hooks(int number, cl_uint count, Entry *entries)
{
#define LIST_ENTRY(number, name) (Entry) name##_##number,
#define GIVE(place, result, name, types) \
    static const Entry name##_entries[MAX_DRIVERS] = {EACH_DRIVER(LIST_ENTRY, name)}; \
    if (place < count && all_hooks.name && drivers[number].name) entries[place] = name##_entries[number];
    OPENCL_CALLS(GIVE)
}
