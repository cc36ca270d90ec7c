/* A shared object as the dynamic linker has mapped it. */
#ifndef CLTUNE_OBJECT_H
#define CLTUNE_OBJECT_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const struct link_map *map;
    const ElfW(Phdr) *segments, *segments_end;
} Object;

/* The function of that name which the object itself defines, or NULL. */
const ElfW(Sym) *find_function(const struct link_map *map, const char *name);

Object object_of(const struct link_map *map);
bool holds_text(const Object *object, const char *text);
bool holds_address(const Object *object, uintptr_t address);
/* Writes a word, also in a read-only page. The system may forbid that. */
bool overwrite(const Object *object, const void *word, uintptr_t value, bool is_relocated);

typedef void Visitor(const ElfW(Sym) *symbol, const uintptr_t *word, void *state);
/* Visits each word that the dynamic linker fills with the address of a symbol that the object itself defines. */
void visit_own_references(const Object *object, Visitor *visit, void *state);

#endif
