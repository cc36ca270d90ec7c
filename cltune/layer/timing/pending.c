/* Holds events until they are complete, and then reads their times. That is done when the program has waited, and now and
 * then at an enqueue. The layer never waits for an event, and sets no callback, since those are slow on NVIDIA's driver. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/lock.h"
#include "base/threads.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "timing/pending.h"
#include "timing/queues.h"
#include "timing/times.h"
#include "timing/wall_clock.h"

/* Past MAX_PENDING events, calls go untimed. One look at an out-of-order queue passes over MAX_PASSED unfinished events. */
enum { MAX_PENDING = 1 << 16, MAX_PASSED = 32 };
enum { COLLECTING_INTERVAL_NS = 1000000, PATIENCE_NS = 20000000, SECOND_NS = 1000000000 };

typedef struct Pending {
    struct Pending *next;
    const Calls *calls; /* These are the calls of the library that the event came from. */
    cl_event event;
    Call call;
    bool is_first_part;
} Pending;

typedef struct { Pending *first, *last; } Chain;

/* One thread collects at a time. The layer's lock guards the lists, as others add to them meanwhile. */
static pthread_mutex_t collecting;
static PendingList *lists;
static atomic_int pending_count;
static _Atomic uint64_t next_collection_ns;

/* It checks for errors, so a callback on the collecting thread does not wait for itself. */
static void make_collecting_lock(void)
{
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(&collecting, &kind);
    pthread_mutexattr_destroy(&kind);
}

static Chain joined(Chain front, Chain back)
{
    if (!front.first || !back.first) return front.first ? front : back;
    front.last->next = back.first;
    return (Chain){front.first, back.last};
}

/* The caller holds the lock. */
static void store(PendingList *list, Chain chain)
{
    list->first = chain.first, list->last = chain.last;
    if (chain.first && !list->is_listed) list->next = lists, lists = list, list->is_listed = true;
}

/* Intel's CPU runtime 2026.2 calls a command complete when it drops it for a failed event in its wait list. */
static bool has_never_started(cl_ulong start, cl_ulong end) { return !start && end; }

/* A part of a split is timed from the end of the part before it, so the parts add up to the span of the whole call.
 * The result is false if the times show that the command did not run. */
static bool read_times(PendingList *list, const Pending *pending)
{
    cl_ulong start, end;
    if (pending->calls->GetEventProfilingInfo(pending->event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) ||
        pending->calls->GetEventProfilingInfo(pending->event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) || end < start)
        return true;
    if (has_never_started(start, end)) return false;
    const Call *call = &pending->call;
    bool follows = !pending->is_first_part && list->latest_slot == call->slot && list->latest_number == call->number;
    add_time(call, pending->is_first_part, end - (follows && list->latest_end <= end ? list->latest_end : start));
    list->latest_slot = call->slot, list->latest_number = call->number, list->latest_end = end;
    return true;
}

/* Frees the entry and gives true, unless its command has yet to end. A command that failed did not run. */
static bool settle(PendingList *list, Pending *pending)
{
    cl_int state;
    if (!pending->calls->GetEventInfo(pending->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL)) {
        if (state > CL_COMPLETE) return false;
        bool has_run = state == CL_COMPLETE && read_times(list, pending);
        if (!has_run && pending->is_first_part) count_sent(&pending->call, -1);
    }
    pending->calls->ReleaseEvent(pending->event);
    free(pending);
    pending_count--;
    return true;
}

/* On an out-of-order queue, unfinished events go to the back, so that those which are blocked cannot hide the others. */
static void collect_from(PendingList *list)
{
    lock();
    Chain rest = {list->first, list->last}, passed = {0};
    list->first = list->last = NULL;
    unlock();
    bool is_out_of_order = list->is_out_of_order;
    for (int left = is_out_of_order ? MAX_PASSED : 1; left && rest.first;) {
        Pending *pending = rest.first;
        rest.first = pending->next, pending->next = NULL;
        if (!settle(list, pending)) passed = joined(passed, (Chain){pending, pending}), left--;
    }
    lock();
    list->is_listed = false;
    store(list, joined(is_out_of_order ? joined(rest, passed) : joined(passed, rest), (Chain){list->first, list->last}));
    unlock();
}

