/* A front takes the program's calls to one OpenCL library that ignores layers, and passes them through the layer. */
#ifndef CLTUNE_FRONT_H
#define CLTUNE_FRONT_H

#include <stdatomic.h>

#include "calls.h"
#include "object.h"

#if !defined(__LP64__)
#error "Calls are forwarded as 64-bit words."
#endif

typedef void (*Entry)(void);

typedef struct {
    /* Where calls go: the layer's table or `real`. It is NULL until the program's first call. */
    const Entry *_Atomic dispatch;
    Entry real[PLACES];
    Object library;
    const Entry *forwarders;
    /* The thread that is starting the layer. */
    _Atomic uintptr_t starter;
    bool is_taken;
} Front;

enum { FRONTS = 4 };
extern Front fronts[FRONTS];
extern const Entry FORWARDERS[FRONTS][PLACES];

/* Reads which layer to host. It is false if there is none. */
bool find_layer(void);
bool is_opencl_library(const struct link_map *map);
/* The table for a call that finds no `dispatch` yet. */
const Entry *start(Front *front, const void *caller);

#endif
