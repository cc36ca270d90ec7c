/* Initialises the layer at LAYER as several libraries would, and calls through each. A library's stand-in for
 * clReleaseMemObject answers with its own number, and the second one's also calls the first library, as a callback may. */
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/opencl.h"

enum { PLACES = 149, RELEASE = 18, LIBRARIES = 3 };
typedef cl_int (*Call)(void *);
static const Call *tables[LIBRARIES];

static cl_int first(void *handle) { return 1; }
static cl_int second(void *handle) { return 20 + tables[0][RELEASE](handle); }
static cl_int third(void *handle) { return 3; }

int main(void)
{
    cl_int (*init)(cl_uint, const Call *, cl_uint *, const Call **) = dlsym(dlopen(getenv("LAYER"), RTLD_NOW), "clInitLayer");
    const Call own[LIBRARIES] = {first, second, third};
    for (int library = 0; library < LIBRARIES; library++) {
        Call target[PLACES];
        cl_uint count;
        for (int place = 0; place < PLACES; place++) target[place] = own[library];
        assert(!init(PLACES, target, &count, &tables[library]) && tables[library][RELEASE] != own[library]);
        for (int i = library; i >= 0; i--) printf("%d ", tables[i][RELEASE](&count));
    }
}
