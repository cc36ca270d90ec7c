/* The few OpenCL types, constants and calls that the layer uses, so that it builds with no OpenCL header.
 * tests/c/abi.c checks each against Khronos's. */
#ifndef CLTUNE_OPENCL_H
#define CLTUNE_OPENCL_H

#include <stddef.h>
#include <stdint.h>

#ifndef OPENCL_TYPES_ARE_DECLARED
typedef int32_t cl_int;
typedef uint32_t cl_uint;
typedef uint64_t cl_ulong;
typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;
typedef struct _cl_sampler *cl_sampler;
typedef struct _cl_image_desc cl_image_desc;
typedef struct _cl_image_format cl_image_format;
#endif

typedef void (*ProgramCallback)(cl_program, void *);
typedef void (*EventCallback)(cl_event, cl_int, void *);
typedef void (*NativeKernel)(void *);
typedef void (*SvmFreeCallback)(cl_command_queue, cl_uint, void **, void *);

#define OPENCL_CONSTANTS(X) \
    X(SUCCESS, 0) X(COMPLETE, 0) X(OUT_OF_HOST_MEMORY, -6) X(INVALID_VALUE, -30) X(INVALID_OPERATION, -59) \
    X(LAYER_API_VERSION, 0x4240) X(LAYER_NAME, 0x4241) X(LAYER_API_VERSION_100, 100) \
    X(PLATFORM_NAME, 0x0902) \
    X(DEVICE_TYPE, 0x1000) X(DEVICE_TYPE_CPU, 2) X(DEVICE_MAX_COMPUTE_UNITS, 0x1002) X(DEVICE_NAME, 0x102B) \
    X(DRIVER_VERSION, 0x102D) X(DEVICE_PLATFORM, 0x1031) X(DEVICE_VERSION, 0x102F) X(DEVICE_PARENT_DEVICE, 0x1042) \
    X(DEVICE_MAX_WORK_GROUP_SIZE, 0x1004) X(DEVICE_MAX_WORK_ITEM_SIZES, 0x1005) \
    X(DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, 0x1065) X(DEVICE_EXTENSIONS, 0x1030) \
    X(QUEUE_CONTEXT, 0x1090) X(QUEUE_DEVICE, 0x1091) X(QUEUE_PROPERTIES, 0x1093) X(QUEUE_PROFILING_ENABLE, 2) \
    X(MEM_READ_WRITE, 1) X(MEM_OBJECT_BUFFER, 0x10F0) X(MEM_OBJECT_IMAGE2D_ARRAY, 0x10F3) \
    X(MEM_OBJECT_IMAGE1D_ARRAY, 0x10F5) X(MEM_OBJECT_IMAGE1D_BUFFER, 0x10F6) X(MEM_OBJECT_PIPE, 0x10F7) \
    X(MEM_ALLOC_HOST_PTR, 1 << 4) X(MEM_HOST_WRITE_ONLY, 1 << 7) X(MEM_HOST_NO_ACCESS, 1 << 9) X(MEM_FLAGS, 0x1101) \
    X(MAP_READ, 1) X(MAP_WRITE, 2) \
    X(MEM_TYPE, 0x1100) X(MEM_SIZE, 0x1102) X(MEM_ASSOCIATED_MEMOBJECT, 0x1107) X(MEM_OFFSET, 0x1108) \
    X(IMAGE_FORMAT, 0x1110) X(IMAGE_ELEMENT_SIZE, 0x1111) X(IMAGE_ROW_PITCH, 0x1112) X(IMAGE_WIDTH, 0x1114) \
    X(IMAGE_HEIGHT, 0x1115) X(IMAGE_DEPTH, 0x1116) X(IMAGE_ARRAY_SIZE, 0x1117) X(IMAGE_BUFFER, 0x1118) \
    X(SAMPLER_NORMALIZED_COORDS, 0x1152) X(SAMPLER_ADDRESSING_MODE, 0x1153) X(SAMPLER_FILTER_MODE, 0x1154) \
    X(PROGRAM_NUM_DEVICES, 0x1162) X(PROGRAM_BINARY_SIZES, 0x1165) X(PROGRAM_BINARIES, 0x1166) \
    X(KERNEL_FUNCTION_NAME, 0x1190) X(KERNEL_NUM_ARGS, 0x1191) X(KERNEL_PROGRAM, 0x1194) \
    X(KERNEL_WORK_GROUP_SIZE, 0x11B0) X(KERNEL_COMPILE_WORK_GROUP_SIZE, 0x11B1) \
    X(KERNEL_EXEC_INFO_SVM_PTRS, 0x11B6) X(KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_MODIFIER_ARM, 0x41E6) \
    X(KERNEL_EXEC_INFO_SVM_PTRS_ARM, 0x40B8) X(KERNEL_EXEC_INFO_USM_PTRS_INTEL, 0x4203) \
    X(KERNEL_ARG_ADDRESS_QUALIFIER, 0x1196) X(KERNEL_ARG_ADDRESS_GLOBAL, 0x119B) X(KERNEL_ARG_ADDRESS_CONSTANT, 0x119D) \
    X(CONTEXT_DEVICES, 0x1081) X(PROGRAM_DEVICES, 0x1163) X(PROGRAM_BUILD_STATUS, 0x1181) \
    X(BUILD_SUCCESS, 0) X(BUILD_ERROR, -2) X(BUILD_PROGRAM_FAILURE, -11) \
    X(QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 1) X(QUEUE_ON_DEVICE, 4) X(QUEUE_PROPERTIES_ARRAY, 0x1098) \
    X(PROFILING_COMMAND_START, 0x1282) X(PROFILING_COMMAND_END, 0x1283) X(PROFILING_INFO_NOT_AVAILABLE, -7) \
    X(MEM_COPY_HOST_PTR, 32) X(EVENT_COMMAND_QUEUE, 0x11D0) X(EVENT_REFERENCE_COUNT, 0x11D2) \
    X(EVENT_COMMAND_EXECUTION_STATUS, 0x11D3)

