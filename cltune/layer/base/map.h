/* A map's keys are byte strings, and its values are pointers that are not NULL. It does not lock. */
#ifndef CLTUNE_BASE_MAP_H
#define CLTUNE_BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct Node **buckets;
    size_t room, count;
} Map;

#define BY_VALUE(key) &(key), sizeof(key)

size_t hash_bytes(const void *key, size_t size);
void *map_get(const Map *map, const void *key, size_t size);
bool map_put(Map *map, const void *key, size_t size, void *value);
void *map_remove(Map *map, const void *key, size_t size);

/* Gives the map's one copy of this string, which is never freed. The result is NULL if the map is full. */
const char *map_intern(Map *map, const char *string, size_t size);

#endif
