/* Passes the arguments of the program's kernel on to a wrapper's. They are copied under the lock, and set outside it. */
#include <string.h>

#include "base/lock.h"
#include "base/text.h"
#include "driver/drivers.h"
#include "objects/arguments.h"
#include "objects/kernels.h"
#include "plan/passing.h"
#include "plan/wrappers.h"

/* An SVM pointer never counts as the same, since it may now point into another allocation. */
static bool is_same(const Argument *one, const Argument *other)
{
    return one->type == other->type && one->type != SVM && one->size == other->size && one->serial == other->serial &&
           one->value.size == other->value.size && !memcmp(text_string(&one->value), text_string(&other->value), one->value.size);
}

static bool copy_changes(Instance *instance, cl_uint count, const Arguments *arguments, bool *has_left_svm)
{
    if (!arguments || arguments->count != count || !can_be_passed_on(arguments)) return false;
    for (cl_uint i = 0; i < count; i++) {
        const Argument *argument = &arguments->items[i];
        Argument *held = &instance->held[i].argument;
        if (is_same(held, argument)) continue;
        *has_left_svm |= held->type == SVM && argument->type == MEMORY;
        Text value = held->value;
        value.size = 0;
        text_add(&value, argument->value.bytes, argument->value.size);
        *held = *argument, held->value = value;
        instance->held[i].is_set = false;
        if (value.failed) return false;
    }
    return true;
}

static cl_int set(cl_kernel kernel, cl_uint index, const Argument *argument, const Step *step)
{
    for (size_t i = 0; argument->type == LOCAL && i < step->local_bytes_count; i++)
        if (step->local_bytes[i][0] == index) return driver.SetKernelArg(kernel, index, step->local_bytes[i][1], NULL);
    for (size_t i = 0; i < step->value_count; i++) {
        const size_t *value = step->values[i];
        if (value[0] == index && value[1] <= sizeof *value) return driver.SetKernelArg(kernel, index, value[1], &value[2]);
    }
    if (argument->type == SVM || argument->type == NULL_POINTER) return driver.SetKernelArgSVMPointer(kernel, index, argument->handle);
    return driver.SetKernelArg(kernel, index, argument->size, argument->type == LOCAL ? NULL : argument->value.bytes);
}

/* On NVIDIA's driver 580, a kernel object that was given SVM refuses to run on buffers. See `quirks.kernel_for`. */
static cl_int renew_kernel(Instance *instance)
{
    cl_int status;
    cl_kernel kernel = driver.CreateKernel(instance->loaded->program, "cltune_wrapper", &status);
    if (!kernel) return status;
    driver.ReleaseKernel(instance->kernel);
    instance->kernel = kernel, instance->range = (Range){0};
    for (cl_uint i = 0; i < instance->count; i++) instance->held[i].is_set = false;
    return CL_SUCCESS;
}

/* Another thread may have given the state its step since this call's arguments were tested. */
cl_int pass_arguments(Instance *instance, cl_kernel own, const Range *range, const Step *step)
{
    cl_uint count = instance->count - (range != NULL);
    bool has_left_svm = false;
    lock();
    const Arguments *arguments = arguments_of(own);
    cl_int status = copy_changes(instance, count, arguments, &has_left_svm) ? CL_SUCCESS : CANNOT_PASS_ON;
    if (!status && !all_hold(step->conditions, arguments)) status = OTHER_VALUES;
    unlock();
    if (!status && has_left_svm) status = renew_kernel(instance);
    for (cl_uint i = 0; !status && i < count; i++) {
        if (!instance->held[i].is_set) status = set(instance->kernel, i, &instance->held[i].argument, step);
        instance->held[i].is_set = !status;
    }
    if (status || !range || !memcmp(&instance->range, range, sizeof *range)) return status;
    status = driver.SetKernelArg(instance->kernel, count, sizeof *range, range);
    instance->range = status ? (Range){0} : *range;
    return status;
}
