/* The calls of OpenCL 3.0 that a library may export on Linux. */
#ifndef CLTUNE_CALLS_H
#define CLTUNE_CALLS_H

#include "driver/opencl.h"

enum { PLACES = sizeof(cl_icd_dispatch) / sizeof(void *) };

/* Each call's name, and how many parameters it has. */
#define EXPORTED_CALLS(X) \
    X(clGetPlatformIDs, 3) X(clGetPlatformInfo, 5) X(clGetDeviceIDs, 5) X(clGetDeviceInfo, 5) \
    X(clCreateContext, 6) X(clCreateContextFromType, 5) X(clRetainContext, 1) X(clReleaseContext, 1) \
    X(clGetContextInfo, 5) X(clCreateCommandQueue, 4) X(clRetainCommandQueue, 1) \
    X(clReleaseCommandQueue, 1) X(clGetCommandQueueInfo, 5) X(clCreateBuffer, 5) \
    X(clCreateImage2D, 8) X(clCreateImage3D, 10) X(clRetainMemObject, 1) X(clReleaseMemObject, 1) \
    X(clGetSupportedImageFormats, 6) X(clGetMemObjectInfo, 5) X(clGetImageInfo, 5) \
    X(clCreateSampler, 5) X(clRetainSampler, 1) X(clReleaseSampler, 1) X(clGetSamplerInfo, 5) \
    X(clCreateProgramWithSource, 5) X(clCreateProgramWithBinary, 7) X(clRetainProgram, 1) \
    X(clReleaseProgram, 1) X(clBuildProgram, 6) X(clUnloadCompiler, 0) X(clGetProgramInfo, 5) \
    X(clGetProgramBuildInfo, 6) X(clCreateKernel, 3) X(clCreateKernelsInProgram, 4) \
    X(clRetainKernel, 1) X(clReleaseKernel, 1) X(clSetKernelArg, 4) X(clGetKernelInfo, 5) \
    X(clGetKernelWorkGroupInfo, 6) X(clWaitForEvents, 2) X(clGetEventInfo, 5) X(clRetainEvent, 1) \
    X(clReleaseEvent, 1) X(clGetEventProfilingInfo, 5) X(clFlush, 1) X(clFinish, 1) \
    X(clEnqueueReadBuffer, 9) X(clEnqueueWriteBuffer, 9) X(clEnqueueCopyBuffer, 9) \
    X(clEnqueueReadImage, 11) X(clEnqueueWriteImage, 11) X(clEnqueueCopyImage, 9) \
    X(clEnqueueCopyImageToBuffer, 9) X(clEnqueueCopyBufferToImage, 9) X(clEnqueueMapBuffer, 10) \
    X(clEnqueueMapImage, 12) X(clEnqueueUnmapMemObject, 6) X(clEnqueueNDRangeKernel, 9) \
    X(clEnqueueTask, 5) X(clEnqueueNativeKernel, 10) X(clEnqueueMarker, 2) \
    X(clEnqueueWaitForEvents, 3) X(clEnqueueBarrier, 1) X(clGetExtensionFunctionAddress, 1) \
    X(clCreateFromGLBuffer, 4) X(clCreateFromGLTexture2D, 6) X(clCreateFromGLTexture3D, 6) \
    X(clCreateFromGLRenderbuffer, 4) X(clGetGLObjectInfo, 3) X(clGetGLTextureInfo, 5) \
    X(clEnqueueAcquireGLObjects, 6) X(clEnqueueReleaseGLObjects, 6) X(clGetGLContextInfoKHR, 5) \
    X(clSetEventCallback, 4) X(clCreateSubBuffer, 5) X(clSetMemObjectDestructorCallback, 3) \
    X(clCreateUserEvent, 2) X(clSetUserEventStatus, 2) X(clEnqueueReadBufferRect, 14) \
    X(clEnqueueWriteBufferRect, 14) X(clEnqueueCopyBufferRect, 13) X(clCreateSubDevicesEXT, 5) \
    X(clRetainDeviceEXT, 1) X(clReleaseDeviceEXT, 1) X(clCreateEventFromGLsyncKHR, 3) \
    X(clCreateSubDevices, 5) X(clRetainDevice, 1) X(clReleaseDevice, 1) X(clCreateImage, 6) \
    X(clCreateProgramWithBuiltInKernels, 5) X(clCompileProgram, 9) X(clLinkProgram, 9) \
    X(clUnloadPlatformCompiler, 1) X(clGetKernelArgInfo, 6) X(clEnqueueFillBuffer, 9) \
    X(clEnqueueFillImage, 8) X(clEnqueueMigrateMemObjects, 7) X(clEnqueueMarkerWithWaitList, 4) \
    X(clEnqueueBarrierWithWaitList, 4) X(clGetExtensionFunctionAddressForPlatform, 2) \
    X(clCreateFromGLTexture, 6) X(clCreateFromEGLImageKHR, 6) X(clEnqueueAcquireEGLObjectsKHR, 6) \
    X(clEnqueueReleaseEGLObjectsKHR, 6) X(clCreateEventFromEGLSyncKHR, 4) \
    X(clCreateCommandQueueWithProperties, 4) X(clCreatePipe, 6) X(clGetPipeInfo, 5) \
    X(clSVMAlloc, 4) X(clSVMFree, 2) X(clEnqueueSVMFree, 8) X(clEnqueueSVMMemcpy, 8) \
    X(clEnqueueSVMMemFill, 8) X(clEnqueueSVMMap, 8) X(clEnqueueSVMUnmap, 5) \
    X(clCreateSamplerWithProperties, 3) X(clSetKernelArgSVMPointer, 3) X(clSetKernelExecInfo, 4) \
    X(clGetKernelSubGroupInfoKHR, 8) X(clCloneKernel, 2) X(clCreateProgramWithIL, 4) \
    X(clEnqueueSVMMigrateMem, 8) X(clGetDeviceAndHostTimer, 3) X(clGetHostTimer, 2) \
    X(clGetKernelSubGroupInfo, 8) X(clSetDefaultDeviceCommandQueue, 3) \
    X(clSetProgramReleaseCallback, 3) X(clSetProgramSpecializationConstant, 4) \
    X(clCreateBufferWithProperties, 6) X(clCreateImageWithProperties, 7) \
    X(clSetContextDestructorCallback, 3)

/* A list of so many parameters or arguments. */
#define LIST_0(X)
#define LIST_1(X) X(a)
#define LIST_2(X) LIST_1(X), X(b)
#define LIST_3(X) LIST_2(X), X(c)
#define LIST_4(X) LIST_3(X), X(d)
#define LIST_5(X) LIST_4(X), X(e)
#define LIST_6(X) LIST_5(X), X(f)
#define LIST_7(X) LIST_6(X), X(g)
#define LIST_8(X) LIST_7(X), X(h)
#define LIST_9(X) LIST_8(X), X(i)
#define LIST_10(X) LIST_9(X), X(j)
#define LIST_11(X) LIST_10(X), X(k)
#define LIST_12(X) LIST_11(X), X(l)
#define LIST_13(X) LIST_12(X), X(m)
#define LIST_14(X) LIST_13(X), X(n)

#endif
