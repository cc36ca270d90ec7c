/* The one lock that guards every map. It is never held while the driver is called, since the driver may call back. */
#include <pthread.h>

#include "layer.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void lock(void) { pthread_mutex_lock(&mutex); }
void unlock(void) { pthread_mutex_unlock(&mutex); }
