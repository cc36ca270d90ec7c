/* Prints the layer's id for: PLATFORM DEVICE KERNEL SOURCE_FILE OPTIONS GLOBAL [LOCAL], with sizes such as 4x64.
 * Given only PLATFORM DEVICE VERSION, it prints the device's name and its target. */
#include <stdio.h>

#include "ids/digest.h"
#include "ids/names.h"

static int print_names(const char *platform, const char *device, const char *version)
{
    char name[1024];
    Text line = {0};
    snprintf(name, sizeof name, "%s", device);
    complete_device_name(name, sizeof name, version);
    text_format(&line, "%s;", name);
    add_device_target(&line, platform, name);
    return puts(line.bytes) < 0;
}

int main(int count, char **words)
{
    if (count == 4) return print_names(words[1], words[2], words[3]);
    Text source = {0}, id = {0};
    size_t global[3], local[3];
    int dimensions = sscanf(words[6], "%zux%zux%zu", global, global + 1, global + 2);
    if (count > 7) sscanf(words[7], "%zux%zux%zu", local, local + 1, local + 2);
    if (!text_read(&source, words[4])) return 1;
    Digest digest = source_digest(&source, words[5], NULL, NULL);
    add_config_id(&id, words[3], &digest, dimensions, global, count > 7 ? local : NULL);
    text_format(&id, "_");
    add_device_target(&id, words[1], words[2]);
    puts(id.bytes);
    text_free(&source);
    text_free(&id);
}
