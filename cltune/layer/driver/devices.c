/* What the layer asks of a device. */
#include <stdlib.h>
#include <string.h>

#include "driver/devices.h"
#include "driver/drivers.h"
#include "ids/digest.h"
#include "ids/names.h"

static cl_device_id parent_of(cl_device_id device)
{
    cl_device_id parent = NULL;
    driver.GetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL);
    return parent == device ? NULL : parent;
}

/* Gives the device itself unless it is a sub-device. */
cl_device_id root_of(cl_device_id device)
{
    for (cl_device_id parent; (parent = parent_of(device));) device = parent;
    return device;
}

bool is_recordable(cl_command_queue queue)
{
    cl_ulong properties = 0;
    driver.GetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & QUEUE_RECORDABLE_QCOM;
}

static cl_uint units_of(cl_device_id device)
{
    cl_uint units = 0;
    driver.GetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    return units;
}

void describe_device(cl_device_id device, DeviceInfo *info)
{
    cl_platform_id platform = NULL;
    cl_ulong type = 0;
    char version[1024] = "";
    *info = (DeviceInfo){.units = units_of(device)};
    driver.GetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    driver.GetDeviceInfo(device, CL_DEVICE_NAME, sizeof info->name - 1, info->name, NULL);
    driver.GetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    complete_device_name(info->name, sizeof info->name, version);
    driver.GetDeviceInfo(device, CL_DRIVER_VERSION, sizeof info->version - 1, info->version, NULL);
    driver.GetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (platform) driver.GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info->platform - 1, info->platform, NULL);
    info->is_cpu = type & CL_DEVICE_TYPE_CPU;
}

/* Every OpenCL 2 device has non-uniform work-groups, and from 3.0 on they are optional. */
static bool has_non_uniform_groups(cl_device_id device)
{
    char version[1024] = "";
    cl_uint is_supported = 0;
    driver.GetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    const char *space = strchr(version, ' ');
    char major = space ? space[1] : '1';
    if (major > '2')
        driver.GetDeviceInfo(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof is_supported, &is_supported, NULL);
    return major == '2' || is_supported;
}

static bool has_extension(cl_device_id device, const char *name)
{
    size_t size = 0;
    char *all = driver.GetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, NULL, &size) ? NULL : calloc(size + 1, 1);
    bool has_it = all && !driver.GetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, all, NULL) && strstr(all, name);
    free(all);
    return has_it;
}

static bool is_word(const char *word, size_t size, const char *expected) { return size == strlen(expected) && !memcmp(word, expected, size); }

/* They need OpenCL C 2.0 or later, where the last -cl-std counts, or else Arm's extension and its option.
 * This must agree with allows_non_uniform_groups in cltune/runtime/quirks.py. */
bool allows_non_uniform_groups(cl_device_id device, const char *options)
{
    static const char STANDARD[] = "-cl-std=CL";
    char major = '1';
    bool has_arm_option = false;
    size_t size;
    for (const char *word; word = next_word(&options, &size), size;) {
        if (is_word(word, size, "-cl-uniform-work-group-size")) return false;
        has_arm_option |= is_word(word, size, "-cl-arm-non-uniform-work-group-size");
        if (!strncmp(word, STANDARD, strlen(STANDARD))) major = word[strlen(STANDARD)];
    }
    if (has_arm_option && has_extension(device, "cl_arm_non_uniform_work_group_size")) return true;
    return (major == '2' || major == '3') && has_non_uniform_groups(device);
}
