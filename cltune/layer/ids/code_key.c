/* Intel's CPU runtime writes into each binary how many builds the process had made before it (seen with 2026.2), so one
 * source has many binaries. Their machine code is the same, and the code key stands for that alone. It must agree with
 * cltune/formats/code_key.py. */
#define _GNU_SOURCE
#include <elf.h>
#include <string.h>

#include "base/sha256.h"
#include "base/text.h"
#include "ids/code_key.h"
#include "ids/digest.h"

typedef struct { const char *bytes; size_t size; } Slice;

/* What lies outside the span is empty, so a damaged file is never read past its end. */
static Slice part_of(Slice whole, uint64_t start, uint64_t size)
{
    return start <= whole.size && size <= whole.size - start ? (Slice){whole.bytes + start, (size_t)size} : (Slice){"", 0};
}

static bool read_at(Slice whole, uint64_t start, void *value, size_t size)
{
    Slice part = part_of(whole, start, size);
    memcpy(value, part.bytes, part.size);
    return part.size;
}

static Slice string_at(Slice strings, uint64_t start)
{
    Slice rest = part_of(strings, start, strings.size - start);
    return (Slice){rest.bytes, strnlen(rest.bytes, rest.size)};
}

typedef struct { Elf64_Shdr header; Slice contents; } Section;

/* The result is false past the last section, and for what is not a 64-bit ELF file. */
static bool section_at(Slice file, size_t index, Section *section)
{
    Elf64_Ehdr header;
    *section = (Section){.contents = {"", 0}};
    if (!read_at(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG "\2\1", SELFMAG + 2) || index >= header.e_shnum ||
        header.e_shoff > file.size || !read_at(file, header.e_shoff + index * sizeof(Elf64_Shdr), &section->header, sizeof(Elf64_Shdr)))
        return false;
    if (section->header.sh_type != SHT_NOBITS) section->contents = part_of(file, section->header.sh_offset, section->header.sh_size);
    return true;
}

static Slice section_named(Slice file, const char *wanted)
{
    Elf64_Ehdr header;
    Section names, section;
    if (read_at(file, 0, &header, sizeof header) && section_at(file, header.e_shstrndx, &names))
        for (size_t i = 0; section_at(file, i, &section); i++) {
            Slice name = string_at(names.contents, section.header.sh_name);
            if (name.size == strlen(wanted) && !memcmp(name.bytes, wanted, name.size)) return section.contents;
        }
    return (Slice){"", 0};
}

/* pyopencl adds a constant whose name ends in random digits, which are left out. */
static void add_names(Text *items, Slice names)
{
    static const char START[] = "pyopencl_defeat_cache_";
    enum { RANDOM_DIGITS = 32 };
    const char *found = memmem(names.bytes, names.size, START, sizeof START - 1);
    size_t end = found ? (size_t)(found - names.bytes) + sizeof START - 1 : names.size;
    Slice rest = part_of(names, end + RANDOM_DIGITS, names.size - end - RANDOM_DIGITS);
    add_item(items, names.bytes, end);
    add_item(items, rest.bytes, rest.size);
}

/* The number of the build is the name of the object's file symbol. */
static void add_symbols(Text *items, Slice object, const Section *table)
{
    Section names;
    Elf64_Sym symbol;
    section_at(object, table->header.sh_link, &names);
    for (size_t at = 0; read_at(table->contents, at, &symbol, sizeof symbol); at += sizeof symbol) {
        if (ELF64_ST_TYPE(symbol.st_info) == STT_FILE) continue;
        add_names(items, string_at(names.contents, symbol.st_name));
        add_item(items, table->contents.bytes + at + sizeof symbol.st_name, sizeof symbol - sizeof symbol.st_name);
    }
}

Digest code_key(const unsigned char *binary, size_t size)
{
    Slice file = {(const char *)binary, size}, kernels = section_named(file, ".ocl.meta"), object = section_named(file, ".ocl.obj");
    Section section;
    if (!kernels.size || !section_at(object, 0, &section)) return (Digest){""};
    Text items = {0};
    add_item(&items, "code", 4);
    add_names(&items, kernels);
    for (size_t i = 0; section_at(object, i, &section); i++) {
        if (section.header.sh_type == SHT_SYMTAB) add_symbols(&items, object, &section);
        else if (section.header.sh_flags & SHF_ALLOC || section.header.sh_type == SHT_RELA)
            add_item(&items, section.contents.bytes, section.contents.size);
    }
    return digest_of_items(&items);
}