#define QUERY cl_uint, size_t, void *, size_t *
#define EVENTS cl_uint, const cl_event *, cl_event *
#define BOX const size_t *, const size_t *
#define TWO_BOXES const size_t *, BOX
#define PITCHES size_t, size_t

/* These have the form of OPENCL_CALLS. Their third parameter says whether they block. */
#define OPENCL_HOST_TRANSFERS(X) \
    X(48, cl_int, EnqueueReadBuffer, (cl_command_queue, cl_mem, cl_uint, size_t, size_t, void *, EVENTS)) \
    X(49, cl_int, EnqueueWriteBuffer, (cl_command_queue, cl_mem, cl_uint, size_t, size_t, const void *, EVENTS)) \
    X(51, cl_int, EnqueueReadImage, (cl_command_queue, cl_mem, cl_uint, BOX, PITCHES, void *, EVENTS)) \
    X(52, cl_int, EnqueueWriteImage, (cl_command_queue, cl_mem, cl_uint, BOX, PITCHES, const void *, EVENTS)) \
    X(86, cl_int, EnqueueReadBufferRect, (cl_command_queue, cl_mem, cl_uint, TWO_BOXES, PITCHES, PITCHES, void *, EVENTS)) \
    X(87, cl_int, EnqueueWriteBufferRect, (cl_command_queue, cl_mem, cl_uint, TWO_BOXES, PITCHES, PITCHES, const void *, EVENTS))

/* For these it is the second. */
#define OPENCL_SVM_TRANSFERS(X) \
    X(129, cl_int, EnqueueSVMMemcpy, (cl_command_queue, cl_uint, void *, const void *, size_t, EVENTS)) \
    X(131, cl_int, EnqueueSVMMap, (cl_command_queue, cl_uint, cl_ulong, void *, size_t, EVENTS))

#define OPENCL_NON_BLOCKING_TRANSFERS(X) \
    X(50, cl_int, EnqueueCopyBuffer, (cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, EVENTS)) \
    X(53, cl_int, EnqueueCopyImage, (cl_command_queue, cl_mem, cl_mem, TWO_BOXES, EVENTS)) \
    X(54, cl_int, EnqueueCopyImageToBuffer, (cl_command_queue, cl_mem, cl_mem, BOX, size_t, EVENTS)) \
    X(55, cl_int, EnqueueCopyBufferToImage, (cl_command_queue, cl_mem, cl_mem, size_t, BOX, EVENTS)) \
    X(58, cl_int, EnqueueUnmapMemObject, (cl_command_queue, cl_mem, void *, EVENTS)) \
    X(88, cl_int, EnqueueCopyBufferRect, (cl_command_queue, cl_mem, cl_mem, TWO_BOXES, PITCHES, PITCHES, EVENTS)) \
    X(102, cl_int, EnqueueFillBuffer, (cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, EVENTS)) \
    X(103, cl_int, EnqueueFillImage, (cl_command_queue, cl_mem, const void *, BOX, EVENTS)) \
    X(104, cl_int, EnqueueMigrateMemObjects, (cl_command_queue, cl_uint, const cl_mem *, cl_ulong, EVENTS)) \
    X(130, cl_int, EnqueueSVMMemFill, (cl_command_queue, void *, const void *, size_t, size_t, EVENTS)) \
    X(132, cl_int, EnqueueSVMUnmap, (cl_command_queue, void *, EVENTS)) \
    X(139, cl_int, EnqueueSVMMigrateMem, (cl_command_queue, cl_uint, const void **, const size_t *, cl_ulong, EVENTS))

