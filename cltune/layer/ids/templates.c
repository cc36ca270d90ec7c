/* Makes a program's template, by taking out the numbers that its #define lines and -D options give to names. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ids/digest.h"
#include "ids/templates.h"

enum { MAX_DIGITS = 18 };

#define DIGITS "0123456789"
#define BLANKS " \t"

/* Each of these gives the place after what it names, or NULL if that is not there or if `at` is NULL. */
static const char *after_word(const char *at, const char *word) { return at && !strncmp(at, word, strlen(word)) ? at + strlen(word) : NULL; }
static const char *after_any_blanks(const char *at) { return at ? at + strspn(at, BLANKS) : NULL; }
static const char *after_blanks(const char *at) { return at && strspn(at, BLANKS) ? after_any_blanks(at) : NULL; }

static const char *after_name(const char *at)
{
    size_t size = at && !strspn(at, DIGITS) ? strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" DIGITS) : 0;
    return size ? at + size : NULL;
}

static const char *after_number(const char *at)
{
    size_t size = at ? strspn(at, DIGITS) : 0;
    return size && size <= MAX_DIGITS && (size == 1 || *at != '0') ? at + size : NULL;
}

/* Copies the text up to the number, and a # in its place. The result is where the text goes on. */
static const char *take_number(const char *copied, const char *number, Text *masked, Template *template)
{
    text_add(masked, copied, (size_t)(number - copied));
    text_add(masked, "#", 1);
    if (template->count < MAX_NUMBERS) template->numbers[template->count] = strtoull(number, NULL, 10);
    template->count++;
    return after_number(number);
}

static void mask_text(const Text *text, Text *masked, Template *template)
{
    const char *copied = text_string(text), *end = copied + text->size;
    for (const char *line = copied, *line_end; line < end; line = line_end + 1) {
        if (!(line_end = memchr(line, '\n', (size_t)(end - line)))) line_end = end;
        const char *directive = after_any_blanks(after_word(after_any_blanks(line), "#"));
        const char *number = after_blanks(after_name(after_blanks(after_word(directive, "define"))));
        if (after_any_blanks(after_number(number)) == line_end) copied = take_number(copied, number, masked, template);
    }
    text_add(masked, copied, (size_t)(end - copied));
}

static void mask_options(const Text *options, Text *masked, Template *template)
{
    const char *copied = text_string(options), *rest = copied;
    bool follows_d = false;
    size_t size;
    for (const char *word; word = next_word(&rest, &size), size;) {
        const char *name = after_word(word, "-D");
        const char *number = after_word(after_name(name || !follows_d ? name : word), "=");
        if (after_number(number) == rest) copied = take_number(copied, number, masked, template);
        follows_d = name == rest;
    }
    text_add(masked, copied, strlen(copied));
}

/* `items` are those of source_items. */
void make_template(const Text *items, Template *template)
{
    Text all = {.failed = items->failed};
    template->count = 0;
    add_item(&all, "template", strlen("template"));
    const char *start = text_string(items), *end = start + items->size;
    for (const char *at = start; !all.failed && at < end;) {
        char *colon;
        Text item = {0}, masked = {0};
        size_t size = strtoull(at, &colon, 10);
        text_add(&item, colon + 1, size);
        if (at > start) {
            (colon + 1 + size == end ? mask_options : mask_text)(&item, &masked, template);
            add_item(&all, text_string(&masked), masked.size);
        }
        at = colon + 1 + size;
        all.failed |= item.failed || masked.failed;
        text_free(&item);
        text_free(&masked);
    }
    template->digest = digest_of_items(&all);
    if (template->count > MAX_NUMBERS || !*template->digest.hex) template->count = 0;
}
