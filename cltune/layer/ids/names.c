#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

#include "base/sha256.h"
#include "base/text.h"
#include "ids/names.h"

static const char *const MALI_TARGETS[] = {
    "t600", "t700", "t800", "g31", "g51", "g51big", "g51lit", "g52", "g52lit", "g57", "g68", "g71", "g72",
    "g76", "g77", "g78", "g78ae", "g310", "g510", "g610", "g615", "g620", "g710", "g715", "g720",
};

#define ADRENO "QUALCOMM Adreno(TM)"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

/* tolower will not do, since the program may have set a locale. */
static char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter; }

static const char *target_spelled(const char *model, size_t size)
{
    for (size_t i = 0; i < sizeof MALI_TARGETS / sizeof *MALI_TARGETS; i++) {
        size_t same = 0;
        while (same < size && MALI_TARGETS[i][same] == lower(model[same]) && !(model[same] >= 'a' && model[same] <= 'z')) same++;
        if (same == size && !MALI_TARGETS[i][same]) return MALI_TARGETS[i];
    }
    return NULL;
}

/* Arm Compute Library looks for the whole word, and then for its letters and digits without the variant. */
static const char *arm_target(const char *model)
{
    size_t letters = strspn(model, LETTERS);
    const char *target = target_spelled(model, strspn(model, LETTERS DIGITS "_"));
    if (!target) target = target_spelled(model, letters + strspn(model + letters, DIGITS));
    return target ? target : *model == 'T' ? "midgard" : "5th Gen";
}

static Text slug(const char *name)
{
    Text text = {0};
    for (bool is_apart = false; *name; name++) {
        char letter = lower(*name);
        if (letter == '(' && strchr(name, ')')) name = strchr(name, ')');
        bool is_kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        if (is_kept) text_format(&text, "%s%c", is_apart && text.size ? "-" : "", letter);
        is_apart = !is_kept;
    }
    return text;
}

static void add_general_target(Text *id, const char *platform, const char *device)
{
    if (!strcmp(platform, "Portable Computing Language")) {
        platform = "pocl";
        for (size_t size; (size = strspn(device, "abcdefghijklmnopqrstuvwxyz0123456789_")) && device[size] == '-';)
            device += size + 1;
    }
    Text driver = slug(platform), name = slug(device);
    size_t word = strcspn(text_string(&driver), "-");
    bool is_repeated = word == strcspn(text_string(&name), "-") && !strncmp(text_string(&driver), text_string(&name), word);
    if (word && !is_repeated) text_format(id, "%.*s%s", (int)word, driver.bytes, name.size ? "-" : "");
    text_format(id, "%s", word || name.size ? text_string(&name) : "unknown");
    id->failed |= driver.failed || name.failed;
    text_free(&driver);
    text_free(&name);
}

/* Qualcomm's older drivers give every Adreno one name, and state the model only in the device's version. */
void complete_device_name(char *name, size_t room, const char *version)
{
    const char *brand = strcmp(name, ADRENO) ? NULL : strstr(version, "Adreno(TM) ");
    const char *model = brand ? brand + strlen("Adreno(TM) ") : "";
    size_t size = strspn(model, "-" LETTERS DIGITS);
    if (size) snprintf(name, room, ADRENO " (%.*s)", size < 32 ? (int)size : 32, model);
}

/* A slug leaves out what is in brackets, but these drivers state the model there. Mesa goes on with versions. */
static void open_brackets(char *name)
{
    char *bracket = strstr(name, ADRENO " (");
    if (bracket) bracket += strlen(ADRENO " ");
    else if (!strncmp(name, "zink", strlen("zink")) && (bracket = strchr(name, '('))) memset(name, ' ', (size_t)(bracket - name));
    else if ((bracket = strstr(name, "(radeonsi, "))) *strchrnul(bracket + strlen("(radeonsi, "), ',') = 0;
    if (bracket) *bracket = ' ';
}

void add_device_target(Text *id, const char *platform, const char *device)
{
    const char *brand = strstr(device, "Mali-") ? strstr(device, "Mali-") : strstr(device, "Immortalis-");
    if (brand) {
        text_format(id, "%s", arm_target(strchr(brand, '-') + 1));
        return;
    }
    Text name = {0};
    text_format(&name, "%s", device);
    if (!name.failed) open_brackets(name.bytes);
    add_general_target(id, platform, text_string(&name));
    id->failed |= name.failed;
    text_free(&name);
}

static void add_kernel_and_digest(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *local)
{
    Text hashed = {0};
    text_format(&hashed, "%s;", program->hex);
    if (local) text_sizes(&hashed, local, dimensions, "x");
    Digest digest = sha256(hashed.bytes, hashed.size);
    text_format(id, "%s_%.12s_", kernel, digest.hex);
    id->failed |= hashed.failed;
    text_free(&hashed);
}

void add_config_id(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *global,
                   const size_t *local)
{
    add_kernel_and_digest(id, kernel, program, dimensions, local);
    text_sizes(id, global, dimensions, "x");
}

/* The device's target follows this. */
void add_family(Text *id, const char *kernel, const Digest *program, unsigned dimensions, const size_t *local)
{
    add_kernel_and_digest(id, kernel, program, dimensions, local);
    text_format(id, "%ud_", dimensions);
}
