#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

#include "base/sha256.h"
#include "base/text.h"
#include "ids/digest.h"

enum { MAX_HEADERS = 1000, UUID_LENGTH = 32, POCL_HEADER_SIZE = 96, POCL_HASH_LENGTH = 40 };

typedef struct { Text text, home; char *real_path; } File;
typedef struct {
    File *files;
    size_t count;
    Text folders; /* Each folder is followed by a NUL. */
    HeaderSeen seen;
    void *context;
} Gathering;

void add_item(Text *items, const char *bytes, size_t size)
{
    text_format(items, "%zu:", size);
    text_add(items, bytes, size);
}

Digest digest_of_items(Text *items)
{
    Digest digest = items->failed ? (Digest){""} : sha256(items->bytes, items->size);
    text_free(items);
    return digest;
}

static void add_options(Text *items, Text *options)
{
    add_item(items, text_string(options), options->size);
    items->failed |= options->failed;
    text_free(options);
}

const char *next_word(const char **rest, size_t *size)
{
    const char *start = *rest + strspn(*rest, " \t\r\n"), *end = start;
    for (bool is_quoted = false; *end && (is_quoted || !strchr(" \t\r\n", *end)); end++) is_quoted ^= *end == '"';
    *rest = end;
    *size = (size_t)(end - start);
    return start;
}

static void split_options(const char *rest, Text *kept, Text *folders)
{
    size_t size;
    for (const char *word; word = next_word(&rest, &size), size;) {
        if (strncmp(word, "-I", 2)) {
            text_format(kept, "%s%.*s", kept->size ? " " : "", (int)size, word);
            continue;
        }
        if (size == 2) word = next_word(&rest, &size);
        else word += 2, size -= 2;
        for (size_t i = 0; i < size; i++)
            if (word[i] != '"') text_add(folders, word + i, 1);
        text_add(folders, "", 1);
    }
}

static void add_with_plain_line_ends(Text *to, const char *bytes, size_t size)
{
    for (const char *end; (end = memmem(bytes, size, "\r\n", 2)); size -= (size_t)(end + 1 - bytes), bytes = end + 1)
        text_add(to, bytes, (size_t)(end - bytes));
    text_add(to, bytes, size);
}

/* Leaves out trailing NULs, and the random declaration that pyopencl appends when it caches. */
static size_t meaningful_size(const Text *source)
{
    static const char START[] = "\n\n__constant int pyopencl_defeat_cache_", END[] = " = 0;";
    size_t size = source->size, start = sizeof START - 1, added = start + UUID_LENGTH + sizeof END - 1;
    while (size && !source->bytes[size - 1]) size--;
    const char *tail = size >= added ? source->bytes + size - added : NULL;
    bool is_added = tail && !memcmp(tail, START, start) && strspn(tail + start, "0123456789abcdef") == UUID_LENGTH &&
                    !memcmp(tail + start + UUID_LENGTH, END, sizeof END - 1);
    return is_added ? size - added : size;
}

static void admit(Gathering *all, const char *path, const Text *text)
{
    char *real_path = realpath(path, NULL);
    bool is_new = real_path && all->count <= MAX_HEADERS;
    if (real_path && all->seen) all->seen(all->context, path, real_path, text);
    for (size_t i = 1; is_new && i < all->count; i++) is_new = strcmp(all->files[i].real_path, real_path);
    if (!is_new) {
        free(real_path);
        return;
    }
    File *file = &all->files[all->count++];
    file->real_path = real_path;
    add_with_plain_line_ends(&file->text, text->bytes, text->size);
    text_add(&file->home, path, (size_t)(strrchr(path, '/') - path));
}

/* Reads the header from one folder and, unless it equals `rival`, admits it. */
static bool look_in(Gathering *all, const char *folder, const char *name, Text *text, const Text *rival)
{
    Text path = {0};
    text_free(text);
    text_format(&path, "%s%s%s", *name == '/' ? "" : folder, *name == '/' ? "" : "/", name);
    bool is_found = !path.failed && text_read(text, path.bytes);
    if (is_found && !(rival && rival->size == text->size && !memcmp(rival->bytes, text->bytes, text->size)))
        admit(all, path.bytes, text);
    text_free(&path);
    return is_found;
}

static void locate(Gathering *all, size_t includer, const char *name)
{
    Text first = {0}, second = {0};
    bool is_found = includer && look_in(all, text_string(&all->files[includer].home), name, &first, NULL);
    for (size_t at = 0; !is_found && at < all->folders.size; at += strlen(all->folders.bytes + at) + 1)
        is_found = look_in(all, all->folders.bytes + at, name, &first, NULL);
    look_in(all, ".", name, &second, is_found ? &first : NULL);
    text_free(&first);
    text_free(&second);
}

static char *included_name(const char *line)
{
    line += strspn(line, " \t");
    if (*line++ != '#') return NULL;
    line += strspn(line, " \t");
    if (strncmp(line, "include", 7)) return NULL;
    line += 7 + strspn(line + 7, " \t");
    if (*line != '"' && *line != '<') return NULL;
    size_t size = strcspn(++line, "\">\n");
    return size && (line[size] == '"' || line[size] == '>') ? strndup(line, size) : NULL;
}

Text source_items(const Text *source, const char *options, HeaderSeen seen, void *context)
{
    Gathering all = {.files = calloc(MAX_HEADERS + 1, sizeof(File)), .count = 1, .seen = seen, .context = context};
    if (!all.files) return (Text){.failed = true};
    Text items = {.failed = source->failed}, kept = {0};
    split_options(options, &kept, &all.folders);
    add_with_plain_line_ends(&all.files[0].text, text_string(source), meaningful_size(source));
    add_item(&items, "source", 6);
    for (size_t i = 0; i < all.count; i++) {
        const char *line = text_string(&all.files[i].text), *end = line + all.files[i].text.size;
        add_item(&items, line, all.files[i].text.size);
        items.failed |= all.files[i].text.failed || all.folders.failed;
        for (; line; line = memchr(line, '\n', (size_t)(end - line)), line = line ? line + 1 : NULL) {
            char *name = included_name(line);
            if (name) locate(&all, i, name);
            free(name);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        text_free(&all.files[i].text);
        text_free(&all.files[i].home);
        free(all.files[i].real_path);
    }
    free(all.files);
    text_free(&all.folders);
    add_options(&items, &kept);
    return items;
}

Digest source_digest(const Text *source, const char *options, HeaderSeen seen, void *context)
{
    Text items = source_items(source, options, seen, context);
    return digest_of_items(&items);
}

Digest binary_digest(const Digest *key, const char *options)
{
    Text items = {0}, kept = {0}, folders = {0};
    split_options(options, &kept, &folders);
    text_free(&folders);
    add_item(&items, "binary", 6);
    add_item(&items, key->hex, strlen(key->hex));
    add_options(&items, &kept);
    return digest_of_items(&items);
}

/* PoCL packs whatever its kernel cache holds into a binary, so only its header's build hash is stable. */
Digest binary_key(const unsigned char *binary, size_t size)
{
    size_t run = 0;
    if (size >= POCL_HEADER_SIZE && !memcmp(binary, "poclbin", 8))
        for (size_t at = 8; at < POCL_HEADER_SIZE; at++) {
            run = binary[at] == '/' || (binary[at] >= 'A' && binary[at] <= 'P') ? run + 1 : 0;
            if (run == POCL_HASH_LENGTH) return sha256(binary + at + 1 - run, run);
        }
    return sha256(binary, size);
}
