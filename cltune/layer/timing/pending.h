/* Holds events until they are complete, and then reads their times. */
#ifndef CLTUNE_TIMING_PENDING_H
#define CLTUNE_TIMING_PENDING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "driver/opencl.h"
#include "timing/times.h"
#include "timing/wall_clock.h"

/* The events of one queue whose times have not been read, oldest first. */
typedef struct PendingList {
    struct Pending *first, *last;
    struct PendingList *next;
    bool is_listed;
    atomic_bool is_out_of_order, is_on_cpu, is_by_wall_clock;
    uint64_t latest_slot, latest_number, latest_end;
} PendingList;

/* A timer goes round one enqueue, and gives it the place for its event. */
typedef struct {
    Call *call;
    PendingList *list;
    WallTimer *wall;
    cl_event own_event, *event;
} Timer;

void start_pending(void);
cl_event *start_timer(Timer *timer, Call *call, cl_command_queue queue, cl_uint wait_count, const cl_event *waits,
                      cl_event *event);
void stop_timer(Timer *timer, bool is_sent);
void collect_times(void);
bool is_pending(cl_event event);

#endif
