/* What the layer asks of a device. */
#ifndef CLTUNE_DRIVER_DEVICES_H
#define CLTUNE_DRIVER_DEVICES_H

#include <stdbool.h>

#include "driver/opencl.h"

enum { QUEUE_RECORDABLE_QCOM = 1 << 30 };

typedef struct {
    char platform[1024], name[1024], version[1024];
    cl_uint units;
    bool is_cpu;
} DeviceInfo;

void describe_device(cl_device_id device, DeviceInfo *info);
/* Whether it is one of Qualcomm's recordable queues, whose enqueues the program changes and replays later. */
bool is_recordable(cl_command_queue queue);
cl_device_id root_of(cl_device_id device);
bool allows_non_uniform_groups(cl_device_id device, const char *options);

#endif
