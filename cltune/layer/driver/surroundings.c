/* Working these out takes tens of microseconds, and a program may have a new shape at every call. So they are kept. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/sha256.h"
#include "base/text.h"
#include "driver/devices.h"
#include "driver/settings.h"
#include "driver/surroundings.h"
#include "ids/names.h"

enum { DIGITS = 16, MULTIPLIER = 31 };

static Map known;

/* Setting a variable gives it another address. */
static uint64_t hash_of_environment(void)
{
    uint64_t hash = 0;
    for (char **entry = environ; entry && *entry; entry++) {
        hash = hash * MULTIPLIER + (uintptr_t)*entry;
    }
    return hash;
}

static Digest short_digest(const char *text)
{
    Digest digest = sha256(text, strlen(text));
    digest.hex[*text ? DIGITS : 0] = 0;
    return digest;
}

static Surroundings *work_out(cl_device_id device)
{
    Surroundings *found = calloc(1, sizeof *found);
    if (!found) {
        return NULL;
    }
    Text target = {0};
    describe_device(device, &found->device);
    add_device_target(&target, found->device.platform, found->device.name);
    found->target = target.bytes;
    found->settings = settings_of(found->device.platform);
    found->of_settings = short_digest(text_string(&found->settings));
    found->of_version = short_digest(found->device.version);
    if (target.failed || found->settings.failed) {
        text_free(&target);
        text_free(&found->settings);
        free(found);
        return NULL;
    }
    return found;
}

const Surroundings *surroundings_of(cl_device_id device, uint32_t generation)
{
    const uint64_t key[] = {(uintptr_t)device, generation, hash_of_environment()};
    lock();
    Surroundings *found = map_get(&known, key, sizeof key);
    unlock();
    if (!found) {
        found = work_out(device);
        lock();
        map_put(&known, key, sizeof key, found);
        unlock();
    }
    return found;
}
