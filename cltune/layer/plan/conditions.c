/* A condition compares a lane, which is some bytes of an argument, with a number or with another lane. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/lock.h"
#include "base/map.h"
#include "objects/arguments.h"
#include "objects/kernels.h"
#include "plan/conditions.h"

typedef struct {
    unsigned argument, offset, size;
} Lane;

typedef enum { EQUAL, UNEQUAL, AT_MOST, GREATER, RELATIONS } Relation;

typedef struct {
    Lane lane;
    Relation relation;
    Lane other; /* If its size is 0, the lane is compared with `number`. */
    int64_t number;
} Condition;

struct Conditions {
    size_t count;
    Condition items[];
};

static Map known_lists;

/* Each of these gives the text that follows what it read, or NULL. */
static const char *parse_lane(const char *text, Lane *lane)
{
    int length = 0;
    Lane read = {0};
    if (sscanf(text, "%u:%u:%u%n", &read.argument, &read.offset, &read.size, &length) < 3) {
        return NULL;
    }
    *lane = read;
    return read.size && read.size <= sizeof(int64_t) ? text + length : NULL;
}

static const char *parse_relation(const char *text, Relation *relation)
{
    static const char *const SPELLINGS[RELATIONS] = {"==", "!=", "<=", ">"};
    for (*relation = 0; *relation < RELATIONS; ++*relation) {
        size_t length = strlen(SPELLINGS[*relation]);
        if (strncmp(text, SPELLINGS[*relation], length) == 0) {
            return text + length;
        }
    }
    return NULL;
}

static const char *parse_condition(const char *text, Condition *condition)
{
    text = parse_lane(text, &condition->lane);
    text = text ? parse_relation(text, &condition->relation) : NULL;
    const char *after_lane = text ? parse_lane(text, &condition->other) : NULL;
    if (!text || after_lane) {
        return after_lane;
    }
    char *end = NULL;
    condition->number = strtoll(text, &end, 10);
    return end == text ? NULL : end;
}

static Conditions *parse_list(const char *list)
{
    size_t count = 1;
    for (const char *letter = list; *letter; letter++) {
        count += *letter == ',';
    }
    Conditions *conditions = calloc(1, sizeof *conditions + count * sizeof(Condition));
    for (size_t i = 0; conditions && i < count; i++) {
        list = parse_condition(list, &conditions->items[conditions->count++]);
        if (!list || *list++ != (i + 1 < count ? ',' : '\0')) {
            free(conditions);
            return NULL;
        }
    }
    return conditions;
}

const Conditions *parse_conditions(const char *list)
{
    lock();
    Conditions *conditions = map_get(&known_lists, list, strlen(list));
    if (!conditions) {
        conditions = parse_list(list);
        if (conditions) {
            map_put(&known_lists, list, strlen(list), conditions);
        }
    }
    unlock();
    return conditions;
}

/* Every processor that the layer is built for is little-endian. */
static bool read_lane(const Lane *lane, const Arguments *arguments, int64_t *number)
{
    if (!arguments || lane->argument >= arguments->count) {
        return false;
    }
    size_t size = 0;
    const char *bytes = bytes_of(&arguments->items[lane->argument], &size);
    if (lane->offset >= size) {
        return false;
    }
    size = size - lane->offset < lane->size ? size - lane->offset : lane->size;
    *number = (signed char)bytes[lane->offset + size - 1] < 0 ? -1 : 0;
    memcpy(number, bytes + lane->offset, size);
    return true;
}

static uint64_t magnitude(int64_t number) { return number < 0 ? -(uint64_t)number : (uint64_t)number; }

static bool holds(const Condition *condition, const Arguments *arguments)
{
    int64_t found = 0;
    int64_t other = condition->number;
    bool has_two_lanes = condition->other.size;
    if (!read_lane(&condition->lane, arguments, &found)) {
        return false;
    }
    if (has_two_lanes && !read_lane(&condition->other, arguments, &other)) {
        return false;
    }
    bool is_equal = has_two_lanes ? magnitude(found) == magnitude(other) : found == other;
    bool is_greater = has_two_lanes ? magnitude(found) > magnitude(other) : found > other;
    const bool outcomes[RELATIONS] = {is_equal, !is_equal, !is_greater, is_greater};
    return outcomes[condition->relation];
}

bool all_hold(const Conditions *conditions, const Arguments *arguments)
{
    for (size_t i = 0; conditions && i < conditions->count; i++) {
        if (!holds(&conditions->items[i], arguments)) {
            return false;
        }
    }
    return true;
}

/* A test that cannot be noted fails, since later calls would not be tested. */
bool test(Tests *tests, const Conditions *conditions, cl_kernel kernel)
{
    if (!conditions) {
        return true;
    }
    lock();
    unsigned place = 0;
    while (place < tests->count && tests->tested[place] != conditions) {
        place++;
    }
    if (place == tests->count && place < MOST_TESTS) {
        tests->tested[place] = conditions;
        tests->held[place] = all_hold(conditions, arguments_of(kernel));
        tests->count++;
    }
    bool held = place < MOST_TESTS && tests->held[place];
    unlock();
    return held;
}

bool has_same_outcomes(const Tests *tests, const Arguments *arguments)
{
    for (unsigned i = 0; i < tests->count; i++) {
        if (all_hold(tests->tested[i], arguments) != tests->held[i]) {
            return false;
        }
    }
    return true;
}
