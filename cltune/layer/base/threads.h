/* The layer's own threads take none of the program's signals. */
#ifndef CLTUNE_BASE_THREADS_H
#define CLTUNE_BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument);
uint64_t monotonic_ns(void);

#endif
