/* The edits that `sinew convert` makes, in the order of their flags. */
#ifndef SINEW_CLI_EDITS_H
#define SINEW_CLI_EDITS_H

#include "app.h"

typedef struct edit_request {
    double scale;
    const char *trim, *root_joint;
    int root_motion; /* its place in "extract|remove", or -1 */
    uint32_t max_influences, max_joints;
    bool mirror, root_turn, split_rest, null_bone, spans, per_bone_clips;

    float range[2];            /* of --trim */
    float cut_error, cut_size; /* of --max-influences, and the size that it is a share of */
} edit_request;

static const edit_request no_edits = {.scale = 1, .root_motion = -1};

/* clang-format off */
#define EDIT_FLAGS(r) \
    {"--scale", "X", "multiply every length by X", \
     .number = &(r).scale, .least = 1e-9, .most = 1e9}, \
    {"--trim", "A:B", "keep each clip from A to B seconds; either may be left out", \
     .text = &(r).trim}, \
    {"--mirror", NULL, "exchange left and right in each clip", .on = &(r).mirror}, \
    {"--root-motion", "extract|remove", "give the travel to a joint of its own, or leave it out", \
     .choice = &(r).root_motion}, \
    {"--root-joint", "JOINT", "the one that travels (default: found)", .text = &(r).root_joint}, \
    {"--root-turn", NULL, "count its turning as travel too", .on = &(r).root_turn}, \
    {"--max-influences", "N", "keep each vertex's N heaviest, and state the error", \
     .count = &(r).max_influences, .least = 1, .most = UINT16_MAX}, \
    {"--split-rest", NULL, "give each bone a still parent, NAME_REST, with its rest transform", \
     .on = &(r).split_rest}, \
    {"--null-bone", NULL, "give vertices with no weight to a bone that never moves", \
     .on = &(r).null_bone}, \
    {"--max-joints", "N", "split meshes until none needs over N joints", \
     .count = &(r).max_joints, .least = 1, .most = UINT16_MAX}, \
    {"--spans", NULL, "one table of joints, the null bone first, and skinned meshes at the root", \
     .on = &(r).spans}, \
    {"--per-bone-clips", NULL, "write each clip as a group of animations, one for each bone", \
     .on = &(r).per_bone_clips}
/* clang-format on */

/* Each returns CARRY_ON, or the exit status after a complaint. */
int check_edit_request(edit_request *r, const char *output);
/* "A:B", where A left out is 0, and B infinity. */
int parse_range(const char *option, const char *text, float range[2]);

bool wants_edits(const edit_request *r);

/* Each prints its own error when it returns false. */
bool make_edits(app *a, sinew_scene **scene, edit_request *r);
bool trim_scene(app *a, sinew_scene **scene, const char *option, const float range[2]);
/* Puts an edit's result in the scene's place. If the edit failed, says so of `path`. */
bool replace_scene(app *a, sinew_scene **scene, sinew_scene *edited, const char *path);

void print_edit_report(const edit_request *r);

#endif
