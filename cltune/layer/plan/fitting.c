/* A fitted group takes the largest divisor of each axis in turn, for as long as it has room for more items. */
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "driver/launch.h"
#include "plan/fitting.h"
#include "plan/steps.h"

/* Shapes that get the same local size share a step, so memory does not grow with their number. */
static Map fitted_steps;

size_t largest_divisor(size_t size, size_t most)
{
    size_t divisor = size < most ? size : most;
    while (divisor > 1 && size % divisor) {
        divisor--;
    }
    return divisor ? divisor : 1;
}

Step *fitted_step(const Step *step, const Launch *launch)
{
    struct {
        const Step *step;
        size_t local[3];
    } key = {step, {1, 1, 1}};
    size_t room = step->local[0];
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        key.local[axis] = largest_divisor(launch->global[axis], room);
        room /= key.local[axis];
    }
    lock();
    Step *fitted = map_get(&fitted_steps, BY_VALUE(key));
    if (!fitted) {
        fitted = malloc(sizeof *fitted);
        if (fitted) {
            *fitted = *step;
            memcpy(fitted->local, key.local, sizeof key.local);
            map_put(&fitted_steps, BY_VALUE(key), fitted);
        }
    }
    unlock();
    return fitted;
}
