// A program that prints a checksum of two kernels' output. One reads its group's ids, so only a wrapper can tune it.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <iostream>
#include <numeric>
#include <vector>

#ifdef SIZES
#include SIZES
#endif

static const char *SOURCE = R"(
kernel void plain(global uint *a) { a[get_global_id(0)] += 3; }
kernel void grouped(global uint *a) { a[get_global_id(0)] += get_group_id(0); }
)";

int main()
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, nullptr) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr)) {
        return 1;
    }
    char name[256];
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, nullptr, nullptr);
    if (clBuildProgram(program, 1, &device, nullptr, nullptr, nullptr)) {
        return 1;
    }
    std::vector<cl_uint> values(16384);
    const size_t global = values.size(), own = 1, bytes = global * sizeof(cl_uint);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), nullptr);
    for (const char *kernel_name : {"plain", "grouped"}) {
        cl_kernel kernel = clCreateKernel(program, kernel_name, nullptr);
        clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
        const size_t *local = &own;
#ifdef SIZES
        size_t room[3];
        local = cltune_kernel_local_size(kernel, device, 1, &global, &own, room);
        if (local != cltune_local_size(kernel_name, name, 1, &global, &own)) {
            return 1;
        }
#endif
        for (int call = 0; call < 10; call++) {
            clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, local, 0, nullptr, nullptr);
        }
    }
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr);
    std::cout << std::accumulate(values.begin(), values.end(), 0UL) << "\n";
}
