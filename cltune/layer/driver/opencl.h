/* The OpenCL calls that the layer follows or makes. Their types, constants and places are Khronos's. */
#ifndef CLTUNE_OPENCL_H
#define CLTUNE_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stddef.h>

/* A call's place in a dispatch table. */
#define PLACE_OF(name) (offsetof(cl_icd_dispatch, name) / sizeof(void *))

typedef void (*ProgramCallback)(cl_program, void *);
typedef void (*EventCallback)(cl_event, cl_int, void *);
typedef void (*NativeKernel)(void *);
typedef void (*SvmFreeCallback)(cl_command_queue, cl_uint, void **, void *);

#define QUERY cl_uint, size_t, void *, size_t *
#define EVENTS cl_uint, const cl_event *, cl_event *
#define BOX const size_t *, const size_t *
#define TWO_BOXES const size_t *, BOX
#define PITCHES size_t, size_t

/* These have the form of OPENCL_CALLS. Their third parameter says whether they block. */
#define OPENCL_HOST_TRANSFERS(X) \
    X(cl_int, EnqueueReadBuffer, (cl_command_queue, cl_mem, cl_uint, size_t, size_t, void *, EVENTS)) \
    X(cl_int, EnqueueWriteBuffer, (cl_command_queue, cl_mem, cl_uint, size_t, size_t, const void *, EVENTS)) \
    X(cl_int, EnqueueReadImage, (cl_command_queue, cl_mem, cl_uint, BOX, PITCHES, void *, EVENTS)) \
    X(cl_int, EnqueueWriteImage, (cl_command_queue, cl_mem, cl_uint, BOX, PITCHES, const void *, EVENTS)) \
    X(cl_int, EnqueueReadBufferRect, (cl_command_queue, cl_mem, cl_uint, TWO_BOXES, PITCHES, PITCHES, void *, EVENTS)) \
    X(cl_int, EnqueueWriteBufferRect, (cl_command_queue, cl_mem, cl_uint, TWO_BOXES, PITCHES, PITCHES, const void *, EVENTS))

/* For these it is the second. */
#define OPENCL_SVM_TRANSFERS(X) \
    X(cl_int, EnqueueSVMMemcpy, (cl_command_queue, cl_uint, void *, const void *, size_t, EVENTS)) \
    X(cl_int, EnqueueSVMMap, (cl_command_queue, cl_uint, cl_ulong, void *, size_t, EVENTS))

#define OPENCL_NON_BLOCKING_TRANSFERS(X) \
    X(cl_int, EnqueueCopyBuffer, (cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, EVENTS)) \
    X(cl_int, EnqueueCopyImage, (cl_command_queue, cl_mem, cl_mem, TWO_BOXES, EVENTS)) \
    X(cl_int, EnqueueCopyImageToBuffer, (cl_command_queue, cl_mem, cl_mem, BOX, size_t, EVENTS)) \
    X(cl_int, EnqueueCopyBufferToImage, (cl_command_queue, cl_mem, cl_mem, size_t, BOX, EVENTS)) \
    X(cl_int, EnqueueUnmapMemObject, (cl_command_queue, cl_mem, void *, EVENTS)) \
    X(cl_int, EnqueueCopyBufferRect, (cl_command_queue, cl_mem, cl_mem, TWO_BOXES, PITCHES, PITCHES, EVENTS)) \
    X(cl_int, EnqueueFillBuffer, (cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, EVENTS)) \
    X(cl_int, EnqueueFillImage, (cl_command_queue, cl_mem, const void *, BOX, EVENTS)) \
    X(cl_int, EnqueueMigrateMemObjects, (cl_command_queue, cl_uint, const cl_mem *, cl_ulong, EVENTS)) \
    X(cl_int, EnqueueSVMMemFill, (cl_command_queue, void *, const void *, size_t, size_t, EVENTS)) \
    X(cl_int, EnqueueSVMUnmap, (cl_command_queue, void *, EVENTS)) \
    X(cl_int, EnqueueSVMMigrateMem, (cl_command_queue, cl_uint, const void **, const size_t *, cl_ulong, EVENTS))

