/* Prints the layer's id for: PLATFORM DEVICE KERNEL SOURCE_FILE OPTIONS GLOBAL [LOCAL], with sizes such as 4x64. */
#include <stdio.h>

#include "ids.h"

int main(int count, char **words)
{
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
