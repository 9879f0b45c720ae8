#include "bake/targets/integration.h"

#include "io/buffer.h"

#include <embedded_files.h>

const char *sinew_integration_text(const char *path)
{
    size_t i = 0;
    while (i + 1 < SINEW_COUNT(embedded_files) && strcmp(embedded_files[i].path, path) != 0)
        i++;
    return (const char *)embedded_files[i].text;
}

static const char *reword(sinew_arena *arena, const char *text, rewording word)
{
    sinew_buffer out = {.arena = arena};
    for (const char *found; (found = strstr(text, word.from)); text = found + strlen(word.from)) {
        sinew_buffer_append(&out, text, (size_t)(found - text));
        sinew_buffer_string(&out, word.to);
    }
    if (out.bytes.count == 0 && !out.failed)
        return text;
    sinew_buffer_append(&out, text, strlen(text) + 1);
    return out.failed ? NULL : (const char *)out.bytes.items;
}

bool sinew_integration_add(const target_job *job, const char *prefix, const rewording *words)
{
    for (size_t i = 0; i < SINEW_COUNT(embedded_files); i++) {
        const char *path = embedded_files[i].path, *text = (const char *)embedded_files[i].text;
        if (strncmp(path, prefix, strlen(prefix)) != 0)
            continue;
        for (const rewording *word = words; text && word && word->from; word++)
            text = reword(job->scratch, text, *word);
        if (!text || !sinew_target_add_file(job, strrchr(path, '/') + 1,
                                            (sinew_bytes){(const uint8_t *)text, strlen(text)}))
            return false;
    }
    return true;
}
