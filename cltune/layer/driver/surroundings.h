/* What a launch's id and scope take from its device and from the environment. */
#ifndef CLTUNE_DRIVER_SURROUNDINGS_H
#define CLTUNE_DRIVER_SURROUNDINGS_H

#include <stdint.h>

#include "base/sha256.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/opencl.h"

typedef struct {
    DeviceInfo device;
    const char *target;
    Text settings;
    Digest of_settings, of_version; /* These are cut short, as a plan has them. */
} Surroundings;

/* `generation` tells apart the devices that have had one handle. The result is never freed, and may be NULL. */
const Surroundings *surroundings_of(cl_device_id device, uint32_t generation);

#endif
