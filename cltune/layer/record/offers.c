/* Offers a launch to cltune over a socket, and does as it says. spool/offers.py specifies the lines. Each offer has a
 * connection of its own, since a program may fork, or close the descriptors that it does not know. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/files.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/text.h"
#include "driver/launch.h"
#include "objects/arguments.h"
#include "objects/kernels.h"
#include "objects/program_binaries.h"
#include "objects/reuse.h"
#include "plan/choice.h"
#include "plan/states.h"
#include "plan/step_fields.h"
#include "plan/steps.h"
#include "record/inputs.h"
#include "record/offers.h"
#include "record/readiness.h"
#include "record/record.h"

enum { SIGNATURE_DIGITS = 32 };

static char *socket_path;

void set_offer_socket(const char *path) { socket_path = path ? strdup(path) : NULL; }

/* Gives a descriptor, or -1. An address holds only about 100 bytes, so a longer path is reached through a descriptor. */
static int connect_to_cltune(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    bool is_long = strlen(socket_path) >= sizeof address.sun_path;
    int file = is_long ? open(socket_path, O_PATH | O_CLOEXEC) : -1;
    if (is_long) snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", file);
    else strcpy(address.sun_path, socket_path);
    int peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (peer >= 0 && UNINTERRUPTED(connect(peer, (struct sockaddr *)&address, sizeof address)) && errno != EISCONN)
        close(peer), peer = -1;
    if (file >= 0) close(file);
    return peer;
}

/* Ends the line, sends it and frees it. */
static bool say(int peer, Text *line)
{
    text_add(line, "\n", 1);
    size_t done = 0;
    for (ssize_t sent; !line->failed && done < line->size; done += (size_t)sent)
        if ((sent = UNINTERRUPTED(send(peer, line->bytes + done, line->size - done, MSG_NOSIGNAL))) <= 0) break;
    bool is_said = !line->failed && done == line->size;
    text_free(line);
    return is_said;
}

/* Answers are short, and reading their bytes singly leaves the next one in the socket. */
static bool hear(int peer, Text *answer)
{
    text_free(answer);
    for (char letter; UNINTERRUPTED(recv(peer, &letter, 1, 0)) == 1; text_add(answer, &letter, 1))
        if (letter == '\n') return answer->size && !answer->failed;
    return false;
}

static Text offer_line(const Launch *launch, const LaunchState *state, const Inputs *inputs)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < inputs->memories.count; i++) bytes += inputs->memories.items[i].size;
    Text line = {0};
    text_format(&line, "{\"slot\":%" PRIu64 ",\"calls\":%" PRIu64 ",\"signature\":\"%.*s\",\"bytes\":%" PRIu64 ",\"reuse\":%" PRIu64 "}",
                state->slot, atomic_load(state->calls), SIGNATURE_DIGITS, signature_of(inputs).hex, bytes, reuse_distance(launch->kernel));
    return line;
}

static void take_given_rows(LaunchState *state, Step *rows, const Launch *launch)
{
    state->rows = rows;
    state->borrows_rows = false;
    state->has_given_rows = true;
    take_step(state, choose_row(state, launch, NULL).step, launch);
}

/* Gives the number of calls until the next offer, or 0 for never. That is also the result if cltune has gone. */
static uint64_t converse(int peer, const Launch *launch, LaunchState *state, Inputs *inputs)
{
    Text answer = {0}, line = offer_line(launch, state, inputs);
    Step *given = NULL;
    uint64_t calls = 0;
    while (say(peer, &line) && hear(peer, &answer)) {
        const char *reason = NULL;
        if (*answer.bytes == 'w') reason = wait_for_inputs(launch);
        else if (*answer.bytes == 'r') record_inputs(launch, state, inputs);
        else if (*answer.bytes == 's') append_step(&given, parse_step(ROW, answer.bytes + 1));
        else break;
        text_format(&line, "%s", reason ? reason : "ok");
    }
    if (*text_string(&answer) != 'n' || !parse_number(answer.bytes + 1, &calls)) calls = 0;
    if (given) take_given_rows(state, given, launch);
    text_free(&answer);
    return calls;
}

static uint64_t offer(const Launch *launch, LaunchState *state)
{
    note_binary(launch->kernel, state->key.identity);
    Inputs inputs = describe_inputs(launch);
    int peer = connect_to_cltune();
    uint64_t calls = peer < 0 ? 0 : converse(peer, launch, state, &inputs);
    /* A child that another thread forked meanwhile has the descriptor too, so closing it may not end the connection. */
    if (peer >= 0) shutdown(peer, SHUT_RDWR), close(peer);
    free_inputs(&inputs);
    return calls;
}

/* A rare call may be the one that takes the time, so the first few calls with new values are offered out of turn. */
static bool has_new_values(cl_kernel kernel, LaunchState *state)
{
    enum { COUNT = sizeof state->value_hashes / sizeof *state->value_hashes };
    lock();
    const Arguments *arguments = state->value_hashes[COUNT - 1] ? NULL : arguments_of(kernel);
    uint64_t hash = 0, *place = state->value_hashes;
    for (cl_uint i = 0; arguments && i < arguments->count; i++)
        if (arguments->items[i].type == VALUE) hash = hash * 31 + hash_bytes(arguments->items[i].value.bytes, arguments->items[i].value.size);
    while (arguments && *place && *place != (hash | 1)) place++;
    bool is_new = arguments && !*place;
    if (is_new) *place = hash | 1;
    unlock();
    return is_new;
}

/* The thread that clears `next_offer` makes the offer, and the others go on. */
void offer_if_due(const Launch *launch, LaunchState *state)
{
    uint64_t due = state->next_offer;
    if (!due || (!has_new_values(launch->kernel, state) && *state->calls < due)) return;
    if (!atomic_compare_exchange_strong(&state->next_offer, &due, 0) || !socket_path) return;
    int error = errno;
    uint64_t calls = offer(launch, state);
    if (calls && !__builtin_add_overflow(atomic_load(state->calls), calls, &due)) state->next_offer = due;
    errno = error;
}
