/* Reads the user's caches, to find the source of a binary that the map of binaries lacks. */
#define _GNU_SOURCE
#include <dirent.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/lock.h"
#include "base/map.h"
#include "base/process.h"
#include "base/sha256.h"
#include "base/text.h"
#include "ids/digest.h"
#include "objects/programs.h"
#include "objects/user_cache.h"

static Text cache_folder;

void set_cache_folder(const char *path) { text_format(&cache_folder, "%s", path); }

/* The text is empty if the plan names no cache. */
Text link_path(const Digest *key)
{
    Text path = {0};
    if (cache_folder.size) text_format(&path, "%s/sources/%s.link", cache_folder.bytes, key->hex);
    return path;
}

/* The folder is the one that platformdirs gives pyopencl. */
static Text user_cache_path(const char *name)
{
    const char *cache = trusted_variable("XDG_CACHE_HOME"), *home = trusted_variable("HOME");
    char strings[4096];
    struct passwd entry, *user = NULL;
    Text path = {0};
    if (cache && *cache) text_format(&path, "%s/%s", cache, name);
    else if (home) text_format(&path, "%s/.cache/%s", home, name);
    else if (!getpwuid_r(getuid(), &entry, strings, sizeof strings, &user) && user) text_format(&path, "%s/.cache/%s", user->pw_dir, name);
    return path;
}

/* An entry of pyopencl's cache is a folder with the files `binary` and `source.cl`. Entries are never freed. */
typedef struct CacheEntry { const struct CacheEntry *next_of_size; char folder[]; } CacheEntry;

static Map entries_by_folder, entries_by_size;

static void add_entry(const char *folder)
{
    lock();
    bool is_known = map_get(&entries_by_folder, folder, strlen(folder));
    unlock();
    Text path = {0};
    struct stat status;
    if (!is_known) text_format(&path, "%s/binary", folder);
    CacheEntry *entry = path.size && !stat(path.bytes, &status) && status.st_size ? malloc(sizeof *entry + path.size) : NULL;
    text_free(&path);
    if (!entry) return;
    size_t size = (size_t)status.st_size;
    strcpy(entry->folder, folder);
    lock();
    entry->next_of_size = map_get(&entries_by_size, BY_VALUE(size));
    if (map_put(&entries_by_size, BY_VALUE(size), entry)) map_put(&entries_by_folder, folder, strlen(folder), entry);
    else free(entry);
    unlock();
}

static void for_each_in(const char *folder, const char *prefix, void (*visit)(const char *path))
{
    DIR *listing = opendir(folder);
    for (const struct dirent *item; listing && (item = readdir(listing));) {
        Text path = {0};
        text_format(&path, "%s/%s", folder, item->d_name);
        if (!path.failed && *item->d_name != '.' && !strncmp(item->d_name, prefix, strlen(prefix))) visit(path.bytes);
        text_free(&path);
    }
    if (listing) closedir(listing);
}

static void add_entries_of(const char *cache) { for_each_in(cache, "", add_entry); }

static bool read_from(const CacheEntry *entry, const char *name, Text *text)
{
    Text path = {0};
    text_format(&path, "%s/%s", entry->folder, name);
    text_free(text);
    bool is_read = !path.failed && text_read(text, path.bytes);
    text_free(&path);
    return is_read;
}

static bool find_among_known(const DeviceBuild *target, Text *source)
{
    lock();
    const CacheEntry *entry = map_get(&entries_by_size, BY_VALUE(target->binary_size));
    unlock();
    Text binary = {0};
    for (; entry; entry = entry->next_of_size)
        if (read_from(entry, "binary", &binary) &&
            !strcmp(binary_key((unsigned char *)binary.bytes, binary.size).hex, target->binary_key.hex) && read_from(entry, "source.cl", source))
            break;
    text_free(&binary);
    return entry;
}

/* The cache may hold thousands of entries, so it is listed once, and again only when a binary is not among those. */
bool find_in_pyopencl_cache(const DeviceBuild *target, Text *source)
{
    if (find_among_known(target, source)) return true;
    Text folder = user_cache_path("pyopencl");
    for_each_in(text_string(&folder), "pyopencl-compiler-cache-", add_entries_of);
    text_free(&folder);
    return find_among_known(target, source);
}
