/* Timing lies between the rest of the layer and the driver, as it does beneath cltune's pyopencl hook. Each of those says
 * whose call comes next. Timing gets an event for it, and reads the event's times once it is complete. */
#ifndef CLTUNE_TIMING_H
#define CLTUNE_TIMING_H

#include "layer.h"

/* variables.c sets these. `is_comparing` says that steps alternate with the program's own launches. */
extern bool is_timing, is_comparing;
bool may_be_timing(void);

/* The hook passes these numbers. The single times of the last two are kept. */
typedef enum { OWN_WORK = -1, OWN_LAUNCH, STEP, SAMPLED_OWN_LAUNCH, SAMPLED_STEP } Arm;

/* No launch has one of these slots. Nothing is timed in the first. */
enum { NO_SLOT, UNACCOUNTED_SLOT, TRANSFER_SLOT, BUILD_SLOT, HOST_COPY_SLOT, FIRST_LAUNCH_SLOT = 8 };

static inline uint64_t slot_of(const LaunchState *state) { return state && state->calls ? state->slot : UNACCOUNTED_SLOT; }

/* One call of a launch, which is several commands if it is split, or one transfer.
 * It stands for `weight` calls, and is not timed if that is 0. Its single time goes to `sample`, if it has one. */
typedef struct {
    uint64_t slot, number;
    Arm arm;
    bool is_planned, is_sent;
    uint32_t weight, sample_number;
    Counter *sample;
} Call;

/* times.c keeps the times in the spool, and picks the calls to time. */
bool has_time_files(const char *folder);
bool open_time_files(const char *folder);
void plan_call(Call *call, bool is_event_cheap, bool is_short_of_room);
void count_sent(const Call *call, int change);
void add_time(const Call *call, bool is_first_part, uint64_t ns);
void add_host_time(uint64_t slot, uint64_t ns);
Arm next_arm(uint64_t slot);

/* The events of one queue whose times have not been read, oldest first. Only pending.c looks inside. */
typedef struct PendingList {
    struct Pending *first, *last;
    struct PendingList *next;
    bool is_listed;
    atomic_bool is_out_of_order, is_on_cpu;
    uint64_t latest_slot, latest_number, latest_end;
} PendingList;

/* queues.c gives every queue profiling, and hides that. A queue that has no profiling has no list. */
void hook_queues(Calls *hooks);
PendingList *pending_list_of(cl_command_queue queue);

/* pending.c holds events until they are complete. A timer goes round one enqueue, and gives it the place for its event. */
typedef struct { Call *call; PendingList *list; cl_event own_event, *event; } Timer;
void start_pending(void);
cl_event *start_timer(Timer *timer, Call *call, cl_command_queue queue, cl_event *event);
void stop_timer(Timer *timer, bool is_sent);
void collect_times(void);
bool is_pending(cl_event event);
uint64_t monotonic_ns(void);

/* timing.c knows what each thread is doing. Transfers and builds are not counted while that is cltune's own work. */
typedef struct { Call call; bool is_own_work; } Activity;
void hook_timing(Calls *hooks);
void time_as(uint64_t slot, Arm arm);
void time_in_slot_of(const LaunchState *state);
bool is_turn_of_step(const LaunchState *state);
bool is_own_work(void);
void begin_activity(Activity *outer, bool is_own);
void end_activity(const Activity *outer);

static inline void end_launch(const Activity *outer)
{
    if (is_timing) end_activity(outer);
}

/* Until the end of the block, all that this thread does is cltune's own work, except for the launch itself. */
#define TIME_LAUNCH \
    __attribute__((cleanup(end_launch))) Activity outer_activity; \
    if (is_timing) begin_activity(&outer_activity, true)

/* transfers.c and host_times.c time what is not a kernel, and waits.c sees the program wait. */
void hook_transfers(Calls *hooks);
void hook_host_times(Calls *hooks);
void hook_waits(Calls *hooks);

#endif
