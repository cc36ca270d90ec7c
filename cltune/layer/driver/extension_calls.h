/* The extension functions that the layer follows. Programs get them by name, and then call the driver directly. */
#ifndef CLTUNE_EXTENSION_CALLS_H
#define CLTUNE_EXTENSION_CALLS_H

#include "driver/opencl.h"

/* Each entry has a function's result, its name less "cl", its parameters, and their names. The command-buffer functions
 * here have the same parameters in versions 0.9.0 to 1.0 of their extension; those that changed are not followed. */
#define EXTENSION_CALLS(X) \
    X(void *, GetExtensionFunctionAddress, (const char *name), (name)) \
    X(void *, GetExtensionFunctionAddressForPlatform, (cl_platform_id platform, const char *name), (platform, name)) \
    X(cl_int, SetKernelArgMemPointerINTEL, (cl_kernel kernel, cl_uint index, const void *pointer), (kernel, index, pointer)) \
    X(cl_int, SetKernelArgSVMPointerARM, (cl_kernel kernel, cl_uint index, const void *pointer), (kernel, index, pointer)) \
    X(cl_int, SetKernelArgDevicePointerEXT, (cl_kernel kernel, cl_uint index, cl_ulong address), (kernel, index, address)) \
    X(cl_int, SetKernelExecInfoARM, (cl_kernel kernel, cl_uint name, size_t size, const void *value), (kernel, name, size, value)) \
    X(cl_command_queue, CreateCommandQueueWithPropertiesKHR, \
      (cl_context context, cl_device_id device, const cl_ulong *properties, cl_int *status), (context, device, properties, status)) \
    X(void *, CreateCommandBufferKHR, (cl_uint count, const cl_command_queue *queues, const void *properties, cl_int *status), \
      (count, queues, properties, status)) \
    X(void *, RemapCommandBufferKHR, \
      (void *buffer, cl_uint is_automatic, cl_uint count, const cl_command_queue *queues, cl_uint handle_count, \
       const void *handles, void *handles_out, cl_int *status), \
      (buffer, is_automatic, count, queues, handle_count, handles, handles_out, status)) \
    X(cl_int, RetainCommandBufferKHR, (void *buffer), (buffer)) \
    X(cl_int, ReleaseCommandBufferKHR, (void *buffer), (buffer)) \
    X(cl_int, CommandNDRangeKernelKHR, \
      (void *buffer, cl_command_queue queue, const void *properties, cl_kernel kernel, cl_uint dimensions, const size_t *offset, \
       const size_t *global, const size_t *local, cl_uint wait_count, const void *waits, void *point, void *handle_out), \
      (buffer, queue, properties, kernel, dimensions, offset, global, local, wait_count, waits, point, handle_out)) \
    X(cl_int, EnqueueCommandBufferKHR, \
      (cl_uint count, cl_command_queue *queues, void *buffer, cl_uint wait_count, const cl_event *waits, cl_event *event), \
      (count, queues, buffer, wait_count, waits, event))

/* For each NAME, follow_NAME is the layer's version. It takes the driver's own function before the other parameters. */
#define UNPACK(...) __VA_ARGS__
#define DECLARE_EXTENSION(result, name, parameters, names) \
    typedef result(*name) parameters; \
    typedef result FollowerOf##name(name real, UNPACK parameters);
EXTENSION_CALLS(DECLARE_EXTENSION)
#define DECLARE_FOLLOWER(name) FollowerOf##name follow_##name;

#endif
