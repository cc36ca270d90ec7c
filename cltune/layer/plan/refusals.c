/* Says why a step was not applied: to the launcher if there is one, and otherwise on standard error. */
#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "plan/refusals.h"
#include "plan/states.h"
#include "plan/steps.h"
#include "plan/wrappers.h"
#include "spool/spool.h"

static const char *sentence_for(const char *fact, int64_t found)
{
    static const struct { const char *fact, *sentence; } SENTENCES[] = {
        {"any_size", "the kernel requires one local size"},
        {"dimensions", "it does not fit the launch's dimensions"},
        {"spare_dimensions", "it does not fit the launch's dimensions"},
        {"items", "it has more items than the kernel's limit"},
        {"x", "it is over the device's limit along x"},
        {"y", "it is over the device's limit along y"},
        {"z", "it is over the device's limit along z"},
        {"non_uniform", "it does not divide the global size"},
        {UNTIMED_FACT, "it is split, and on a queue with profiling the event would give the times of one part only"},
        {"divides", "it does not divide the global size"},
        {"own_divides", "the program's own local size does not divide the global size"},
        {"not_cpu", "an earlier release verified it less strictly; run the program once under `cltune run`"},
        {"driver", "the driver refuses it"},
        {"wbsm", "the driver refuses its batch size modifier"},
    };
    if (!strcmp(fact, WRAPPER_FACT))
        return found == WRAPPER_MISSING  ? "its wrapper is damaged, or not built for this device and driver; `cltune env` or `cltune bundle` builds it"
               : found == CANNOT_PASS_ON ? "an argument cannot be passed on to its wrapper"
                                         : "the driver refuses its wrapper";
    for (size_t i = 0; i < sizeof SENTENCES / sizeof *SENTENCES; i++)
        if (!strcmp(SENTENCES[i].fact, fact)) return SENTENCES[i].sentence;
    return "the launch does not meet one of its conditions";
}

static void warn(const Step *step, const char *cause)
{
    Text warning = {0};
    text_format(&warning, "cltune: %s: its %s was not applied: %s; the program's own launch is used\n", step->name,
                step->is_rule ? "rule" : "row", cause);
    print_warning(&warning);
}

/* One wrapper may serve many shapes, so this is said once. */
void announce_lost_wrapper(const Step *step, cl_int refusal)
{
    if (atomic_exchange(&step->wrapper->has_warned, true)) return;
    Text text = {0};
    if (has_spool()) {
        text_format(&text, "{\"type\":\"lost_wrapper\",\"name\":\"%s\",\"found\":%d", step->wrapper->name, refusal);
        spool_line(&text);
    } else {
        text_format(&text, "cltune: %s: a part of its %s was passed over: %s\n", step->name, step->is_rule ? "rule" : "row",
                    sentence_for(WRAPPER_FACT, refusal));
        print_warning(&text);
    }
}

/* The refusal lasts for the rest of the process, and only the thread that clears the step announces it.
 * A step may be refused for any number of shapes and patterns, so it warns only once, and so do all the rules of one wrapper. */
void refuse_step(LaunchState *state, const char *fact, int64_t found)
{
    Step *step = atomic_exchange(&state->step, NULL);
    if (!step) return;
    Text text = {0};
    if (state->calls) {
        text_format(&text, "{\"type\":\"refused\",\"slot\":%" PRIu64 ",\"fact\":\"%s\",\"found\":%" PRId64, state->slot, fact, found);
        spool_line(&text);
    } else if (!atomic_exchange(step->is_rule && step->wrapper ? &step->wrapper->has_warned : &step->has_warned, true)) {
        text_format(&text, "%s", sentence_for(fact, found));
        if (found < 0 || strcmp(fact, WRAPPER_FACT)) text_format(&text, " (%s: %" PRId64 ")", fact, found);
        warn(step, text_string(&text));
        text_free(&text);
    }
}