/* Each entry has a call's result, its name less "cl", and its parameters. */
#define OPENCL_CALLS(X) \
    OPENCL_HOST_TRANSFERS(X) OPENCL_SVM_TRANSFERS(X) OPENCL_NON_BLOCKING_TRANSFERS(X) \
    X(cl_int, GetPlatformInfo, (cl_platform_id, QUERY)) \
    X(cl_int, GetDeviceInfo, (cl_device_id, QUERY)) \
    X(cl_int, RetainContext, (cl_context)) \
    X(cl_int, ReleaseContext, (cl_context)) \
    X(cl_int, GetContextInfo, (cl_context, QUERY)) \
    X(cl_command_queue, CreateCommandQueue, (cl_context, cl_device_id, cl_ulong, cl_int *)) \
    X(cl_int, ReleaseCommandQueue, (cl_command_queue)) \
    X(cl_int, GetCommandQueueInfo, (cl_command_queue, QUERY)) \
    X(cl_int, SetCommandQueueProperty, (cl_command_queue, cl_ulong, cl_uint, cl_ulong *)) \
    X(cl_mem, CreateBuffer, (cl_context, cl_ulong, size_t, void *, cl_int *)) \
    X(cl_mem, CreateImage2D, \
      (cl_context, cl_ulong, const cl_image_format *, size_t, size_t, size_t, void *, cl_int *)) \
    X(cl_mem, CreateImage3D, \
      (cl_context, cl_ulong, const cl_image_format *, size_t, size_t, size_t, size_t, size_t, void *, cl_int *)) \
    X(cl_int, RetainMemObject, (cl_mem)) \
    X(cl_int, ReleaseMemObject, (cl_mem)) \
    X(cl_int, GetMemObjectInfo, (cl_mem, QUERY)) \
    X(cl_int, GetImageInfo, (cl_mem, QUERY)) \
    X(cl_sampler, CreateSampler, (cl_context, cl_uint, cl_uint, cl_uint, cl_int *)) \
    X(cl_int, RetainSampler, (cl_sampler)) \
    X(cl_int, ReleaseSampler, (cl_sampler)) \
    X(cl_int, GetSamplerInfo, (cl_sampler, QUERY)) \
    X(cl_program, CreateProgramWithSource, (cl_context, cl_uint, const char **, const size_t *, cl_int *)) \
    X(cl_program, CreateProgramWithBinary, \
      (cl_context, cl_uint, const cl_device_id *, const size_t *, const unsigned char **, cl_int *, cl_int *)) \
    X(cl_int, RetainProgram, (cl_program)) \
    X(cl_int, ReleaseProgram, (cl_program)) \
    X(cl_int, BuildProgram, (cl_program, cl_uint, const cl_device_id *, const char *, ProgramCallback, void *)) \
    X(cl_int, GetProgramInfo, (cl_program, QUERY)) \
    X(cl_int, GetProgramBuildInfo, (cl_program, cl_device_id, QUERY)) \
    X(cl_kernel, CreateKernel, (cl_program, const char *, cl_int *)) \
    X(cl_int, CreateKernelsInProgram, (cl_program, cl_uint, cl_kernel *, cl_uint *)) \
    X(cl_int, RetainKernel, (cl_kernel)) \
    X(cl_int, ReleaseKernel, (cl_kernel)) \
    X(cl_int, SetKernelArg, (cl_kernel, cl_uint, size_t, const void *)) \
    X(cl_int, GetKernelInfo, (cl_kernel, QUERY)) \
    X(cl_int, GetKernelWorkGroupInfo, (cl_kernel, cl_device_id, QUERY)) \
    X(cl_int, WaitForEvents, (cl_uint, const cl_event *)) \
    X(cl_int, GetEventInfo, (cl_event, QUERY)) \
    X(cl_int, RetainEvent, (cl_event)) \
    X(cl_int, ReleaseEvent, (cl_event)) \
    X(cl_int, GetEventProfilingInfo, (cl_event, QUERY)) \
    X(cl_int, Flush, (cl_command_queue)) \
    X(cl_int, Finish, (cl_command_queue)) \
    X(void *, EnqueueMapBuffer, (cl_command_queue, cl_mem, cl_uint, cl_ulong, size_t, size_t, EVENTS, cl_int *)) \
    X(void *, EnqueueMapImage, (cl_command_queue, cl_mem, cl_uint, cl_ulong, BOX, size_t *, size_t *, EVENTS, cl_int *)) \
    X(cl_int, EnqueueNDRangeKernel, \
      (cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, const size_t *, EVENTS)) \
    X(cl_int, EnqueueTask, (cl_command_queue, cl_kernel, EVENTS)) \
    X(cl_int, EnqueueNativeKernel, \
      (cl_command_queue, NativeKernel, void *, size_t, cl_uint, const cl_mem *, const void **, EVENTS)) \
    X(cl_int, SetEventCallback, (cl_event, cl_int, EventCallback, void *)) \
    X(cl_mem, CreateSubBuffer, (cl_mem, cl_ulong, cl_uint, const void *, cl_int *)) \
    X(cl_event, CreateUserEvent, (cl_context, cl_int *)) \
    X(cl_int, SetUserEventStatus, (cl_event, cl_int)) \
    X(cl_int, CreateSubDevices, (cl_device_id, const intptr_t *, cl_uint, cl_device_id *, cl_uint *)) \
    X(cl_mem, CreateImage, (cl_context, cl_ulong, const cl_image_format *, const cl_image_desc *, void *, cl_int *)) \
    X(cl_int, CompileProgram, (cl_program, cl_uint, const cl_device_id *, const char *, cl_uint, \
                                   const cl_program *, const char **, ProgramCallback, void *)) \
    X(cl_program, LinkProgram, (cl_context, cl_uint, const cl_device_id *, const char *, cl_uint, \
                                    const cl_program *, ProgramCallback, void *, cl_int *)) \
    X(cl_int, GetKernelArgInfo, (cl_kernel, cl_uint, QUERY)) \
    X(cl_int, EnqueueMarkerWithWaitList, (cl_command_queue, EVENTS)) \
    X(cl_command_queue, CreateCommandQueueWithProperties, (cl_context, cl_device_id, const cl_ulong *, cl_int *)) \
    X(cl_mem, CreatePipe, (cl_context, cl_ulong, cl_uint, cl_uint, const intptr_t *, cl_int *)) \
    X(void *, SVMAlloc, (cl_context, cl_ulong, size_t, cl_uint)) \
    X(void, SVMFree, (cl_context, void *)) \
    X(cl_int, EnqueueSVMFree, (cl_command_queue, cl_uint, void **, SvmFreeCallback, void *, EVENTS)) \
    X(cl_sampler, CreateSamplerWithProperties, (cl_context, const cl_ulong *, cl_int *)) \
    X(cl_int, SetKernelArgSVMPointer, (cl_kernel, cl_uint, const void *)) \
    X(cl_int, SetKernelExecInfo, (cl_kernel, cl_uint, size_t, const void *)) \
    X(cl_kernel, CloneKernel, (cl_kernel, cl_int *)) \
    X(cl_program, CreateProgramWithIL, (cl_context, const void *, size_t, cl_int *)) \
    X(cl_mem, CreateBufferWithProperties, (cl_context, const cl_ulong *, cl_ulong, size_t, void *, cl_int *)) \
    X(cl_mem, CreateImageWithProperties, \
      (cl_context, const cl_ulong *, cl_ulong, const cl_image_format *, const cl_image_desc *, void *, cl_int *))

/* These two calls give extension functions by name. */
#define OPENCL_LOOK_UPS(X) X(GetExtensionFunctionAddress) X(GetExtensionFunctionAddressForPlatform)

#define AS_MEMBER(result, name, parameters) \
    result(*name) parameters; \
    _Static_assert(__builtin_types_compatible_p(result(*) parameters, __typeof__(((cl_icd_dispatch *)0)->cl##name)), "the type of " #name);
typedef struct { OPENCL_CALLS(AS_MEMBER) } Calls;

#endif
