/* One lock guards every map. It is never held while the driver is called, since the driver may call back. */
#ifndef CLTUNE_BASE_LOCK_H
#define CLTUNE_BASE_LOCK_H

void lock(void);
void unlock(void);

#endif
