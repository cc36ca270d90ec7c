/* Reads the CLTUNE_ variables, and the files that they name, when the first loader initialises the layer. */
#define _GNU_SOURCE
#include <stdlib.h>

#include "plan.h"
#include "timing.h"

bool logs_sources, is_recording, is_timing, is_comparing;

static const char *variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

/* This can be told without reading the plan, which may be long. */
bool may_be_timing(void) { return has_time_files(variable("CLTUNE_SPOOL")); }

void read_variables(void)
{
    const char *plan_path = variable("CLTUNE_PLAN"), *table_path = variable("CLTUNE_TABLE"), *counts_path = variable("CLTUNE_COUNTS");
    Text table = {0};
    bool has_table = text_read(&table, table_path);
    bool has_lost_rules, has_plan = read_plan(plan_path, &table, &has_lost_rules);
    Text warning = {0};
    if (!has_plan && has_table) {
        add_table_rows(&table);
        if (has_lost_rules)
            text_format(&warning, "cltune: the plan for %s is outdated, so its rules no longer apply until `cltune env` is run again\n",
                        table_path);
    } else if (!has_plan && (table_path || plan_path)) {
        text_format(&warning, "cltune: cannot read the %s %s; launches are left as they are\n", table_path ? "table" : "plan",
                    table_path ? table_path : plan_path);
    }
    if (warning.size) print_warning(&warning);
    text_free(&table);
    read_binaries(variable("CLTUNE_BINARIES"));
    logs_sources = open_spool(variable("CLTUNE_SPOOL")) && plan_records();
    is_recording = has_spool() && variable("CLTUNE_OFFERS");
    set_offer_socket(variable("CLTUNE_OFFERS"));
    is_timing = has_spool() && plan_times() && open_time_files(variable("CLTUNE_SPOOL"));
    is_comparing = is_timing && plan_alternates();
    if (has_spool()) return; /* The launcher reports on every launch itself. */
    if (has_steps(ROW) || has_steps(RULE) || has_steps(TEMPLATE)) watch_for_misses(table_path ? table_path : plan_path);
    if (counts_path && (table_path || plan_path)) start_counting(counts_path);
}
