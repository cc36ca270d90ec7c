/* The calls of OpenCL 3.0 that a library may export on Linux. tests/c/loader_abi.c checks them against Khronos's. */
#ifndef CLTUNE_CALLS_H
#define CLTUNE_CALLS_H

enum { PLACES = 149 };

/* Each call's place in the dispatch table, its name, and how many parameters it has. */
#define EXPORTED_CALLS(X) \
    X(0, clGetPlatformIDs, 3) X(1, clGetPlatformInfo, 5) X(2, clGetDeviceIDs, 5) X(3, clGetDeviceInfo, 5) \
    X(4, clCreateContext, 6) X(5, clCreateContextFromType, 5) X(6, clRetainContext, 1) X(7, clReleaseContext, 1) \
    X(8, clGetContextInfo, 5) X(9, clCreateCommandQueue, 4) X(10, clRetainCommandQueue, 1) \
    X(11, clReleaseCommandQueue, 1) X(12, clGetCommandQueueInfo, 5) X(14, clCreateBuffer, 5) \
    X(15, clCreateImage2D, 8) X(16, clCreateImage3D, 10) X(17, clRetainMemObject, 1) X(18, clReleaseMemObject, 1) \
    X(19, clGetSupportedImageFormats, 6) X(20, clGetMemObjectInfo, 5) X(21, clGetImageInfo, 5) \
    X(22, clCreateSampler, 5) X(23, clRetainSampler, 1) X(24, clReleaseSampler, 1) X(25, clGetSamplerInfo, 5) \
    X(26, clCreateProgramWithSource, 5) X(27, clCreateProgramWithBinary, 7) X(28, clRetainProgram, 1) \
    X(29, clReleaseProgram, 1) X(30, clBuildProgram, 6) X(31, clUnloadCompiler, 0) X(32, clGetProgramInfo, 5) \
    X(33, clGetProgramBuildInfo, 6) X(34, clCreateKernel, 3) X(35, clCreateKernelsInProgram, 4) \
    X(36, clRetainKernel, 1) X(37, clReleaseKernel, 1) X(38, clSetKernelArg, 4) X(39, clGetKernelInfo, 5) \
    X(40, clGetKernelWorkGroupInfo, 6) X(41, clWaitForEvents, 2) X(42, clGetEventInfo, 5) X(43, clRetainEvent, 1) \
    X(44, clReleaseEvent, 1) X(45, clGetEventProfilingInfo, 5) X(46, clFlush, 1) X(47, clFinish, 1) \
    X(48, clEnqueueReadBuffer, 9) X(49, clEnqueueWriteBuffer, 9) X(50, clEnqueueCopyBuffer, 9) \
    X(51, clEnqueueReadImage, 11) X(52, clEnqueueWriteImage, 11) X(53, clEnqueueCopyImage, 9) \
    X(54, clEnqueueCopyImageToBuffer, 9) X(55, clEnqueueCopyBufferToImage, 9) X(56, clEnqueueMapBuffer, 10) \
    X(57, clEnqueueMapImage, 12) X(58, clEnqueueUnmapMemObject, 6) X(59, clEnqueueNDRangeKernel, 9) \
    X(60, clEnqueueTask, 5) X(61, clEnqueueNativeKernel, 10) X(62, clEnqueueMarker, 2) \
    X(63, clEnqueueWaitForEvents, 3) X(64, clEnqueueBarrier, 1) X(65, clGetExtensionFunctionAddress, 1) \
    X(66, clCreateFromGLBuffer, 4) X(67, clCreateFromGLTexture2D, 6) X(68, clCreateFromGLTexture3D, 6) \
    X(69, clCreateFromGLRenderbuffer, 4) X(70, clGetGLObjectInfo, 3) X(71, clGetGLTextureInfo, 5) \
    X(72, clEnqueueAcquireGLObjects, 6) X(73, clEnqueueReleaseGLObjects, 6) X(74, clGetGLContextInfoKHR, 5) \
    X(81, clSetEventCallback, 4) X(82, clCreateSubBuffer, 5) X(83, clSetMemObjectDestructorCallback, 3) \
    X(84, clCreateUserEvent, 2) X(85, clSetUserEventStatus, 2) X(86, clEnqueueReadBufferRect, 14) \
    X(87, clEnqueueWriteBufferRect, 14) X(88, clEnqueueCopyBufferRect, 13) X(89, clCreateSubDevicesEXT, 5) \
    X(90, clRetainDeviceEXT, 1) X(91, clReleaseDeviceEXT, 1) X(92, clCreateEventFromGLsyncKHR, 3) \
    X(93, clCreateSubDevices, 5) X(94, clRetainDevice, 1) X(95, clReleaseDevice, 1) X(96, clCreateImage, 6) \
    X(97, clCreateProgramWithBuiltInKernels, 5) X(98, clCompileProgram, 9) X(99, clLinkProgram, 9) \
    X(100, clUnloadPlatformCompiler, 1) X(101, clGetKernelArgInfo, 6) X(102, clEnqueueFillBuffer, 9) \
    X(103, clEnqueueFillImage, 8) X(104, clEnqueueMigrateMemObjects, 7) X(105, clEnqueueMarkerWithWaitList, 4) \
    X(106, clEnqueueBarrierWithWaitList, 4) X(107, clGetExtensionFunctionAddressForPlatform, 2) \
    X(108, clCreateFromGLTexture, 6) X(119, clCreateFromEGLImageKHR, 6) X(120, clEnqueueAcquireEGLObjectsKHR, 6) \
    X(121, clEnqueueReleaseEGLObjectsKHR, 6) X(122, clCreateEventFromEGLSyncKHR, 4) \
    X(123, clCreateCommandQueueWithProperties, 4) X(124, clCreatePipe, 6) X(125, clGetPipeInfo, 5) \
    X(126, clSVMAlloc, 4) X(127, clSVMFree, 2) X(128, clEnqueueSVMFree, 8) X(129, clEnqueueSVMMemcpy, 8) \
    X(130, clEnqueueSVMMemFill, 8) X(131, clEnqueueSVMMap, 8) X(132, clEnqueueSVMUnmap, 5) \
    X(133, clCreateSamplerWithProperties, 3) X(134, clSetKernelArgSVMPointer, 3) X(135, clSetKernelExecInfo, 4) \
    X(136, clGetKernelSubGroupInfoKHR, 8) X(137, clCloneKernel, 2) X(138, clCreateProgramWithIL, 4) \
    X(139, clEnqueueSVMMigrateMem, 8) X(140, clGetDeviceAndHostTimer, 3) X(141, clGetHostTimer, 2) \
    X(142, clGetKernelSubGroupInfo, 8) X(143, clSetDefaultDeviceCommandQueue, 3) \
    X(144, clSetProgramReleaseCallback, 3) X(145, clSetProgramSpecializationConstant, 4) \
    X(146, clCreateBufferWithProperties, 6) X(147, clCreateImageWithProperties, 7) \
    X(148, clSetContextDestructorCallback, 3)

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
