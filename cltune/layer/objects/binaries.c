/* The map from the key of a program's binary to the digest of the source that it was built from. With it, a program
 * that loads its own cached binary gets the ids of its source. A binary has no text to make a template from, so the map
 * also has each program's template. A line of the file is "KEY DIGEST" or "DIGEST TEMPLATE N0,N1,...". */
#define _GNU_SOURCE
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/sha256.h"
#include "base/text.h"
#include "ids/digest.h"
#include "ids/templates.h"
#include "objects/binaries.h"
#include "objects/user_cache.h"
#include "spool/spool.h"

enum { HEX_LENGTH = 64 };

/* `is_saved` tells that the file or the spool has it. */
typedef struct { Digest digest; bool is_saved; size_t count; uint64_t numbers[]; } KnownTemplate;

static Map sources, templates;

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

static void remember_template(const char *program, const Template *template, bool is_saved)
{
    size_t size = template->count * sizeof *template->numbers;
    KnownTemplate *known = map_get(&templates, program, HEX_LENGTH) ? NULL : malloc(sizeof *known + size);
    if (!known) return;
    *known = (KnownTemplate){template->digest, is_saved, template->count};
    memcpy(known->numbers, template->numbers, size);
    if (!map_put(&templates, program, HEX_LENGTH, known)) free(known);
}

static void take_template(char *line, bool is_saved)
{
    Template template = {0};
    memcpy(template.digest.hex, line + HEX_LENGTH + 1, HEX_LENGTH);
    for (char *rest = line + 2 * (HEX_LENGTH + 1), *number; (number = strsep(&rest, ","));) {
        if (!*number || number[strspn(number, "0123456789")] || template.count == MAX_NUMBERS) return;
        template.numbers[template.count++] = strtoull(number, NULL, 10);
    }
    remember_template(line, &template, is_saved);
}

/* `unsaved` is NULL for the table's own map. Otherwise it gets the digest of the file's link, which is not yet taken in. */
static void read_map(const char *path, Digest *unsaved)
{
    Text text = {0};
    char *rest = text_read(&text, path) ? text.bytes : NULL;
    lock();
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        if (strlen(line) < 2 * HEX_LENGTH + 1 || line[HEX_LENGTH] != ' ') continue;
        if (line[2 * HEX_LENGTH + 1] == ' ') take_template(line, !unsaved);
        else if (line[2 * HEX_LENGTH + 1]) continue;
        else if (unsaved && strspn(line + HEX_LENGTH + 1, "0123456789abcdef") == HEX_LENGTH) strcpy(unsaved->hex, line + HEX_LENGTH + 1);
        else if (!unsaved) remember(line, line + HEX_LENGTH + 1);
    }
    unlock();
    text_free(&text);
}

void read_binaries(const char *path) { read_map(path, NULL); }

/* cltune/runtime/sources.py keeps a small map for each binary that a program asked for, whichever table that run had. */
bool recall_source_of_binary(const Digest *key, Digest *source)
{
    Digest found = {""};
    Text path = link_path(key);
    if (*key->hex) read_map(path.bytes, &found);
    text_free(&path);
    if (*found.hex) *source = found, link_binary(key, source, FOUND);
    return *found.hex;
}

bool source_of_binary(const Digest *key, Digest *source)
{
    lock();
    const Digest *known = map_get(&sources, key->hex, HEX_LENGTH);
    if (known) *source = *known;
    unlock();
    return known;
}

/* Nothing is learnt if the source and the options no longer give that digest, as when a header has changed since. */
void learn_template(const Digest *program, const Text *source, const char *options)
{
    lock();
    bool is_known = map_get(&templates, program->hex, HEX_LENGTH);
    unlock();
    if (is_known) return;
    Template template;
    Text items = source_items(source, options, NULL, NULL);
    make_template(&items, &template);
    if (strcmp(digest_of_items(&items).hex, program->hex) || !*program->hex) return;
    lock();
    remember_template(program->hex, &template, !template.count);
    unlock();
}

/* A known template is never freed, and its digest and numbers never change. */
static const KnownTemplate *find_template(const Digest *program)
{
    lock();
    const KnownTemplate *known = map_get(&templates, program->hex, HEX_LENGTH);
    unlock();
    return known;
}

bool template_of(const Digest *program, Digest *template)
{
    const KnownTemplate *known = find_template(program);
    if (known) *template = known->digest;
    return known && known->count;
}

bool number_of_program(const Digest *program, uint64_t index, uint64_t *number)
{
    const KnownTemplate *known = find_template(program);
    if (!known || index >= known->count) return false;
    *number = known->numbers[index];
    return true;
}

static void add_numbers(Text *line, const KnownTemplate *template, const char *end)
{
    for (size_t i = 0; i < template->count; i++) text_format(line, "%s%" PRIu64, i ? "," : "", template->numbers[i]);
    text_format(line, "%s", end);
}

static bool is_remembered(const Digest *key)
{
    Text path = link_path(key);
    struct stat status;
    bool exists = !stat(text_string(&path), &status) && status.st_size; /* A write that failed leaves an empty file. */
    text_free(&path);
    return exists;
}

/* Under a launcher the new entry goes to the spool, and the launcher saves it. Otherwise the layer puts it in the user's
 * cache, since a table is only read. */
void link_binary(const Digest *key, const Digest *source, LinkCause cause)
{
    if (!*key->hex) return;
    lock();
    bool is_new = remember(key->hex, source->hex);
    KnownTemplate *template = map_get(&templates, source->hex, HEX_LENGTH);
    bool has_template = template && template->count && !template->is_saved;
    if (has_template) is_new = template->is_saved = true;
    unlock();
    Text line = {0};
    if ((is_new || cause == ASKED_FOR) && has_spool()) {
        text_format(&line, "{\"type\":\"link\",\"key\":\"%s\",\"program\":\"%s\"", key->hex, source->hex);
        if (cause == ASKED_FOR) text_format(&line, ",\"is_asked_for\":true");
        if (has_template) {
            text_format(&line, ",\"template\":\"%s\",\"numbers\":[", template->digest.hex);
            add_numbers(&line, template, "]");
        }
        spool_line(&line);
    } else if (cause == ASKED_FOR && !is_remembered(key)) {
        text_format(&line, "%s %s\n", key->hex, source->hex);
        if (template && template->count) {
            text_format(&line, "%s %s ", source->hex, template->digest.hex);
            add_numbers(&line, template, "\n");
        }
        static atomic_bool has_warned;
        Text path = link_path(key);
        if (path.size && !append_line(text_string(&path), &line) && is_new && !atomic_exchange(&has_warned, true)) {
            Text warning = {0};
            text_format(&warning, "cltune: cannot write %s; the table will miss a program's cached binary\n", text_string(&path));
            print_warning(&warning);
        }
        text_free(&path);
        text_free(&line);
    }
}
