/* What this process's plan and variables call for. It is settled before any hook runs, so reading it needs no lock. */
#ifndef CLTUNE_BASE_MODE_H
#define CLTUNE_BASE_MODE_H

#include <stdbool.h>

typedef struct {
    bool logs_sources;
    bool is_recording; /* cltune listens for offers. */
    bool is_timing;
    bool is_comparing; /* Steps alternate with the program's own launches. */
    bool is_counting;
    bool is_quiet; /* A bundle says nothing to those who only use the program. */
    bool has_steps, has_wrappers, needs_templates;
} Mode;

extern Mode mode;

#endif
