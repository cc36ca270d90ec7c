/* The enqueue: record it if that is due, then send it as its row says, or else as it came. */
#include "layer.h"

static cl_int send_own(const Launch *launch)
{
    return driver.EnqueueNDRangeKernel(launch->queue, launch->kernel, launch->dimensions, launch->offset, launch->global,
                                       launch->local, launch->wait_count, launch->waits, launch->event);
}

/* Bit n of `remainders` picks axis n's remainder over its whole groups. False when that box is empty. */
static bool cut_part(const Launch *launch, const Row *row, unsigned remainders, size_t *offset, size_t *size, size_t *local)
{
    for (cl_uint axis = 0; axis < launch->dimensions; axis++) {
        size_t rest = launch->global[axis] % row->local[axis], whole = launch->global[axis] - rest;
        bool is_rest = remainders >> axis & 1;
        offset[axis] = (launch->offset ? launch->offset[axis] : 0) + (is_rest ? whole : 0);
        size[axis] = is_rest ? rest : whole;
        local[axis] = is_rest ? rest : row->local[axis];
        if (!size[axis]) return false;
    }
    return true;
}

/* Each part waits for the one before, so on any queue the last event stands for all of them.
 * Once a part has gone out, a refused one runs with the driver's size: no work-item may run twice. */
static cl_int send_split(const Launch *launch, const Row *row, Site *site, bool *has_started)
{
    size_t offset[3], size[3], local[3];
    cl_event last = NULL, next;
    cl_int status = OCL_SUCCESS;
    for (unsigned remainders = 0; !status && remainders < 1u << launch->dimensions; remainders++) {
        if (!cut_part(launch, row, remainders, offset, size, local)) continue;
        Launch part = {launch->queue, launch->kernel, launch->dimensions, offset, size, local,
                       last ? 1 : launch->wait_count, last ? &last : launch->waits, &next};
        status = send_own(&part);
        if (status && last) {
            refuse(site, "the driver refuses one of its parts");
            part.local = NULL;
            status = send_own(&part);
        }
        if (last) driver.ReleaseEvent(last);
        last = status ? NULL : next;
        *has_started |= !status;
    }
    if (last && launch->event) *launch->event = last;
    else if (last) driver.ReleaseEvent(last);
    return status;
}

static bool set_wbsm(cl_kernel kernel, cl_int modifier)
{
    const cl_uint name = OCL_KERNEL_EXEC_INFO_WORKGROUP_BATCH_SIZE_MODIFIER_ARM;
    return driver.SetKernelExecInfo && !driver.SetKernelExecInfo(kernel, name, sizeof modifier, &modifier);
}

static cl_int send_row(const Launch *launch, const Row *row, Site *site)
{
    const char *cause = "the driver refuses it";
    if (row->is_split && is_timed(launch)) {
        cause = "it is split, and on a queue with profiling the event would give the times of one part only";
    } else if (!row->wbsm || set_wbsm(launch->kernel, row->wbsm)) {
        Launch tuned = *launch;
        tuned.local = row->local[0] ? row->local : NULL;
        bool has_started = false;
        cl_int status = row->is_split && tuned.local ? send_split(launch, row, site, &has_started) : send_own(&tuned);
        if (row->wbsm) set_wbsm(launch->kernel, 0); /* it would stay with the kernel, whatever shape comes next */
        if (!status || has_started) return status;
    }
    /* If the program's own launch fails too, the fault is the program's, and so is the error. */
    cl_int status = send_own(launch);
    if (!status) refuse(site, cause);
    return status;
}

static void record(const Launch *launch, Site *site)
{
    int tries = atomic_exchange(&site->record_tries, 0);
    if (!tries) return;
    if (inputs_are_ready(launch)) {
        record_inputs(launch, site->device, site->slot);
        note_binary(launch->kernel, site->kind);
    } else {
        site->record_tries = tries - 1;
    }
}

static bool is_proper(const Launch *launch)
{
    if (!launch->queue || !launch->global || launch->dimensions < 1 || launch->dimensions > 3) return false;
    for (cl_uint axis = 0; axis < launch->dimensions; axis++)
        if (!launch->global[axis] || (launch->local && !launch->local[axis])) return false;
    return true;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const Launch launch = {queue, kernel, dimensions, offset, global, local, wait_count, waits, event};
    Site *site = is_proper(&launch) ? site_of(&launch) : NULL;
    if (site && site->calls) atomic_fetch_add_explicit(site->calls, 1, memory_order_relaxed);
    else count_unaccounted();
    if (site && site->record_tries) record(&launch, site);
    const Row *row = site ? site->row : NULL;
    return row ? send_row(&launch, row, site) : send_own(&launch);
}

void hook_enqueue(Calls *hooks) { hooks->EnqueueNDRangeKernel = enqueue; }
