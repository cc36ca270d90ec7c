/* Timing lies between the rest of the layer and the driver. The layer says whose call comes next, and timing gets an
 * event for it. */
#ifndef CLTUNE_TIMING_TIMING_H
#define CLTUNE_TIMING_TIMING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/mode.h"
#include "driver/opencl.h"
#include "timing/times.h"

/* Transfers and builds are not counted while a thread does cltune's own work. */
typedef struct {
    Call call;
    bool is_own_work;
} Activity;

void hook_timing(Calls *hooks);
void time_in_slot(uint64_t slot);
bool is_turn_of_step(void);
bool is_own_work(void);
void begin_activity(Activity *outer, bool is_own);
void end_activity(const Activity *outer);

static inline void end_launch(const Activity *outer)
{
    if (mode.is_timing) {
        end_activity(outer);
    }
}

/* Until the end of the block, all that this thread does is cltune's own work, except for the launch itself. */
#define TIME_LAUNCH                                                                                                    \
    __attribute__((cleanup(end_launch))) Activity outer_activity;                                                      \
    if (mode.is_timing) {                                                                                              \
        begin_activity(&outer_activity, true);                                                                         \
    }

#endif
