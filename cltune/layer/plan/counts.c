/* Counts what became of each id's enqueues. An enqueue only adds to a counter in memory. A thread adds those to the file
 * while there is news, and so does the exit. A mapped file would lose nothing, but cutting it short would kill the program. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/files.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/text.h"
#include "base/threads.h"
#include "plan/counts.h"
#include "plan/counts_file.h"
#include "plan/states.h"

/* Between two writes the thread rests for a while, and longer where the last one was slow. */
static const int64_t LEAST_REST_NS = 200000000, MOST_REST_NS = 10000000000, REST_FACTOR = 100, NS_PER_SECOND = 1000000000;

static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER; /* The exit waits for a write that the thread has begun. */
static char *path;
static Map tallies_by_id;
static Tally *_Atomic newest_tally;
static atomic_bool has_news, has_writer, has_warned;

Tally *tally_for(const char *id)
{
    if (!path) return NULL;
    lock();
    Tally *tally = map_get(&tallies_by_id, id, strlen(id));
    if (!tally && (tally = calloc(1, sizeof *tally + strlen(id) + 1))) {
        strcpy(tally->id, id);
        map_put(&tallies_by_id, id, strlen(id), tally);
        tally->older = newest_tally, newest_tally = tally;
    }
    unlock();
    return tally;
}

static void write_counts(void)
{
    pthread_mutex_lock(&writing);
    const char *problem = add_to_counts_file(path, newest_tally);
    pthread_mutex_unlock(&writing);
    if (!problem || atomic_exchange(&has_warned, true)) return;
    Text warning = {0};
    text_format(&warning, "cltune: cannot add the counts to %s: %s\n", path, problem);
    print_warning(&warning);
}

/* The thread ends when the program is idle. News that comes just then is seen by it, or else starts another. */
static void *write_while_busy(void *unused)
{
    do {
        while (atomic_exchange(&has_news, false)) {
            int64_t start = (int64_t)monotonic_ns();
            write_counts();
            int64_t rest = LEAST_REST_NS + REST_FACTOR * ((int64_t)monotonic_ns() - start);
            if (rest > MOST_REST_NS) rest = MOST_REST_NS;
            nanosleep(&(struct timespec){rest / NS_PER_SECOND, rest % NS_PER_SECOND}, NULL);
        }
        has_writer = false;
    } while (has_news && !atomic_exchange(&has_writer, true));
    return unused;
}

/* If it cannot be started, the exit still writes the counts. */
static void start_writer(void)
{
    pthread_t thread;
    if (start_thread(&thread, write_while_busy, NULL)) pthread_detach(thread);
}

void count_outcome(const LaunchState *state, bool was_step_left_out)
{
    Outcome outcome = state->outcome;
    if (state->had_step && !state->step) outcome = REFUSED;
    else if (was_step_left_out) outcome = MISSED;
    state->tally->unwritten[outcome]++;
    if (has_news) return;
    has_news = true;
    if (!atomic_exchange(&has_writer, true)) start_writer();
}

/* What was counted before the fork is the parent's to write. */
static void in_forked_child(void)
{
    pthread_mutex_init(&writing, NULL);
    has_news = false;
    has_writer = false;
    for (Tally *tally = newest_tally; tally; tally = tally->older)
        for (Outcome outcome = 0; outcome < OUTCOMES; outcome++)
            if (tally->unwritten[outcome]) tally->unwritten[outcome] = 0;
}

/* The path is made absolute, since the program may change its working folder. */
void start_counting(const char *name)
{
    char *folder = *name == '/' ? NULL : realpath(".", NULL);
    Text whole = {0};
    text_format(&whole, "%s%s%s", folder ? folder : "", folder ? "/" : "", name);
    free(folder);
    if (!whole.failed && !pthread_atfork(NULL, NULL, in_forked_child) && !atexit(write_counts)) path = whole.bytes;
    else text_free(&whole);
}