/* Each entry has a call's place in the dispatch table, its result, its name less "cl", and its parameters. */
#define OPENCL_CALLS(X) \
    OPENCL_HOST_TRANSFERS(X) OPENCL_SVM_TRANSFERS(X) OPENCL_NON_BLOCKING_TRANSFERS(X) \
    X(1, cl_int, GetPlatformInfo, (cl_platform_id, QUERY)) \
    X(3, cl_int, GetDeviceInfo, (cl_device_id, QUERY)) \
    X(6, cl_int, RetainContext, (cl_context)) \
    X(7, cl_int, ReleaseContext, (cl_context)) \
    X(8, cl_int, GetContextInfo, (cl_context, QUERY)) \
    X(9, cl_command_queue, CreateCommandQueue, (cl_context, cl_device_id, cl_ulong, cl_int *)) \
    X(11, cl_int, ReleaseCommandQueue, (cl_command_queue)) \
    X(12, cl_int, GetCommandQueueInfo, (cl_command_queue, QUERY)) \
    X(13, cl_int, SetCommandQueueProperty, (cl_command_queue, cl_ulong, cl_uint, cl_ulong *)) \
    X(14, cl_mem, CreateBuffer, (cl_context, cl_ulong, size_t, void *, cl_int *)) \
    X(15, cl_mem, CreateImage2D, \
      (cl_context, cl_ulong, const cl_image_format *, size_t, size_t, size_t, void *, cl_int *)) \
    X(16, cl_mem, CreateImage3D, \
      (cl_context, cl_ulong, const cl_image_format *, size_t, size_t, size_t, size_t, size_t, void *, cl_int *)) \
    X(17, cl_int, RetainMemObject, (cl_mem)) \
    X(18, cl_int, ReleaseMemObject, (cl_mem)) \
    X(20, cl_int, GetMemObjectInfo, (cl_mem, QUERY)) \
    X(21, cl_int, GetImageInfo, (cl_mem, QUERY)) \
    X(22, cl_sampler, CreateSampler, (cl_context, cl_uint, cl_uint, cl_uint, cl_int *)) \
    X(23, cl_int, RetainSampler, (cl_sampler)) \
    X(24, cl_int, ReleaseSampler, (cl_sampler)) \
    X(25, cl_int, GetSamplerInfo, (cl_sampler, QUERY)) \
    X(26, cl_program, CreateProgramWithSource, (cl_context, cl_uint, const char **, const size_t *, cl_int *)) \
    X(27, cl_program, CreateProgramWithBinary, \
      (cl_context, cl_uint, const cl_device_id *, const size_t *, const unsigned char **, cl_int *, cl_int *)) \
    X(28, cl_int, RetainProgram, (cl_program)) \
    X(29, cl_int, ReleaseProgram, (cl_program)) \
    X(30, cl_int, BuildProgram, (cl_program, cl_uint, const cl_device_id *, const char *, ProgramCallback, void *)) \
    X(32, cl_int, GetProgramInfo, (cl_program, QUERY)) \
    X(33, cl_int, GetProgramBuildInfo, (cl_program, cl_device_id, QUERY)) \
    X(34, cl_kernel, CreateKernel, (cl_program, const char *, cl_int *)) \
    X(35, cl_int, CreateKernelsInProgram, (cl_program, cl_uint, cl_kernel *, cl_uint *)) \
    X(36, cl_int, RetainKernel, (cl_kernel)) \
    X(37, cl_int, ReleaseKernel, (cl_kernel)) \
    X(38, cl_int, SetKernelArg, (cl_kernel, cl_uint, size_t, const void *)) \
    X(39, cl_int, GetKernelInfo, (cl_kernel, QUERY)) \
    X(40, cl_int, GetKernelWorkGroupInfo, (cl_kernel, cl_device_id, QUERY)) \
    X(41, cl_int, WaitForEvents, (cl_uint, const cl_event *)) \
    X(42, cl_int, GetEventInfo, (cl_event, QUERY)) \
    X(43, cl_int, RetainEvent, (cl_event)) \
    X(44, cl_int, ReleaseEvent, (cl_event)) \
    X(45, cl_int, GetEventProfilingInfo, (cl_event, QUERY)) \
    X(46, cl_int, Flush, (cl_command_queue)) \
    X(47, cl_int, Finish, (cl_command_queue)) \
    X(56, void *, EnqueueMapBuffer, (cl_command_queue, cl_mem, cl_uint, cl_ulong, size_t, size_t, EVENTS, cl_int *)) \
    X(57, void *, EnqueueMapImage, (cl_command_queue, cl_mem, cl_uint, cl_ulong, BOX, size_t *, size_t *, EVENTS, cl_int *)) \
    X(59, cl_int, EnqueueNDRangeKernel, \
      (cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, const size_t *, EVENTS)) \
    X(60, cl_int, EnqueueTask, (cl_command_queue, cl_kernel, EVENTS)) \
    X(61, cl_int, EnqueueNativeKernel, \
      (cl_command_queue, NativeKernel, void *, size_t, cl_uint, const cl_mem *, const void **, EVENTS)) \
    X(81, cl_int, SetEventCallback, (cl_event, cl_int, EventCallback, void *)) \
    X(82, cl_mem, CreateSubBuffer, (cl_mem, cl_ulong, cl_uint, const void *, cl_int *)) \
    X(84, cl_event, CreateUserEvent, (cl_context, cl_int *)) \
    X(85, cl_int, SetUserEventStatus, (cl_event, cl_int)) \
    X(93, cl_int, CreateSubDevices, (cl_device_id, const intptr_t *, cl_uint, cl_device_id *, cl_uint *)) \
    X(96, cl_mem, CreateImage, (cl_context, cl_ulong, const cl_image_format *, const cl_image_desc *, void *, cl_int *)) \
    X(98, cl_int, CompileProgram, (cl_program, cl_uint, const cl_device_id *, const char *, cl_uint, \
                                   const cl_program *, const char **, ProgramCallback, void *)) \
    X(99, cl_program, LinkProgram, (cl_context, cl_uint, const cl_device_id *, const char *, cl_uint, \
                                    const cl_program *, ProgramCallback, void *, cl_int *)) \
    X(101, cl_int, GetKernelArgInfo, (cl_kernel, cl_uint, QUERY)) \
    X(105, cl_int, EnqueueMarkerWithWaitList, (cl_command_queue, EVENTS)) \
    X(123, cl_command_queue, CreateCommandQueueWithProperties, (cl_context, cl_device_id, const cl_ulong *, cl_int *)) \
    X(124, cl_mem, CreatePipe, (cl_context, cl_ulong, cl_uint, cl_uint, const intptr_t *, cl_int *)) \
    X(126, void *, SVMAlloc, (cl_context, cl_ulong, size_t, cl_uint)) \
    X(127, void, SVMFree, (cl_context, void *)) \
    X(128, cl_int, EnqueueSVMFree, (cl_command_queue, cl_uint, void **, SvmFreeCallback, void *, EVENTS)) \
    X(133, cl_sampler, CreateSamplerWithProperties, (cl_context, const cl_ulong *, cl_int *)) \
    X(134, cl_int, SetKernelArgSVMPointer, (cl_kernel, cl_uint, const void *)) \
    X(135, cl_int, SetKernelExecInfo, (cl_kernel, cl_uint, size_t, const void *)) \
    X(137, cl_kernel, CloneKernel, (cl_kernel, cl_int *)) \
    X(138, cl_program, CreateProgramWithIL, (cl_context, const void *, size_t, cl_int *)) \
    X(146, cl_mem, CreateBufferWithProperties, (cl_context, const cl_ulong *, cl_ulong, size_t, void *, cl_int *)) \
    X(147, cl_mem, CreateImageWithProperties, \
      (cl_context, const cl_ulong *, cl_ulong, const cl_image_format *, const cl_image_desc *, void *, cl_int *))

/* These are the places of the two calls that give extension functions by name. */
#define OPENCL_LOOK_UPS(X) X(65, GetExtensionFunctionAddress) X(107, GetExtensionFunctionAddressForPlatform)

#define AS_CONSTANT(name, value) OCL_##name = value,
enum { OPENCL_CONSTANTS(AS_CONSTANT) };

#define AS_MEMBER(place, result, name, parameters) result(*name) parameters;
typedef struct { OPENCL_CALLS(AS_MEMBER) } Calls;

#endif