static void collect_from_all(void)
{
    lock();
    PendingList *list = lists;
    lists = NULL;
    unlock();
    for (PendingList *next; list; list = next) {
        next = list->next;
        collect_from(list);
    }
    next_collection_ns = monotonic_ns() + COLLECTING_INTERVAL_NS;
}

/* The wait has an end, because the caller may be a callback that holds what the collecting thread needs of the driver. */
static bool begin_collecting(void)
{
    if (!pending_count) return false;
    if (!pthread_mutex_trylock(&collecting)) return true;
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_nsec += PATIENCE_NS;
    end.tv_sec += end.tv_nsec / SECOND_NS, end.tv_nsec %= SECOND_NS;
    return !pthread_mutex_timedlock(&collecting, &end);
}

void collect_times(void)
{
    if (!begin_collecting()) return;
    collect_from_all();
    pthread_mutex_unlock(&collecting);
}

static void collect_if_due(void)
{
    if (!pending_count || monotonic_ns() < next_collection_ns || pthread_mutex_trylock(&collecting)) return;
    collect_from_all();
    pthread_mutex_unlock(&collecting);
}

bool is_pending(cl_event event)
{
    if (!begin_collecting()) return false;
    bool is_found = false;
    lock();
    for (const PendingList *list = lists; list; list = list->next)
        for (const Pending *pending = list->first; pending && !is_found; pending = pending->next) is_found = pending->event == event;
    unlock();
    pthread_mutex_unlock(&collecting);
    return is_found;
}

cl_event *start_timer(Timer *timer, Call *call, cl_command_queue queue, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    *timer = (Timer){.call = call};
    if (call->slot == NO_SLOT) return event;
    PendingList *list = pending_list_of(queue);
    if (!call->is_planned) {
        collect_if_due();
        /* An event that the program wants is paid for anyway. On a CPU one costs little, and times vary too much to sample. */
        plan_call(call, event || (list && list->is_on_cpu), pending_count > MAX_PENDING / 2);
        if (pending_count >= MAX_PENDING) call->weight = 0;
    }
    timer->list = call->weight ? list : NULL;
    if (timer->list && (list->is_by_wall_clock || call->is_by_wall_clock)) timer->wall = start_wall_timer(queue, wait_count, waits);
    return timer->event = timer->list && !event ? &timer->own_event : event;
}

void stop_timer(Timer *timer, bool is_sent)
{
    Call *call = timer->call;
    bool is_first_part = !call->is_sent, is_own = timer->event == &timer->own_event;
    if (timer->wall) stop_wall_timer(timer->wall, is_sent ? *timer->event : NULL, call, is_first_part);
    if (call->slot == NO_SLOT || !is_sent) return;
    if (is_first_part) count_sent(call, 1), call->is_sent = true;
    if (!timer->list || !*timer->event) return;
    Pending *pending = timer->wall ? NULL : malloc(sizeof(Pending));
    if (!pending || (!is_own && untimed_driver.RetainEvent(*timer->event))) {
        if (is_own) untimed_driver.ReleaseEvent(timer->own_event);
        free(pending);
        return;
    }
    *pending = (Pending){NULL, &untimed_driver, *timer->event, *call, is_first_part};
    pending_count++;
    lock();
    store(timer->list, joined((Chain){timer->list->first, timer->list->last}, (Chain){pending, pending}));
    unlock();
}

/* The events are the parent's, which reads their times. */
static void forget_in_child(void)
{
    for (; lists; lists = lists->next) lists->first = lists->last = NULL, lists->is_listed = false;
    pending_count = 0;
    make_collecting_lock();
}

void start_pending(void)
{
    make_collecting_lock();
    pthread_atfork(NULL, NULL, forget_in_child);
    atexit(await_wall_timers);
}
