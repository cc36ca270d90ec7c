/* The functions that a program gets in place of its library's, one set for each front.
 * Every parameter and result of OpenCL is an integer or a pointer, and so takes one word of a register or the stack. */
#include "front.h"

#define PARAMETER(name) uintptr_t name
#define ARGUMENT(name) name

#define DEFINE(front, name, count) \
    static uintptr_t name##_##front(LIST_##count(PARAMETER)) \
    { \
        const Entry *table = atomic_load_explicit(&fronts[front].dispatch, memory_order_acquire); \
        if (__builtin_expect(!table, 0)) table = start(&fronts[front], __builtin_return_address(0)); \
        return ((uintptr_t(*)(LIST_##count(PARAMETER)))table[PLACE_OF(name)])(LIST_##count(ARGUMENT)); \
    }
#define DEFINE_ALL(...) DEFINE(0, __VA_ARGS__) DEFINE(1, __VA_ARGS__) DEFINE(2, __VA_ARGS__) DEFINE(3, __VA_ARGS__)
EXPORTED_CALLS(DEFINE_ALL)

#define ENTER(front, name) [front][PLACE_OF(name)] = (Entry)name##_##front,
#define ENTER_ALL(name, count) ENTER(0, name) ENTER(1, name) ENTER(2, name) ENTER(3, name)
const Entry FORWARDERS[FRONTS][PLACES] = {EXPORTED_CALLS(ENTER_ALL)};
