/* Starts the layer's own threads, which take none of the program's signals. */
#include <signal.h>
#include <time.h>

#include "base/threads.h"

bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all, mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    bool is_started = !pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return is_started;
}

uint64_t monotonic_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}
