#include "marks.h"

#include "common/words.h"
#include "render/vectors.h"

#define GRID_COLOR 0x30343A00U
#define GRID_REACH 2.5f /* in sizes */
#define BONE_COLOR 0x19E3FFFFU
#define BOX_COLOR 0x0B8F3CFFU
#define PATH_COLOR 0xFF2FA0FFU
#define PATH_SHADOW 0x50203CB0U
#define PATH_STRIDE 0.015f /* in sizes */

float grid_spacing(float size)
{
    return round_length(size / 3);
}

void mark_grid(line_list *lines, sinew_vec3 middle, float size)
{
    const float spacing = grid_spacing(size), reach = GRID_REACH * size;
    const int count = (int)(reach / spacing) + 1;
    for (int row = -count; row <= count; row++) {
        for (int column = -count; column <= count; column++) {
            const sinew_vec3 at = {(roundf(middle.x / spacing) + (float)column) * spacing, middle.y,
                                   (roundf(middle.z / spacing) + (float)row) * spacing};
            const float nearness = 1 - length(difference(at, middle)) / reach;
            if (!(nearness > 0))
                continue;
            const ui_color color = GRID_COLOR | (ui_color)(110 * nearness);
            add_line(lines, at, sum(at, (sinew_vec3){spacing, 0, 0}), color);
            add_line(lines, at, sum(at, (sinew_vec3){0, 0, spacing}), color);
        }
    }
}

bool joint_is_marked(const asset *a, uint32_t joint)
{
    return !a->has_bones || sinew_skeleton_joint(a->skeleton, joint)->kind == SINEW_JOINT_BONE;
}

static sinew_vec3 axis_of(const sinew_affine *matrix, int index)
{
    return (sinew_vec3){matrix->m[0][index], matrix->m[1][index], matrix->m[2][index]};
}

/* An octahedron that rolls with its joint. */
static void mark_bone(line_list *lines, const sinew_affine *joint, sinew_vec3 tip, float size,
                      ui_color color)
{
    const sinew_vec3 base = origin_of(joint), along = difference(tip, base);
    const sinew_vec3 x = cross(along, axis_of(joint, 0)), z = cross(along, axis_of(joint, 2)),
                     wider = length(x) > 0.7f * length(z) ? x : z;
    if (!(length(wider) > 0))
        return;
    const sinew_vec3 waist = between(base, tip, 0.2f);
    sinew_vec3 side = scaled(unit(wider), fminf(0.1f * length(along), 0.012f * size));
    for (int i = 0; i < 4; i++) {
        const sinew_vec3 corner = sum(waist, side);
        side = cross(unit(along), side);
        add_line(lines, base, corner, color);
        add_line(lines, corner, tip, color);
        add_line(lines, corner, sum(waist, side), color);
    }
}

static void mark_axes(line_list *lines, const sinew_affine *joint, float reach)
{
    static const ui_color colors[] = {0xFF3B30FF, 0x2BD94BFF, 0x2E7BFFFF};
    for (int i = 0; i < 3; i++)
        if (length(axis_of(joint, i)) > 0)
            add_line(lines, origin_of(joint),
                     sum(origin_of(joint), scaled(unit(axis_of(joint, i)), reach)), colors[i]);
}

void mark_skeleton(line_list *lines, const asset *a, uint32_t selected)
{
    const sinew_affine *matrices = a->subject.matrices;
    for (uint32_t i = 0; i < a->subject.info->counts.joints; i++) {
        uint32_t parent = sinew_skeleton_joint(a->skeleton, i)->parent;
        while (parent != SINEW_NONE && !joint_is_marked(a, parent))
            parent = sinew_skeleton_joint(a->skeleton, parent)->parent;
        if (parent != SINEW_NONE && joint_is_marked(a, i))
            mark_bone(lines, &matrices[parent], origin_of(&matrices[i]), a->size,
                      parent == selected ? UI_WARM : BONE_COLOR);
    }
    if (selected != SINEW_NONE)
        mark_axes(lines, &matrices[selected], 0.06f * a->size);
}

static sinew_vec3 corner_of(sinew_box box, int bits)
{
    return (sinew_vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                        bits & 4 ? box.max.z : box.min.z};
}

void mark_box(line_list *lines, sinew_box box)
{
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit))
                add_line(lines, corner_of(box, corner), corner_of(box, corner | bit), BOX_COLOR);
}

/* Lines shorter than a pixel fade away, so slow stretches are joined up. */
void mark_path(line_list *lines, const sinew_vec3 *points, uint32_t count, float floor, float size)
{
    for (uint32_t last = 0, i = 1; i < count; i++) {
        const sinew_vec3 from = points[last], to = points[i];
        if (i + 1 < count && length(difference(to, from)) < PATH_STRIDE * size)
            continue;
        last = i;
        add_line(lines, (sinew_vec3){from.x, floor, from.z}, (sinew_vec3){to.x, floor, to.z},
                 PATH_SHADOW);
        add_line(lines, from, to, PATH_COLOR);
    }
}
