/* Lets cltune decide what is recorded. */
#ifndef CLTUNE_RECORD_OFFERS_H
#define CLTUNE_RECORD_OFFERS_H

#include "driver/launch.h"
#include "plan/states.h"

void set_offer_socket(const char *path);
void offer_if_due(const Launch *launch, LaunchState *state);

#endif
