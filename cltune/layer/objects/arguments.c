/* Follows every call that sets a kernel's arguments, so that no earlier value is taken for the present one. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/text.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "objects/arguments.h"
#include "objects/kernels.h"
#include "objects/objects.h"

/* CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT is newer than the headers in vendor/. */
enum { DEVICE_PTRS_EXT = 0x5002 };

/* With these, clSetKernelExecInfo lists pointers that the kernel reaches through memory. */
static const cl_uint POINTER_LISTS[] = {CL_KERNEL_EXEC_INFO_SVM_PTRS, CL_KERNEL_EXEC_INFO_SVM_PTRS_ARM,
                                        CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, DEVICE_PTRS_EXT};

static atomic_bool has_unknown_setter;

/* The program now has a function that sets arguments unseen, so from here on no argument is known for sure. */
void note_unknown_setter(void) { has_unknown_setter = true; }

bool are_all_setters_followed(void) { return !has_unknown_setter; }

void free_arguments(Arguments *arguments)
{
    for (cl_uint i = 0; i < arguments->count; i++) text_free(&arguments->items[i].value);
    free(arguments->items);
    *arguments = (Arguments){0};
}

const char *bytes_of(const Argument *argument, size_t *size)
{
    *size = argument->type == LOCAL ? sizeof argument->size : argument->type == VALUE ? argument->value.size : 0;
    return argument->type == LOCAL ? (const char *)&argument->size : argument->value.bytes;
}

void add_values_field(Text *line, const Arguments *arguments)
{
    const char *separator = "";
    text_format(line, ",\"values\":{");
    for (cl_uint i = 0; arguments && i < arguments->count; i++) {
        size_t size;
        const char *bytes = bytes_of(&arguments->items[i], &size);
        if (!size) continue;
        text_format(line, "%s\"%u\":\"", separator, i);
        text_hex(line, bytes, size);
        text_format(line, "\"");
        separator = ",";
    }
    text_format(line, "}");
}

static bool is_released(const Argument *argument)
{
    uint64_t serial = argument->serial;
    bool may_be_handle = argument->handle && (argument->type == MEMORY || argument->type == SAMPLER || argument->type == VALUE);
    ArgumentType type = may_be_handle ? type_of_handle(argument->handle, &serial) : argument->type;
    return argument->type == RELEASED || serial != argument->serial || (argument->type != VALUE && type != argument->type);
}

/* Tells whether the core setters can give another kernel just what this one has. */
bool can_be_passed_on(const Arguments *arguments)
{
    if (!arguments->items || arguments->pointer_lists || arguments->has_other_exec_info || has_unknown_setter) return false;
    for (const Argument *argument = arguments->items; argument < arguments->items + arguments->count; argument++)
        if (argument->type == UNSET || argument->is_unrepeatable || argument->value.failed || is_released(argument)) return false;
    return true;
}

bool copy_arguments(cl_kernel kernel, Arguments *copy)
{
    lock();
    const Arguments *arguments = arguments_of(kernel);
    Argument *items = arguments && arguments->items ? calloc(arguments->count + 1, sizeof(Argument)) : NULL;
    *copy = items ? *arguments : (Arguments){0};
    for (cl_uint i = 0; i < copy->count; i++) {
        const Argument *argument = &copy->items[i];
        items[i] = *argument, items[i].value = (Text){0};
        text_add(&items[i].value, argument->value.bytes, argument->value.size);
        if (argument->type != VALUE && is_released(argument)) items[i].type = RELEASED;
        if (has_unknown_setter || argument->value.failed || items[i].value.failed) items[i].type = UNSET;
    }
    copy->items = items;
    unlock();
    return items;
}

typedef enum { BY_CORE, BY_EXTENSION } Setter;

static cl_int noted(Setter setter, cl_int status, cl_kernel kernel, cl_uint index, ArgumentType type, size_t size, const void *value)
{
    if (!may_have_arguments(kernel)) return status;
    lock();
    Arguments *arguments = arguments_of(kernel);
    Argument *argument = arguments && index < arguments->count ? &arguments->items[index] : NULL;
    if (argument) argument->is_unrepeatable = status || setter == BY_EXTENSION;
    if (argument && !status) {
        argument->type = type, argument->size = size, argument->handle = NULL, argument->serial = 0;
        argument->value.size = 0;
        if (value) text_add(&argument->value, value, size);
        if (value && size == sizeof(void *)) memcpy(&argument->handle, value, size);
        locate_argument(argument);
        arguments->is_pattern_current = false;
    }
    unlock();
    return status;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    return noted(BY_CORE, driver.SetKernelArg(kernel, index, size, value), kernel, index, value ? VALUE : LOCAL, size, value);
}

static cl_int noted_pointer(Setter setter, cl_int status, cl_kernel kernel, cl_uint index, ArgumentType type, const void *pointer)
{
    return noted(setter, status, kernel, index, pointer ? type : NULL_POINTER, sizeof pointer, &pointer);
}

static cl_int set_svm_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return noted_pointer(BY_CORE, driver.SetKernelArgSVMPointer(kernel, index, pointer), kernel, index, SVM, pointer);
}

cl_int follow_SetKernelArgSVMPointerARM(SetKernelArgSVMPointerARM real, cl_kernel kernel, cl_uint index, const void *pointer)
{
    return noted_pointer(BY_EXTENSION, real(kernel, index, pointer), kernel, index, SVM, pointer);
}

cl_int follow_SetKernelArgMemPointerINTEL(SetKernelArgMemPointerINTEL real, cl_kernel kernel, cl_uint index, const void *pointer)
{
    return noted_pointer(BY_EXTENSION, real(kernel, index, pointer), kernel, index, USM, pointer);
}

cl_int follow_SetKernelArgDevicePointerEXT(SetKernelArgDevicePointerEXT real, cl_kernel kernel, cl_uint index, cl_ulong address)
{
    ArgumentType type = address ? DEVICE_ADDRESS : NULL_POINTER;
    return noted(BY_EXTENSION, real(kernel, index, address), kernel, index, type, sizeof address, &address);
}

cl_int follow_SetKernelExecInfoARM(SetKernelExecInfoARM real, cl_kernel kernel, cl_uint name, size_t size, const void *value)
{
    cl_int status = real(kernel, name, size, value);
    lock();
    Arguments *arguments = status ? NULL : arguments_of(kernel);
    unsigned list = 0;
    for (unsigned i = 0; i < sizeof POINTER_LISTS / sizeof *POINTER_LISTS; i++) list |= (unsigned)(name == POINTER_LISTS[i]) << i;
    if (arguments) arguments->pointer_lists = size ? arguments->pointer_lists | list : arguments->pointer_lists & ~list;
    if (arguments && !list) arguments->has_other_exec_info = true;
    unlock();
    return status;
}

/* The core function has the parameters of Arm's. */
static cl_int set_exec_info(cl_kernel kernel, cl_uint name, size_t size, const void *value)
{
    return follow_SetKernelExecInfoARM(driver.SetKernelExecInfo, kernel, name, size, value);
}

void hook_arguments(Calls *hooks)
{
    hooks->SetKernelArg = set_argument;
    hooks->SetKernelArgSVMPointer = set_svm_argument;
    hooks->SetKernelExecInfo = set_exec_info;
}
