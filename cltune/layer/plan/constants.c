/* Reads a specialised wrapper's constants, and compares a call's arguments with them. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "objects/arguments.h"
#include "plan/constants.h"

static bool parse_field(char **rest, uint64_t *number)
{
    const char *field = strsep(rest, ":,");
    return field && parse_number(field, number);
}

bool parse_constants(char *text, Constants *constants)
{
    if (!*text) {
        return true;
    }
    constants->count = 1;
    for (const char *letter = text; *letter; letter++) {
        constants->count += *letter == ',';
    }
    constants->items = calloc(constants->count, sizeof(Constant));
    bool is_whole = constants->items;
    for (size_t i = 0; is_whole && i < constants->count; i++) {
        Constant *constant = &constants->items[i];
        is_whole = parse_field(&text, &constant->index) && parse_field(&text, &constant->size) &&
                   parse_field(&text, &constant->bits) && constant->size <= sizeof constant->bits;
    }
    return is_whole;
}

/* Every processor that the layer is built for is little-endian, so `bits` starts with the argument's bytes. */
size_t read_number(const Argument *argument, uint64_t *bits)
{
    *bits = argument->type == LOCAL ? argument->size : 0;
    if (argument->type != VALUE || argument->value.size > sizeof *bits) {
        return argument->type == LOCAL ? sizeof *bits : 0;
    }
    memcpy(bits, text_string(&argument->value), argument->value.size);
    return argument->value.size;
}

bool are_passed(const Constants *constants, const Arguments *arguments)
{
    for (size_t i = 0; i < constants->count; i++) {
        const Constant *constant = &constants->items[i];
        if (!arguments || constant->index >= arguments->count) {
            return false;
        }
        uint64_t bits = 0;
        if (read_number(&arguments->items[constant->index], &bits) != constant->size || bits != constant->bits) {
            return false;
        }
    }
    return true;
}
