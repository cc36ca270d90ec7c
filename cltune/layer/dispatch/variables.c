/* Reads the CLTUNE_ variables, and the files that they name, when the first loader initialises the layer. */
#define _GNU_SOURCE
#include <stdlib.h>

#include "base/files.h"
#include "base/mode.h"
#include "base/process.h"
#include "base/text.h"
#include "dispatch/variables.h"
#include "objects/binaries.h"
#include "plan/counts.h"
#include "plan/misses.h"
#include "plan/plan.h"
#include "plan/wrappers.h"
#include "record/offers.h"
#include "spool/spool.h"
#include "timing/times.h"

static const char *variable(const char *name)
{
    const char *value = trusted_variable(name);
    return value && *value ? value : NULL;
}

void read_variables(void)
{
    const char *plan_path = variable("CLTUNE_PLAN"), *table_path = variable("CLTUNE_TABLE"), *counts_path = variable("CLTUNE_COUNTS");
    const char *binaries_path = variable("CLTUNE_BINARIES"), *bundle = plan_path ? NULL : variable("CLTUNE_BUNDLE");
    static Text bundled_plan, bundled_binaries;
    if (bundle) {
        text_format(&bundled_plan, "%s/plan", bundle);
        text_format(&bundled_binaries, "%s/binaries", bundle);
        plan_path = text_string(&bundled_plan), binaries_path = text_string(&bundled_binaries), table_path = NULL;
        set_wrapper_folder(bundle);
        mode.is_quiet = !variable("CLTUNE_VERBOSE");
    }
    const char *name = bundle ? bundle : table_path ? table_path : plan_path;
    Switches switches = {0};
    const char *problem = read_plan(plan_path, table_path, &switches);
    if (problem && name) {
        Text warning = {0};
        text_format(&warning, "cltune: the plan for %s %s, so launches are left as they are; run `cltune %s` again\n", name, problem,
                    bundle ? "bundle" : "env");
        print_warning(&warning);
    }
    read_binaries(binaries_path);
    mode.logs_sources = open_spool(variable("CLTUNE_SPOOL")) && switches.records;
    mode.is_recording = has_spool() && variable("CLTUNE_OFFERS");
    mode.has_wrappers |= mode.is_recording; /* The answer to an offer may bring one. */
    set_offer_socket(variable("CLTUNE_OFFERS"));
    mode.is_timing = has_spool() && switches.times && open_time_files(variable("CLTUNE_SPOOL"));
    mode.is_comparing = mode.is_timing && switches.alternates;
    if (has_spool()) return; /* The launcher reports on every launch itself. */
    if (mode.has_steps) watch_for_misses(name);
    if ((mode.is_counting = counts_path && name)) start_counting(counts_path);
}
