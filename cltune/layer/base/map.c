#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"

typedef struct Node {
    struct Node *next;
    void *value;
    size_t size;
    char key[];
} Node;

size_t hash_bytes(const void *key, size_t size)
{
    uint64_t state = size, word;
    const char *bytes = key;
    for (; size >= 8; bytes += 8, size -= 8) {
        memcpy(&word, bytes, 8);
        state = (state ^ word) * 0x9e3779b97f4a7c15u;
        state ^= state >> 32;
    }
    while (size--) state = (state ^ (unsigned char)*bytes++) * 0x9e3779b97f4a7c15u;
    return (size_t)(state ^ state >> 29);
}

static Node **link_to(const Map *map, const void *key, size_t size)
{
    Node **link = &map->buckets[hash_bytes(key, size) & (map->room - 1)];
    while (*link && ((*link)->size != size || memcmp((*link)->key, key, size))) link = &(*link)->next;
    return link;
}

static void grow(Map *map)
{
    Map larger = {.room = map->room ? 2 * map->room : 64, .count = map->count};
    if (!(larger.buckets = calloc(larger.room, sizeof(Node *)))) return;
    for (size_t bucket = 0; bucket < map->room; bucket++)
        for (Node *node = map->buckets[bucket], *next; node; node = next) {
            next = node->next;
            node->next = NULL;
            *link_to(&larger, node->key, node->size) = node;
        }
    free(map->buckets);
    *map = larger;
}

void *map_get(const Map *map, const void *key, size_t size)
{
    Node *node = map->room ? *link_to(map, key, size) : NULL;
    return node ? node->value : NULL;
}

bool map_put(Map *map, const void *key, size_t size, void *value)
{
    if (map->count >= map->room) grow(map);
    if (!map->room) return false;
    Node **link = link_to(map, key, size);
    if (!*link) {
        if (!(*link = calloc(1, sizeof(Node) + size))) return false;
        (*link)->size = size;
        memcpy((*link)->key, key, size);
        map->count++;
    }
    (*link)->value = value;
    return true;
}

void *map_remove(Map *map, const void *key, size_t size)
{
    Node **link = map->room ? link_to(map, key, size) : NULL, *node = link ? *link : NULL;
    if (!node) return NULL;
    void *value = node->value;
    *link = node->next;
    free(node);
    map->count--;
    return value;
}

const char *map_intern(Map *map, const char *string, size_t size)
{
    enum { MOST_STRINGS = 1 << 16 };
    char *copy = map_get(map, string, size);
    if (copy || map->count >= MOST_STRINGS || !(copy = strndup(string, size))) return copy;
    if (map_put(map, string, size, copy)) return copy;
    free(copy);
    return NULL;
}
