/* Follows clCompileProgram and clLinkProgram. A program that is linked from one compiled source counts as that source.
 * Any other has no source, but its digest follows from its parts. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "ids/digest.h"
#include "objects/contexts.h"
#include "objects/identify.h"
#include "objects/links.h"
#include "objects/programs.h"

/* This stands between the options of the compile and those of the link, as LINK_MARK in cltune/model/source.py. */
#define LINK_MARK "-D_CLTUNE_LINK"

/* The linked program's handle is first seen by the callback or by the caller, and whichever is first adds it. */
typedef struct { Program program; bool is_added; ProgramCallback callback; void *data; atomic_int holders; } Link;

/* The key is set before the driver's call, whose callback may already link, and is put back if that call fails. */
static cl_int compile(cl_program handle, cl_uint count, const cl_device_id *devices, const char *options,
                      cl_uint header_count, const cl_program *headers, const char **names, ProgramCallback callback,
                      void *data)
{
    Program *program = find_program(handle);
    bool has_source = program && program->origin == SOURCE;
    Digest before = {""};
    Text options_before = {0};
    if (has_source) {
        Text all_options = options_in_effect(program, options);
        Digest own = source_digest(&program->bytes, text_string(&all_options), NULL, NULL);
        options_before = program->compile_options, program->compile_options = (Text){0};
        if (!header_count) text_format(&program->compile_options, "%s " LINK_MARK " ", text_string(&all_options));
        text_free(&all_options);
        before = program->key;
        program->key = key_of_parts(own.hex, header_count, headers);
    }
    cl_int status = driver.CompileProgram(handle, count, devices, options, header_count, headers, names, callback, data);
    if (status && has_source && (program = find_program(handle))) {
        Text refused = program->compile_options;
        program->key = before, program->compile_options = options_before, options_before = refused;
    }
    text_free(&options_before);
    return status;
}

static void add_linked(Link *link, cl_program handle)
{
    lock();
    if (handle && !link->is_added) add_program(handle, &link->program);
    link->is_added |= handle != NULL;
    unlock();
    if (--link->holders) return;
    drop_context(link->program.context);
    clear_program(&link->program);
    free(link);
}

static void on_linked(cl_program handle, void *data)
{
    Link *link = data;
    ProgramCallback callback = link->callback;
    data = link->data;
    add_linked(link, handle);
    callback(handle, data);
}

/* Gives the options in effect. */
static Text take_source(Program *program, const Program *only_part, const char *options)
{
    if (!only_part || !only_part->compile_options.size || strstr(options, "-create-library")) return options_in_effect(program, options);
    Text all_options = {0};
    program->origin = SOURCE;
    text_add(&program->bytes, only_part->bytes.bytes, only_part->bytes.size);
    text_format(&all_options, "%s%s", only_part->compile_options.bytes, options);
    for (cl_uint i = 0; i < program->build_count; i++) text_add(&program->builds[i].options, all_options.bytes, all_options.size);
    return all_options;
}

static cl_program link_parts(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                             cl_uint part_count, const cl_program *parts, ProgramCallback callback, void *data,
                             cl_int *status)
{
    Link *link = malloc(sizeof(Link));
    if (!link) return driver.LinkProgram(context, count, devices, options, part_count, parts, callback, data, status);
    *link = (Link){{.origin = OPAQUE, .key = key_of_parts("", part_count, parts)}, false, callback, data, callback ? 2 : 1};
    Program *program = &link->program;
    program->context = hold_context(context);
    list_devices(program, context, count, devices);
    Text all_options = take_source(program, parts && part_count == 1 ? find_program(*parts) : NULL, options ? options : "");
    for (cl_uint i = 0; !all_options.failed && i < program->build_count; i++)
        program->builds[i].build = identify(program, &program->builds[i], all_options.bytes);
    text_free(&all_options);
    cl_program handle = driver.LinkProgram(context, count, devices, options, part_count, parts, callback ? on_linked : NULL,
                                           callback ? link : data, status);
    add_linked(link, handle);
    return handle;
}

void hook_links(Calls *hooks)
{
    hooks->CompileProgram = compile;
    hooks->LinkProgram = link_parts;
}
