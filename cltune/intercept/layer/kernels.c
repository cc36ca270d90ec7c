/* Follows kernel objects and, while recording, their arguments. */
#include <stdlib.h>
#include <string.h>

#include "layer.h"

typedef struct {
    size_t references;
    KernelIdentity *identity;
    cl_program program;
    Arguments arguments;
} Kernel;

static Map kernels;

void free_arguments(Arguments *arguments)
{
    for (cl_uint i = 0; i < arguments->count; i++) text_free(&arguments->items[i].value);
    free(arguments->items);
    *arguments = (Arguments){0};
}

static void free_kernel(Kernel *kernel)
{
    if (!kernel) return;
    if (kernel->identity) drop_program(kernel->program);
    free_arguments(&kernel->arguments);
    free(kernel);
}

static void add_kernel(cl_kernel handle, cl_kernel original)
{
    char name[1024];
    cl_uint count;
    Kernel *kernel = calloc(1, sizeof(Kernel));
    if (kernel && !driver.GetKernelInfo(handle, OCL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) &&
        !driver.GetKernelInfo(handle, OCL_KERNEL_PROGRAM, sizeof(cl_program), &kernel->program, NULL)) {
        kernel->references = 1;
        kernel->identity = hold_program(kernel->program, name);
        if (is_recording && original) copy_arguments(original, &kernel->arguments);
        else if (is_recording && !driver.GetKernelInfo(handle, OCL_KERNEL_NUM_ARGS, sizeof count, &count, NULL) &&
                 (kernel->arguments.items = calloc(count + 1, sizeof(Argument))))
            kernel->arguments.count = count;
    }
    lock();
    Kernel *stale = map_remove(&kernels, BY_VALUE(handle));
    bool is_kept = kernel && kernel->identity && map_put(&kernels, BY_VALUE(handle), kernel);
    unlock();
    free_kernel(stale);
    if (!is_kept) free_kernel(kernel);
}

KernelIdentity *identity_of(cl_kernel handle)
{
    const Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    return kernel ? kernel->identity : NULL;
}

bool copy_arguments(cl_kernel handle, Arguments *copy)
{
    lock();
    const Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    Argument *items = kernel && kernel->arguments.items ? calloc(kernel->arguments.count + 1, sizeof(Argument)) : NULL;
    *copy = items ? kernel->arguments : (Arguments){0};
    for (cl_uint i = 0; i < copy->count; i++) {
        const Argument *argument = &copy->items[i];
        items[i] = (Argument){argument->type, argument->size, argument->handle, {0}};
        text_add(&items[i].value, argument->value.bytes, argument->value.size);
        bool is_gone = (argument->type == MEMORY || argument->type == SAMPLER) && type_of_handle(argument->handle) != argument->type;
        if (is_gone || argument->value.failed || items[i].value.failed) items[i].type = UNSET;
    }
    copy->items = items;
    unlock();
    return items;
}

static cl_kernel create(cl_program program, const char *name, cl_int *status)
{
    cl_kernel handle = driver.CreateKernel(program, name, status);
    if (handle) add_kernel(handle, NULL);
    return handle;
}

static cl_int create_all(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *count_out)
{
    cl_uint own_count = 0, *count = count_out ? count_out : &own_count;
    cl_int status = driver.CreateKernelsInProgram(program, room, handles, count);
    for (cl_uint i = 0; !status && handles && i < *count && i < room; i++) add_kernel(handles[i], NULL);
    return status;
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *status)
{
    cl_kernel handle = driver.CloneKernel(original, status);
    if (handle) add_kernel(handle, original);
    return handle;
}

static cl_int retain(cl_kernel handle)
{
    lock();
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    if (kernel) kernel->references++;
    unlock();
    return driver.RetainKernel(handle);
}

/* The entry goes first: once the driver frees a handle, another thread may be given it. */
static cl_int release(cl_kernel handle)
{
    lock();
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    kernel = kernel && !--kernel->references ? map_remove(&kernels, BY_VALUE(handle)) : NULL;
    unlock();
    free_kernel(kernel);
    return driver.ReleaseKernel(handle);
}

static void note_argument(cl_kernel handle, cl_uint index, ArgumentType type, size_t size, const void *value)
{
    lock();
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    if (kernel && index < kernel->arguments.count) {
        Argument *argument = &kernel->arguments.items[index];
        argument->type = type;
        argument->size = size;
        argument->value.size = 0;
        if (value) text_add(&argument->value, value, size);
        if (value && size == sizeof(void *)) memcpy(&argument->handle, value, size);
        /* OpenCL does not say which values are handles; one that equals a live handle is taken for it. */
        if (type == VALUE && size == sizeof(void *)) argument->type = type_of_handle(argument->handle);
    }
    unlock();
}

static cl_int set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    cl_int status = driver.SetKernelArg(handle, index, size, value);
    if (!status) note_argument(handle, index, value ? VALUE : LOCAL, size, value);
    return status;
}

static cl_int set_svm_argument(cl_kernel handle, cl_uint index, const void *pointer)
{
    cl_int status = driver.SetKernelArgSVMPointer(handle, index, pointer);
    if (!status) note_argument(handle, index, pointer ? SVM : NULL_POINTER, sizeof pointer, &pointer);
    return status;
}

static cl_int set_exec_info(cl_kernel handle, cl_uint name, size_t size, const void *value)
{
    lock();
    Kernel *kernel = map_get(&kernels, BY_VALUE(handle));
    if (kernel && name == OCL_KERNEL_EXEC_INFO_SVM_PTRS) kernel->arguments.follows_pointers = size;
    unlock();
    return driver.SetKernelExecInfo(handle, name, size, value);
}

void hook_kernels(Calls *hooks)
{
    hooks->CreateKernel = create;
    hooks->CreateKernelsInProgram = create_all;
    hooks->CloneKernel = clone_kernel;
    hooks->RetainKernel = retain;
    hooks->ReleaseKernel = release;
    if (is_recording) {
        hooks->SetKernelArg = set_argument;
        hooks->SetKernelArgSVMPointer = set_svm_argument;
        hooks->SetKernelExecInfo = set_exec_info;
    }
}
