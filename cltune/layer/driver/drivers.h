/* `driver` has the calls that lie beneath the layer: those of the next layer, of a loader, or of a vendor's library.
 * A process may have several, and a vendor's takes only its own handles. So a call always goes on to the library that
 * it came from, whose number the thread keeps meanwhile. */
#ifndef CLTUNE_DRIVERS_H
#define CLTUNE_DRIVERS_H

#include <stdatomic.h>
#include <stdbool.h>

#include "driver/opencl.h"

enum { MAX_DRIVERS = 8, NO_DRIVER = -1 };

typedef void (*Entry)(void);

extern Calls drivers[MAX_DRIVERS], untimed_drivers[MAX_DRIVERS], all_hooks, timing_hooks;
extern atomic_int driver_count;
extern _Thread_local int current_driver;

/* Thread-local storage is slow to reach from a library, and most processes have one driver. */
static inline bool has_several_drivers(void) { return atomic_load_explicit(&driver_count, memory_order_relaxed) > 1; }
#define driver (drivers[has_several_drivers() ? current_driver : 0])

/* When launches are timed, `driver` has the timing hooks in place of the library's calls, and they call this. */
#define untimed_driver (untimed_drivers[has_several_drivers() ? current_driver : 0])

/* This holds until the end of the block. */
#define USE_DRIVER(number) __attribute__((cleanup(restore_driver))) int outer_driver = switch_driver(number)
int switch_driver(int number);
void restore_driver(const int *number);

/* Only one thread adds a driver at a time. */
int add_driver(cl_uint count, const Entry *target);
void give_hooks(int number, cl_uint count, Entry *entries);

#endif
