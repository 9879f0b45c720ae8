/* What an asset's clips, joints and channels are called, and finding them by that. */
#ifndef SINEW_VIEWER_NAMES_H
#define SINEW_VIEWER_NAMES_H

#include "asset.h"

/* As --clip means it: by its index, or else its name; or SINEW_NONE. */
uint32_t asset_find_clip(const asset *a, const char *word);

/* Never empty. One that had to be made up lasts until the next call. */
const char *asset_clip_name(const asset *a, uint32_t clip);
const char *asset_joint_name(const asset *a, uint32_t joint);
const char *asset_channel_name(const asset *a, uint32_t channel);

/* The same thing in a later version of the file, or SINEW_NONE. */
uint32_t asset_match_clip(const asset *from, uint32_t clip, const asset *to);
uint32_t asset_match_joint(const asset *from, uint32_t joint, const asset *to);
uint32_t asset_match_channel(const asset *from, uint32_t channel, const asset *to);

#endif
