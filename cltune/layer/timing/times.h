/* Keeps the times in the spool, and picks the calls to time. */
#ifndef CLTUNE_TIMING_TIMES_H
#define CLTUNE_TIMING_TIMES_H

#include <stdbool.h>
#include <stdint.h>

#include "spool/spool.h"

/* While steps alternate with the program's own launches, the single times of both are kept. */
typedef enum { UNSAMPLED, SAMPLED_OWN_LAUNCH, SAMPLED_STEP } Arm;

/* No launch has one of these slots. Nothing is timed in the first. */
enum { NO_SLOT, UNACCOUNTED_SLOT, TRANSFER_SLOT, BUILD_SLOT, HOST_COPY_SLOT, FIRST_LAUNCH_SLOT = 8 };

/* One call of a launch, which is several commands if it is split, or one transfer. */
typedef struct {
    uint64_t slot, number;
    Arm arm;
    bool is_planned, is_sent;
    bool is_by_wall_clock; /* Its event would give no true time. */
    uint32_t weight;       /* It stands for so many calls, and is not timed if that is 0. */
    uint32_t sample_number;
    Counter *sample; /* Its single time goes here, if that is kept. */
} Call;

bool open_time_files(const char *folder);
void plan_call(Call *call, bool is_event_cheap, bool is_short_of_room);
void count_sent(const Call *call, int change);
void add_time(const Call *call, bool is_first_part, uint64_t ns);
void add_host_time(uint64_t slot, uint64_t ns);
Arm next_arm(uint64_t slot);

#endif
