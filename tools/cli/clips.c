#include "clips.h"

#include "common/builder.h"

#include <stdlib.h>

static void refuse_unknown(app *a, const clip_list *clips, const char *word)
{
    builder list = {0};
    for (uint32_t i = 0; i < clips->count; i++)
        builder_add(&list, "%s %u \"%s\"", i ? "," : "", i, clips->name(clips->owner, i));
    app_refuse(a, "%s: there is no clip \"%s\"; it has%s", clips->path, word,
               clips->count == 0 ? " no clips"
               : list.text       ? list.text
                                 : " others");
    free(list.text);
}

bool find_clip(app *a, const clip_list *clips, const char *word, uint32_t *clip)
{
    uint32_t named = SINEW_NONE, namesakes = 0;
    for (uint32_t i = clips->count; i-- > 0;) {
        if (strcmp(clips->name(clips->owner, i), word) == 0) {
            named = i;
            namesakes++;
        }
    }
    const uint32_t index = parse_index(word, clips->count);
    *clip = index != SINEW_NONE ? index : named;
    if (*clip == SINEW_NONE) {
        refuse_unknown(a, clips, word);
        return false;
    }
    if (namesakes > 1 || (namesakes == 1 && named != *clip))
        app_warn(a, "%s: \"%s\" could mean several clips; it is taken as number %u", clips->path,
                 word, *clip);
    return true;
}

uint32_t *find_clips(app *a, const clip_list *clips, word_list words, uint32_t *count)
{
    uint32_t *chosen = calloc((size_t)clips->count + 1, sizeof *chosen);
    if (!chosen) {
        app_out_of_memory(a);
        return NULL;
    }
    for (*count = 0; words.count == 0 && *count < clips->count; ++*count)
        chosen[*count] = *count;
    for (uint32_t i = 0; i < words.count; i++) {
        if (!find_clip(a, clips, words.items[i], &chosen[*count])) {
            free(chosen);
            return NULL;
        }
        uint32_t first = 0;
        while (chosen[first] != chosen[*count])
            first++;
        *count += first == *count;
    }
    return chosen;
}
