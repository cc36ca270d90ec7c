/* With no launcher to report to, this says once when the table is of no use to the process. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "objects/kernels.h"
#include "objects/programs.h"
#include "plan/misses.h"

/* A program may start with launches that have no row, so only its end can tell. One that runs on is told after this long. */
#ifndef PATIENCE_SECONDS
#define PATIENCE_SECONDS 300
#endif

atomic_bool is_awaiting_match;

static char *table_name;
static char *_Atomic first_miss;
static _Atomic time_t first_miss_time; /* This is 0 until this very process has launched a kernel. */
static atomic_bool has_warned;

static void warn_of_no_match(const char *when)
{
    if (!first_miss_time || !atomic_exchange(&is_awaiting_match, false) || atomic_exchange(&has_warned, true)) return;
    const char *example = first_miss;
    Text warning = {0};
    text_format(&warning, "cltune: %s has no row or rule for any launch of ", table_name);
    add_program_name(&warning);
    text_format(&warning, "%s, such as %s; tune this program on this device with `cltune run`\n", when, example ? example : "its first");
    print_warning(&warning);
}

static void at_exit(void) { warn_of_no_match(""); }
static void in_forked_child(void) { first_miss_time = 0; }

void watch_for_misses(const char *table)
{
    table_name = strdup(table);
    is_awaiting_match = table_name && !pthread_atfork(NULL, NULL, in_forked_child) && !atexit(at_exit);
}

/* Nothing but a cleared cache will mend this, so there is no need to wait. */
static void warn_of_unknown_binary(const char *kernel)
{
    Text warning = {0};
    text_format(&warning,
                "cltune: %s cannot apply to the kernel %s, which was built from a binary whose source is not known; clear the program's "
                "cache of binaries once, and run it with these variables\n",
                table_name, kernel);
    print_warning(&warning);
}

void note_first_launch(const char *id, const KernelIdentity *identity, bool is_in_plan)
{
    if (!table_name) return;
    if (is_in_plan) {
        is_awaiting_match = false;
    } else if (identity->build.is_unknown_binary && is_followed(identity->name)) {
        if (!atomic_exchange(&has_warned, true)) warn_of_unknown_binary(identity->name);
    } else if (!first_miss) {
        char *copy = strdup(id), *none = NULL;
        if (!atomic_compare_exchange_strong(&first_miss, &none, copy)) free(copy);
    }
}

void note_miss(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (!first_miss_time) first_miss_time = now.tv_sec + 1;
    else if (now.tv_sec >= first_miss_time + PATIENCE_SECONDS) warn_of_no_match(" so far");
}
