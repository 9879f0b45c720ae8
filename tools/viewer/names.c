#include "names.h"

#include "common/words.h"

uint32_t asset_find_clip(const asset *a, const char *word)
{
    uint32_t clip = parse_index(word, a->subject.clip_count);
    for (uint32_t i = 0; clip == SINEW_NONE && i < a->subject.clip_count; i++)
        if (strcmp(asset_clip(a, i).name, word) == 0)
            clip = i;
    return clip;
}

static const char *name_or_number(const char *name, const char *kind, uint32_t index)
{
    static char text[32];
    if (*name)
        return name;
    snprintf(text, sizeof text, "%s %u", kind, index);
    return text;
}

const char *asset_clip_name(const asset *a, uint32_t clip)
{
    return name_or_number(asset_clip(a, clip).name, "Clip", clip);
}

const char *asset_joint_name(const asset *a, uint32_t joint)
{
    return name_or_number(sinew_skeleton_joint(a->skeleton, joint)->name, "Joint", joint);
}

const char *asset_channel_name(const asset *a, uint32_t channel)
{
    return name_or_number(sinew_skeleton_channel(a->skeleton, channel)->name, "Morph", channel);
}

/* Names may repeat, so the search starts from the same place. */
uint32_t asset_match_clip(const asset *from, uint32_t clip, const asset *to)
{
    const uint32_t count = to->subject.clip_count;
    for (uint32_t i = 0; clip != SINEW_NONE && i < count; i++)
        if (strcmp(asset_clip(from, clip).name, asset_clip(to, (clip + i) % count).name) == 0)
            return (clip + i) % count;
    return SINEW_NONE;
}

uint32_t asset_match_joint(const asset *from, uint32_t joint, const asset *to)
{
    const sinew_joint *own = sinew_skeleton_joint(from->skeleton, joint),
                      *same_place = sinew_skeleton_joint(to->skeleton, joint);
    if (!own)
        return SINEW_NONE;
    return same_place && strcmp(own->name, same_place->name) == 0
               ? joint
               : sinew_skeleton_find_joint(to->skeleton, own->name);
}

uint32_t asset_match_channel(const asset *from, uint32_t channel, const asset *to)
{
    const char *name = sinew_skeleton_channel(from->skeleton, channel)->name;
    const sinew_channel *same_place = sinew_skeleton_channel(to->skeleton, channel);
    return same_place && strcmp(name, same_place->name) == 0
               ? channel
               : sinew_skeleton_find_channel(to->skeleton, name);
}
