/* Keeps times in two files of the spool that every process maps, so that they outlast any way of ending.
 * cltune/spool/times.py makes and reads the files, and has the same layout. */
#include <stdatomic.h>

#include "base/files.h"
#include "base/text.h"
#include "spool/spool.h"
#include "timing/times.h"

/* An event can cost more than a brief kernel, so once a slot has been timed often, only one call in `weight` is. The weight
 * grows by one for each CALLS_PER_WEIGHT timed calls, unless calls of over BRIEF_NS have 1 / LONG_SHARE of the time. */
enum { CALLS_PER_WEIGHT = 512, MAX_WEIGHT = 16, BRIEF_NS = 100000, LONG_SHARE = 8 };

/* So many calls of each slot are timed even when there is little room for more events. */
enum { FIRST_CALLS = 16 };

/* A sample's word has the call's number within its arm, counted from 1, above its nanoseconds. */
enum { SAMPLES_PER_ARM = 255, NS_BITS = 40 };
static const uint64_t NS_MASK = ((uint64_t)1 << NS_BITS) - 1;

/* A timed call of weight w also stands for w - 1 untimed ones, which `extra_calls` and `extra_ns` add up.
 * `samples` is the number of the slot's block of samples, counted from 1. In NO_SLOT it counts the blocks in use. */
typedef struct { Counter sent_calls, timed_calls, ns, extra_calls, extra_ns, samples, planned_calls, long_ns, turns; } SlotTimes;
typedef struct { struct { Counter calls, words[SAMPLES_PER_ARM]; } arms[2]; } Samples;

static SlotTimes *slots;
static Samples *blocks;
static uint64_t slot_count, block_count;

static void *map_items(const char *folder, const char *name, size_t size, uint64_t least, uint64_t *count)
{
    Text path = {0};
    text_format(&path, "%s/%s", folder, name);
    void *items = map_words(text_string(&path), least * size / sizeof(Counter), count);
    text_free(&path);
    *count = items ? *count * sizeof(Counter) / size : 0;
    return items;
}

bool open_time_files(const char *folder)
{
    blocks = map_items(folder, "samples", sizeof(Samples), 1, &block_count);
    return (slots = map_items(folder, "times", sizeof(SlotTimes), FIRST_LAUNCH_SLOT, &slot_count));
}

static bool is_launch(uint64_t slot) { return slot >= FIRST_LAUNCH_SLOT && slot < slot_count; }
static SlotTimes *times_of(uint64_t slot) { return &slots[slot < slot_count ? slot : UNACCOUNTED_SLOT]; }

/* This is SplitMix64's output function. Choices made with it cannot lock on to a period of the program's. */
static uint64_t scrambled(uint64_t slot, uint64_t number)
{
    uint64_t bits = ((slot << NS_BITS) + number) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

Arm next_arm(uint64_t slot)
{
    uint64_t turn = times_of(slot)->turns++;
    return (turn ^ scrambled(slot, turn / 2) >> 63) & 1 ? SAMPLED_STEP : SAMPLED_OWN_LAUNCH;
}

static Samples *block_of(SlotTimes *times)
{
    uint64_t none = 0;
    if (!times->samples) atomic_compare_exchange_strong(&times->samples, &none, ++slots[NO_SLOT].samples);
    return times->samples <= block_count ? &blocks[times->samples - 1] : NULL;
}

/* This is reservoir sampling. The place depends only on the number, so both arms keep the same pairs of calls. */
static void place_sample(Call *call, Samples *block)
{
    if (!block) return;
    uint64_t number = ++block->arms[call->arm == SAMPLED_STEP].calls;
    uint64_t place = number <= SAMPLES_PER_ARM ? number - 1 : scrambled(NO_SLOT, number) % number;
    if (place >= SAMPLES_PER_ARM || number >> (64 - NS_BITS)) return;
    call->sample = &block->arms[call->arm == SAMPLED_STEP].words[place];
    call->sample_number = (uint32_t)number;
}

static uint32_t weight_of(const SlotTimes *times)
{
    uint64_t weight = times->long_ns > times->ns / LONG_SHARE ? 1 : 1 + times->timed_calls / CALLS_PER_WEIGHT;
    return weight < MAX_WEIGHT ? (uint32_t)weight : MAX_WEIGHT;
}

void plan_call(Call *call, bool is_event_cheap, bool is_short_of_room)
{
    SlotTimes *times = times_of(call->slot);
    call->is_planned = true;
    call->number = times->planned_calls++;
    if (call->arm >= SAMPLED_OWN_LAUNCH && is_launch(call->slot)) place_sample(call, block_of(times));
    uint32_t weight = is_event_cheap || call->sample || !is_launch(call->slot) ? 1 : weight_of(times);
    bool has_room = !is_short_of_room || call->number < FIRST_CALLS;
    call->weight = has_room && (uint32_t)scrambled(call->slot, call->number) % weight == 0 ? weight : 0;
}

void count_sent(const Call *call, int change) { times_of(call->slot)->sent_calls += (uint64_t)(int64_t)change; }

/* The parts of one call add up in its word. A later call may have taken the place meanwhile. */
static void add_to_sample(const Call *call, uint64_t ns)
{
    uint64_t word = *call->sample, number = word >> NS_BITS;
    if (number > call->sample_number) return;
    if (number == call->sample_number) ns += word & NS_MASK;
    *call->sample = (uint64_t)call->sample_number << NS_BITS | (ns < NS_MASK ? ns : NS_MASK);
}

void add_time(const Call *call, bool is_first_part, uint64_t ns)
{
    SlotTimes *times = times_of(call->slot);
    times->ns += ns;
    if (is_first_part) times->timed_calls++;
    if (call->weight > 1) times->extra_ns += (call->weight - 1) * ns;
    if (call->weight > 1 && is_first_part) times->extra_calls += call->weight - 1;
    if (ns > BRIEF_NS) times->long_ns += ns;
    if (call->sample) add_to_sample(call, ns);
}

void add_host_time(uint64_t slot, uint64_t ns) { times_of(slot)->ns += ns; }
