/* The thread that loads a program's wrappers ends before clBuildProgram returns, so it never outlives a context. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/sha256.h"
#include "base/threads.h"
#include "driver/drivers.h"
#include "driver/opencl.h"
#include "objects/builds.h"
#include "objects/contexts.h"
#include "plan/preloading.h"
#include "plan/wrappers.h"

typedef struct Listed {
    const struct Listed *next;
    const Wrapper *wrapper;
} Listed;

typedef struct {
    pthread_t thread;
    int driver_number;
    const Listed *wrappers;
    Context *context;
    cl_device_id device;
} Preload;

static Map wrappers_by_program;

static void *load_all(void *data)
{
    const Preload *preload = data;
    USE_DRIVER(preload->driver_number);
    for (const Listed *listed = preload->wrappers; listed; listed = listed->next) {
        load_ahead(&(LoadedKey){preload->context, listed->wrapper, preload->device});
    }
    return NULL;
}

static void *start(Context *context, cl_device_id device, const Digest *program)
{
    const Listed *wrappers = map_get(&wrappers_by_program, program->hex, strlen(program->hex));
    Preload *preload = wrappers && context ? malloc(sizeof *preload) : NULL;
    if (!preload) {
        return NULL;
    }
    *preload = (Preload){.driver_number = current_driver, .wrappers = wrappers, .context = context, .device = device};
    if (!start_thread(&preload->thread, load_all, preload)) {
        free(preload);
        return NULL;
    }
    return preload;
}

static void finish(void *preload)
{
    pthread_join(((Preload *)preload)->thread, NULL);
    free(preload);
}

void add_preload(char *line)
{
    const char *program = strsep(&line, "\t");
    while (line) {
        const Wrapper *wrapper = wrapper_named(strsep(&line, "\t"));
        Listed *listed = wrapper ? malloc(sizeof *listed) : NULL;
        if (listed) {
            *listed = (Listed){map_remove(&wrappers_by_program, program, strlen(program)), wrapper};
            map_put(&wrappers_by_program, program, strlen(program), listed);
        }
    }
    accompany_builds((BuildCompanion){start, finish});
}
