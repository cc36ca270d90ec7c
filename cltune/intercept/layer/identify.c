/* Works out the digest that a build gives a program, and sends the program to the spool. */
#include <stdlib.h>
#include <string.h>

#include "program.h"

/* Drivers whose platform's name contains the text add these variables to every build. PoCL 3.1 was seen to do so. */
static const struct { const char *platform, *variable; } BUILD_FLAG_VARIABLES[] = {
    {"Portable Computing Language", "POCL_EXTRA_BUILD_FLAGS"},
    {"AMD", "AMD_OCL_BUILD_OPTIONS"},
    {"AMD", "AMD_OCL_BUILD_OPTIONS_APPEND"},
    {"Intel", "IGC_ExtraOCLOptions"},
    {"Intel", "InjectApiBuildOptions"},
    {"Clover", "CLOVER_EXTRA_BUILD_OPTIONS"},
    {"Clover", "CLOVER_EXTRA_COMPILE_OPTIONS"},
};

/* A program's devices share one platform, so the first device answers for all of them. */
Text options_in_effect(const Program *program, const char *options)
{
    Text all = {0};
    DeviceInfo device = {0};
    if (program->build_count) describe_device(program->builds[0].device, &device);
    text_format(&all, "%s", options ? options : "");
    for (size_t i = 0; i < sizeof BUILD_FLAG_VARIABLES / sizeof *BUILD_FLAG_VARIABLES; i++) {
        const char *flags = getenv(BUILD_FLAG_VARIABLES[i].variable);
        if (flags && *flags && strstr(device.platform, BUILD_FLAG_VARIABLES[i].platform)) text_format(&all, " %s", flags);
    }
    return all;
}

static void spool_header(void *context, const char *path, const char *real_path, const Text *text)
{
    Text *headers = context;
    uint64_t file;
    if (headers->failed || !spool_file(text->bytes, text->size, PROGRAM_FILE, &file)) {
        headers->failed = true;
        return;
    }
    text_format(headers, "%s{\"type\":\"header\",\"file\":%" PRIu64, headers->size ? "," : "", file);
    add_hex_field(headers, "path", path);
    add_hex_field(headers, "real_path", real_path);
    text_add(headers, "}", 1);
}

static void spool_program(const Program *program, const Digest *digest, const char *options)
{
    Text line = {0}, headers = {0};
    uint64_t file;
    text_format(&line, "{\"type\":\"program\",\"digest\":\"%s\"", digest->hex);
    add_hex_field(&line, "options", options);
    if (program->origin == SOURCE) source_digest(&program->bytes, options, spool_header, &headers);
    if (program->origin != OPAQUE) {
        const char *field = program->origin == SOURCE ? "source" : "binary";
        if (!headers.failed && !program->bytes.failed && spool_file(program->bytes.bytes, program->bytes.size, PROGRAM_FILE, &file))
            text_format(&line, ",\"%s\":%" PRIu64 ",\"headers\":[%s]", field, file, text_string(&headers));
        else text_format(&line, ",\"is_unwritable\":true");
    }
    text_free(&headers);
    spool_line(&line);
}

static bool is_first_sight(const Digest *digest)
{
    static Map seen;
    lock();
    bool is_first = !map_get(&seen, BY_VALUE(*digest)) && map_put(&seen, BY_VALUE(*digest), &seen);
    unlock();
    return is_first;
}

/* `options` are those of options_in_effect. */
Build identify(const Program *program, const DeviceBuild *target, const char *options)
{
    Build build = {.is_from_pyopencl = strstr(options, "pyopencl/cl"), .allows_non_uniform = options_allow_non_uniform_groups(options)};
    if (program->origin == SOURCE) build.digest = source_digest(&program->bytes, options, NULL, NULL);
    if (program->origin == SOURCE && needs_templates) learn_template(&build.digest, &program->bytes, options);
    build.is_from_source = program->origin == SOURCE || source_of_binary(&target->binary_key, &build.digest);
    if (!build.is_from_source) build.digest = binary_digest(&program->key, options);
    /* Even when it only applies a plan, the launcher may be able to find an unknown binary's source for next time. */
    bool is_of_use = logs_sources || (has_spool() && !build.is_from_source);
    if (is_of_use && is_first_sight(&build.digest)) spool_program(program, &build.digest, options);
    return build;
}

/* Hashes a seed with what is known of some programs, which are a compilation's headers or the parts of a link. */
Digest key_of_parts(const char *seed, cl_uint count, const cl_program *handles)
{
    Text all = {0};
    text_format(&all, "%s", seed);
    for (cl_uint i = 0; handles && i < count; i++) {
        const Program *part = find_program(handles[i]);
        if (part) text_format(&all, "%s%s", part->key.hex, part->origin == SOURCE ? text_string(&part->bytes) : "");
    }
    Digest key = sha256(all.bytes, all.size);
    text_free(&all);
    return key;
}
