/* What the layer asks of a device. */
#include <string.h>

#include "layer.h"

static cl_device_id parent_of(cl_device_id device)
{
    cl_device_id parent = NULL;
    driver.GetDeviceInfo(device, OCL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL);
    return parent == device ? NULL : parent;
}

/* Gives the device itself unless it is a sub-device. */
cl_device_id root_of(cl_device_id device)
{
    for (cl_device_id parent; (parent = parent_of(device));) device = parent;
    return device;
}

static cl_uint units_of(cl_device_id device)
{
    cl_uint units = 0;
    driver.GetDeviceInfo(device, OCL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    return units;
}

void describe_device(cl_device_id device, DeviceInfo *info)
{
    cl_platform_id platform = NULL;
    cl_ulong type = 0;
    char version[1024] = "";
    *info = (DeviceInfo){.units = units_of(device)};
    driver.GetDeviceInfo(device, OCL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    driver.GetDeviceInfo(device, OCL_DEVICE_NAME, sizeof info->name - 1, info->name, NULL);
    driver.GetDeviceInfo(device, OCL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    complete_device_name(info->name, sizeof info->name, version);
    driver.GetDeviceInfo(device, OCL_DRIVER_VERSION, sizeof info->version - 1, info->version, NULL);
    driver.GetDeviceInfo(device, OCL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (platform) driver.GetPlatformInfo(platform, OCL_PLATFORM_NAME, sizeof info->platform - 1, info->platform, NULL);
    info->is_cpu = type & OCL_DEVICE_TYPE_CPU;
    if (parent_of(device)) info->parent_units = units_of(root_of(device));
}

/* Every OpenCL 2 device has non-uniform work-groups, and from 3.0 on they are optional.
 * This is the device's half of allows_non_uniform_groups in cltune/runtime/quirks.py. */
bool has_non_uniform_groups(cl_device_id device)
{
    char version[1024] = "";
    cl_uint is_supported = 0;
    driver.GetDeviceInfo(device, OCL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    const char *space = strchr(version, ' ');
    char major = space ? space[1] : '1';
    if (major > '2')
        driver.GetDeviceInfo(device, OCL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof is_supported, &is_supported, NULL);
    return major == '2' || is_supported;
}
