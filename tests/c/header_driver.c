/* A made-up driver under a header of local sizes. Its one device and its one kernel are as the test sets them. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include SIZES

struct Machine {
    const char *platform, *name, *version, *kernel;
    cl_device_type type;
    size_t items;
    cl_uint units;
};

static const struct Machine *machine;

static cl_int give(void *out, const void *value, size_t size)
{
    memcpy(out, value, size);
    return CL_SUCCESS;
}

static cl_int give_text(void *out, const char *text) { return give(out, text, strlen(text) + 1); }

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void *out, size_t *size)
{
    return give_text(out, machine->platform);
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info what, size_t room, void *out, size_t *size)
{
    return give_text(out, machine->kernel);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what, size_t room,
                                void *out, size_t *size)
{
    const size_t none[3] = {0};
    return give(out, what == CL_KERNEL_WORK_GROUP_SIZE ? &machine->items : none, room);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *out, size_t *size)
{
    const size_t limits[3] = {1024, 1024, 64};
    switch (what) {
    case CL_DEVICE_NAME: return give_text(out, machine->name);
    case CL_DEVICE_VERSION: return give_text(out, machine->version);
    case CL_DEVICE_TYPE: return give(out, &machine->type, room);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return give(out, &machine->units, room);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return give(out, limits, sizeof limits);
    default: return give(out, &machine, room);
    }
}

const size_t *by_handles(const struct Machine *given, unsigned dimensions, const size_t *global, const size_t *own)
{
    static size_t room[3];
    machine = given;
    return cltune_kernel_local_size(NULL, NULL, dimensions, global, own, room);
}

const size_t *by_name(const struct Machine *given, unsigned dimensions, const size_t *global, const size_t *own)
{
    return cltune_local_size(given->kernel, given->name, dimensions, global, own);
}
