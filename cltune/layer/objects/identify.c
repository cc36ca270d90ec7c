/* Works out the digest that a build gives a program, and sends the program to the spool. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/mode.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/settings.h"
#include "ids/digest.h"
#include "objects/binaries.h"
#include "objects/identify.h"
#include "objects/programs.h"
#include "objects/user_cache.h"
#include "spool/spool.h"

/* A program's devices share one platform, so the first device answers for all of them. */
Text options_in_effect(const Program *program, const char *options)
{
    Text all = {0};
    DeviceInfo device = {0};
    if (program->build_count) describe_device(program->builds[0].device, &device);
    text_format(&all, "%s", options ? options : "");
    add_build_flags(&all, device.platform);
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

static void spool_program(Origin origin, const Text *bytes, const Digest *digest, const char *options)
{
    Text line = {0}, headers = {0};
    uint64_t file;
    text_format(&line, "{\"type\":\"program\",\"digest\":\"%s\"", digest->hex);
    add_hex_field(&line, "options", options);
    if (origin == SOURCE) source_digest(bytes, options, spool_header, &headers);
    if (origin != OPAQUE) {
        const char *field = origin == SOURCE ? "source" : "binary";
        if (!headers.failed && !bytes->failed && spool_file(bytes->bytes, bytes->size, PROGRAM_FILE, &file))
            text_format(&line, ",\"%s\":%" PRIu64 ",\"headers\":[%s]", field, file, text_string(&headers));
        else text_format(&line, ",\"is_unwritable\":true");
    } else {
        text_format(&line, ",\"is_opaque\":true");
    }
    text_free(&headers);
    spool_line(&line);
}

/* A binary is not needed once its source has been spooled, though a source is needed after its binary. */
static bool is_first_sight(const Digest *digest, bool is_source)
{
    static Map seen[2];
    lock();
    bool is_first = !map_get(&seen[true], BY_VALUE(*digest)) && !map_get(&seen[is_source], BY_VALUE(*digest)) &&
                    map_put(&seen[is_source], BY_VALUE(*digest), seen);
    unlock();
    return is_first;
}

void spool_source(const Text *source, const Digest *digest, const char *options)
{
    if (is_first_sight(digest, true)) spool_program(SOURCE, source, digest, options);
}

/* A link that a build made comes first, since pyopencl's cache does not say which options its binary was built with. */
static bool take_source_from_pyopencl(const DeviceBuild *target, const char *options, bool is_linked, Digest *digest)
{
    Text source = {0};
    Digest found = find_in_pyopencl_cache(target, &source) ? source_digest(&source, options, NULL, NULL) : (Digest){""};
    bool is_taken = *found.hex && (!is_linked || !strcmp(found.hex, digest->hex));
    if (is_taken) {
        *digest = found;
        learn_template(digest, &source, options);
        link_binary(&target->binary_key, digest, FOUND);
        if (!is_linked) link_binary(&target->code_key, digest, FOUND);
        if (mode.logs_sources) spool_source(&source, digest, options);
    }
    text_free(&source);
    return is_taken;
}

/* The code key comes last, because sources that differ only in what is never used share one. */
static bool find_source(const DeviceBuild *target, const char *options, Build *build)
{
    Digest *digest = &build->digest;
    bool is_linked = source_of_binary(&target->binary_key, digest) || recall_source_of_binary(&target->binary_key, digest);
    if (build->is_from_pyopencl && (!is_linked || mode.logs_sources)) is_linked |= take_source_from_pyopencl(target, options, is_linked, digest);
    return is_linked || source_of_binary(&target->code_key, digest) || recall_source_of_binary(&target->code_key, digest);
}

/* `options` are those of options_in_effect. */
Build identify(const Program *program, const DeviceBuild *target, const char *options)
{
    Build build = {.is_from_pyopencl = strstr(options, "pyopencl/cl"), .allows_non_uniform = allows_non_uniform_groups(target->device, options)};
    if (program->origin == SOURCE) build.digest = source_digest(&program->bytes, options, NULL, NULL);
    if (program->origin == SOURCE && mode.needs_templates) learn_template(&build.digest, &program->bytes, options);
    build.is_from_source = program->origin == SOURCE || (program->origin == BINARY && find_source(target, options, &build));
    build.is_unknown_binary = program->origin == BINARY && !build.is_from_source;
    if (!build.is_from_source) build.digest = binary_digest(&program->key, options);
    if (mode.logs_sources && is_first_sight(&build.digest, program->origin == SOURCE))
        spool_program(program->origin, &program->bytes, &build.digest, options);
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
