/* Times commands by the host's clock, where their events give no true time. */
#ifndef CLTUNE_TIMING_WALL_CLOCK_H
#define CLTUNE_TIMING_WALL_CLOCK_H

#include <stdbool.h>

#include "driver/opencl.h"
#include "timing/times.h"

typedef struct WallTimer WallTimer;

bool has_stuck_clock(cl_context context, cl_device_id device);

/* These go round one enqueue. `event` is NULL if that failed. */
WallTimer *start_wall_timer(cl_command_queue queue, cl_uint wait_count, const cl_event *waits);
void stop_wall_timer(WallTimer *timer, cl_event event, const Call *call, bool is_first_part);

/* A driver may call back a moment after the program has stopped waiting, and the program may then exit. */
void await_wall_timers(void);

#endif
