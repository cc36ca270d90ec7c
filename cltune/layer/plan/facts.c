/* Measures the facts that guards name. */
#include <string.h>

#include "base/text.h"
#include "driver/drivers.h"
#include "driver/launch.h"
#include "objects/binaries.h"
#include "plan/facts.h"
#include "plan/fitting.h"
#include "plan/states.h"
#include "plan/steps.h"

enum { MAX_DIVISOR = 1024, ROUND_WIDTH = 256, DRIVERS_GROUP = 32 };

bool is_timed(const Launch *launch)
{
    cl_ulong properties = 0;
    if (launch->event) driver.GetCommandQueueInfo(launch->queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & CL_QUEUE_PROFILING_ENABLE;
}

static bool has_required_size(cl_kernel kernel, cl_device_id device)
{
    size_t required[3] = {0};
    driver.GetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
    return required[0];
}

static size_t item_limit(cl_kernel kernel, cl_device_id device)
{
    size_t of_kernel = 0, of_device = 0;
    driver.GetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof of_kernel, &of_kernel, NULL);
    driver.GetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof of_device, &of_device, NULL);
    return of_kernel < of_device ? of_kernel : of_device;
}

static size_t axis_limit(cl_device_id device, int axis)
{
    size_t limits[16] = {0}; /* A device may have more than three dimensions. */
    driver.GetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof limits, limits, NULL);
    return limits[axis];
}

/* A missing size and a zero count as dividing. */
static bool divides(const size_t *local, const Launch *launch)
{
    for (cl_uint axis = 0; local && axis < launch->dimensions; axis++)
        if (local[axis] && launch->global[axis] % local[axis]) return false;
    return true;
}

static uint64_t saturated(uint64_t number) { return number < INT64_MAX ? number : INT64_MAX; }

static uint64_t product(const size_t *sizes, cl_uint count)
{
    uint64_t result = 1;
    while (count--)
        if (__builtin_mul_overflow(result, sizes[count], &result)) return INT64_MAX;
    return saturated(result);
}

static uint64_t extent(const Launch *launch, cl_uint axis) { return axis < launch->dimensions ? saturated(launch->global[axis]) : 1; }

static cl_uint compute_units(cl_device_id device)
{
    cl_uint units = 0;
    driver.GetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    return units;
}

static uint64_t groups_per_unit(const Step *step, const Launch *launch, cl_device_id device)
{
    size_t groups[3];
    for (cl_uint axis = 0; axis < launch->dimensions; axis++)
        groups[axis] = (launch->global[axis] - 1) / (step->local[axis] ? step->local[axis] : 1) / step->factors[axis] + 1;
    uint64_t count = product(groups, launch->dimensions);
    uint64_t own_items = launch->local ? product(launch->local, launch->dimensions) : DRIVERS_GROUP;
    cl_uint units = compute_units(device);
    return count >= product(launch->global, launch->dimensions) / own_items || !units ? INT64_MAX : count / units;
}

static bool is_cpu(cl_device_id device)
{
    cl_ulong type = 0;
    driver.GetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return type & CL_DEVICE_TYPE_CPU;
}

/* A launch that is not within them may still run, as on NVIDIA's driver 580, which understates a kernel's limit. */
bool is_within_limits(const Launch *launch, cl_device_id device)
{
    size_t required[3] = {0};
    driver.GetKernelWorkGroupInfo(launch->kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
    if (!launch->local) return !required[0];
    for (cl_uint axis = 0; axis < 3; axis++) {
        size_t size = axis < launch->dimensions ? launch->local[axis] : 1;
        if (required[0] ? size != required[axis] : size > 1 && size > axis_limit(device, (int)axis)) return false;
    }
    return divides(launch->local, launch) && product(launch->local, launch->dimensions) <= item_limit(launch->kernel, device);
}

bool is_fact_of_kernel(const char *fact) { return !strcmp(fact, "items") || !strcmp(fact, "any_size"); }

bool is_number_fact(const char *fact, uint64_t *index) { return *fact == 'n' && parse_number(fact + 1, index); }

/* The result is false for a fact that this release does not know, and for a number that the program does not have. */
bool measure(const char *fact, const Step *step, const Launch *launch, const LaunchKey *key, uint64_t *found)
{
    uint64_t index;
    if (!strcmp(fact, UNTIMED_FACT)) *found = !is_timed(launch);
    else if (!strcmp(fact, "dimensions")) *found = launch->dimensions;
    else if (!strcmp(fact, "spare_dimensions")) *found = 3 - launch->dimensions;
    else if (!strcmp(fact, "any_size")) *found = !has_required_size(launch->kernel, key->device);
    else if (!strcmp(fact, "items")) *found = item_limit(launch->kernel, key->device);
    else if (!strcmp(fact, "x")) *found = axis_limit(key->device, 0);
    else if (!strcmp(fact, "y")) *found = axis_limit(key->device, 1);
    else if (!strcmp(fact, "z")) *found = axis_limit(key->device, 2);
    else if (!strcmp(fact, "non_uniform")) *found = key->identity->build.allows_non_uniform;
    else if (!strcmp(fact, "work_items")) *found = product(launch->global, launch->dimensions);
    else if (!strcmp(fact, "extent_x")) *found = extent(launch, 0);
    else if (!strcmp(fact, "extent_y")) *found = extent(launch, 1);
    else if (!strcmp(fact, "extent_z")) *found = extent(launch, 2);
    else if (!strcmp(fact, "x_divisor")) *found = largest_divisor(launch->global[0], MAX_DIVISOR);
    else if (!strcmp(fact, "group_x")) *found = step->local[0];
    else if (!strcmp(fact, "units")) *found = compute_units(key->device);
    else if (!strcmp(fact, "groups_per_unit")) *found = groups_per_unit(step, launch, key->device);
    else if (!strcmp(fact, "not_cpu")) *found = !is_cpu(key->device);
    else if (!strcmp(fact, "x_remainder")) *found = launch->global[0] % ROUND_WIDTH;
    else if (!strcmp(fact, "divides")) *found = divides(step->local, launch);
    else if (!strcmp(fact, "own_divides")) *found = divides(launch->local, launch);
    else return is_number_fact(fact, &index) && number_of_program(&key->identity->build.digest, index, found);
    return true;
}
