/* Counts and times the kernels of cl_khr_command_buffer. */
#ifndef CLTUNE_DISPATCH_COMMAND_BUFFERS_H
#define CLTUNE_DISPATCH_COMMAND_BUFFERS_H

#include "driver/extension_calls.h"

DECLARE_FOLLOWER(CreateCommandBufferKHR)
DECLARE_FOLLOWER(RemapCommandBufferKHR)
DECLARE_FOLLOWER(RetainCommandBufferKHR)
DECLARE_FOLLOWER(ReleaseCommandBufferKHR)
DECLARE_FOLLOWER(CommandNDRangeKernelKHR)
DECLARE_FOLLOWER(EnqueueCommandBufferKHR)

#endif
