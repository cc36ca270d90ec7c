/* Containers, hashing, files and threads. They know nothing of OpenCL, and none of them locks. */
#ifndef CLTUNE_BASE_H
#define CLTUNE_BASE_H

#include <inttypes.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A text's bytes grow as needed, and a NUL always follows them.
 * Running out of memory sets `failed`, so callers check once, at the end. */
typedef struct { char *bytes; size_t size, room; bool failed; } Text;
void text_add(Text *text, const void *bytes, size_t size);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_hex(Text *text, const void *bytes, size_t size);
void text_sizes(Text *text, const size_t *sizes, unsigned count, const char *separator);
bool text_read(Text *text, const char *path);
const char *text_string(const Text *text);
void text_free(Text *text);

/* A map's keys are byte strings, and its values are pointers that are not NULL. */
typedef struct { struct Node **buckets; size_t room, count; } Map;
size_t hash_bytes(const void *key, size_t size);
void *map_get(const Map *map, const void *key, size_t size);
bool map_put(Map *map, const void *key, size_t size, void *value);
void *map_remove(Map *map, const void *key, size_t size);
#define BY_VALUE(key) &(key), sizeof(key)

typedef struct { char hex[65]; } Digest;
Digest sha256(const void *bytes, size_t size);

/* A fingerprint tells large contents apart at the speed of memory. It is no defence against contents made to collide. */
typedef struct { uint64_t lanes[4], size; } Fingerprint;
void add_to_fingerprint(Fingerprint *print, const char *bytes, size_t size);
Digest digest_of_fingerprint(const Fingerprint *print);

bool is_within_file_limit(uint64_t size);
bool write_all(int file, const char *bytes, size_t size);
bool write_new_file(const char *path, const char *bytes, size_t size);
bool append_line(const char *path, const Text *line);
void *map_words(const char *path, uint64_t least, uint64_t *count);
void print_warning(Text *warning);

bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
