/* The map from the key of a program's binary to the digest of the source that it was built from. With it, a program
 * that loads its own cached binary gets the ids of its source. Each line of the file is "KEY DIGEST". */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

#include "layer.h"

enum { HEX_LENGTH = 64 };

static Map sources;
static char *map_path;

/* Tells whether this changed the map. */
static bool remember(const char *key, const char *source)
{
    Digest *known = map_get(&sources, key, HEX_LENGTH);
    if (known && !memcmp(known->hex, source, HEX_LENGTH)) return false;
    if (!known && (known = calloc(1, sizeof(Digest))) && !map_put(&sources, key, HEX_LENGTH, known)) {
        free(known);
        return false;
    }
    if (known) memcpy(known->hex, source, HEX_LENGTH);
    return known;
}

void read_binaries(const char *path)
{
    Text text = {0};
    map_path = path ? strdup(path) : NULL;
    for (char *rest = text_read(&text, path) ? text.bytes : NULL, *line; (line = strsep(&rest, "\r\n"));)
        if (strlen(line) == 2 * HEX_LENGTH + 1 && line[HEX_LENGTH] == ' ') remember(line, line + HEX_LENGTH + 1);
    text_free(&text);
}

bool source_of_binary(const Digest *key, Digest *source)
{
    lock();
    const Digest *known = map_get(&sources, key->hex, HEX_LENGTH);
    if (known) *source = *known;
    unlock();
    return known;
}

/* Under a launcher the new entry goes to the spool, and the launcher saves it. Otherwise the layer appends it itself. */
void link_binary(const Digest *key, const Digest *source)
{
    lock();
    bool is_new = remember(key->hex, source->hex);
    unlock();
    Text line = {0};
    if (is_new && has_spool()) {
        text_format(&line, "{\"type\":\"link\",\"key\":\"%s\",\"program\":\"%s\"", key->hex, source->hex);
        spool_line(&line);
    } else if (is_new && map_path) {
        text_format(&line, "%s %s\n", key->hex, source->hex);
        static atomic_bool has_warned;
        if (!append_line(map_path, &line) && !atomic_exchange(&has_warned, true)) {
            Text warning = {0};
            text_format(&warning, "cltune: cannot add to %s; the table will miss a program's cached binary\n", map_path);
            print_warning(&warning);
        }
        text_free(&line);
    }
}
