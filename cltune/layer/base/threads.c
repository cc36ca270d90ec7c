/* Starts the layer's own threads, which take none of the program's signals. */
#include <signal.h>

#include "base.h"

bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all, mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    bool is_started = !pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return is_started;
}
