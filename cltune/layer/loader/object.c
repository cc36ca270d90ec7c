/* Reads a mapped object's ELF tables. dlsym cannot serve, as objects are seen before they are relocated. */
#define _GNU_SOURCE
#include "object.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static uintptr_t dynamic_value(const struct link_map *map, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = map->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag) return entry->d_un.d_val;
    return 0;
}

/* glibc adds the load address to these entries, unless the section is read-only, as the vDSO's is. */
static const void *dynamic_table(const struct link_map *map, ElfW(Sxword) tag)
{
    uintptr_t address = dynamic_value(map, tag);
    return (const void *)(address && address < map->l_addr ? address + map->l_addr : address);
}

static bool defines(const ElfW(Sym) *symbol, const char *names, const char *name)
{
    return symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
           !strcmp(names + symbol->st_name, name);
}

const ElfW(Sym) *find_function(const struct link_map *map, const char *name)
{
    const ElfW(Sym) *symbols = dynamic_table(map, DT_SYMTAB);
    const char *names = dynamic_table(map, DT_STRTAB);
    const uint32_t *gnu = dynamic_table(map, DT_GNU_HASH), *classic = dynamic_table(map, DT_HASH);
    if (gnu && gnu[0]) {
        uint32_t hash = 5381;
        for (const char *letter = name; *letter; letter++) hash = hash * 33 + (unsigned char)*letter;
        const uint32_t *buckets = gnu + 4 + gnu[2] * (sizeof(ElfW(Addr)) / 4), *chains = buckets + gnu[0];
        for (uint32_t i = buckets[hash % gnu[0]]; i; i = chains[i - gnu[1]] & 1 ? 0 : i + 1)
            if (defines(&symbols[i], names, name)) return &symbols[i];
    } else if (classic) {
        for (uint32_t i = 0; i < classic[1]; i++)
            if (defines(&symbols[i], names, name)) return &symbols[i];
    }
    return NULL;
}

Object object_of(const struct link_map *map)
{
    Dl_info info;
    if (!dladdr(map->l_ld, &info) || memcmp(info.dli_fbase, ELFMAG, SELFMAG)) return (Object){map, NULL, NULL};
    const ElfW(Ehdr) *header = info.dli_fbase;
    const ElfW(Phdr) *segments = (const void *)((const char *)header + header->e_phoff);
    return (Object){map, segments, segments + header->e_phnum};
}

static const ElfW(Phdr) *segment_at(const Object *object, ElfW(Word) type, uintptr_t address)
{
    for (const ElfW(Phdr) *segment = object->segments; segment != object->segments_end; segment++)
        if (segment->p_type == type && address - object->map->l_addr - segment->p_vaddr < segment->p_memsz) return segment;
    return NULL;
}

bool holds_address(const Object *object, uintptr_t address) { return segment_at(object, PT_LOAD, address); }

bool holds_text(const Object *object, const char *text)
{
    for (const ElfW(Phdr) *segment = object->segments; segment != object->segments_end; segment++)
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R &&
            memmem((const void *)(object->map->l_addr + segment->p_vaddr), segment->p_filesz, text, strlen(text)))
            return true;
    return false;
}

bool overwrite(const Object *object, const void *word, uintptr_t value, bool is_relocated)
{
    uintptr_t size = getpagesize(), page = (uintptr_t)word & -size;
    const ElfW(Phdr) *segment = segment_at(object, PT_LOAD, (uintptr_t)word);
    if (!segment) return false;
    int rights = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) | (segment->p_flags & PF_X ? PROT_EXEC : 0);
    /* After relocation, the dynamic linker seals each page that ends within the RELRO segment. */
    if (is_relocated && segment_at(object, PT_GNU_RELRO, page + size - 1)) rights = PROT_READ;
    if (mprotect((void *)page, size, rights | PROT_WRITE)) return false;
    *(uintptr_t *)word = value;
    mprotect((void *)page, size, rights);
    return true;
}

void visit_own_references(const Object *object, Visitor *visit, void *state)
{
    static const ElfW(Sxword) TABLES[2][2] = {{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}};
    const ElfW(Sym) *symbols = dynamic_table(object->map, DT_SYMTAB);
    for (int table = 0; table < 2; table++) {
        const ElfW(Rela) *relocations = dynamic_table(object->map, TABLES[table][0]);
        for (size_t i = 0; i < dynamic_value(object->map, TABLES[table][1]) / sizeof *relocations; i++) {
            const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
            if (symbol->st_shndx != SHN_UNDEF)
                visit(symbol, (const uintptr_t *)(object->map->l_addr + relocations[i].r_offset), state);
        }
    }
}
