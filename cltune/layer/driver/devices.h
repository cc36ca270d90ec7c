/* What the layer asks of a device. */
#ifndef CLTUNE_DRIVER_DEVICES_H
#define CLTUNE_DRIVER_DEVICES_H

#include <stdbool.h>

#include "driver/opencl.h"

typedef struct {
    char platform[1024], name[1024], version[1024];
    cl_uint units;
    bool is_cpu;
} DeviceInfo;

void describe_device(cl_device_id device, DeviceInfo *info);
cl_device_id root_of(cl_device_id device);
bool allows_non_uniform_groups(cl_device_id device, const char *options);

#endif
