/* The mode, and what follows from it: the pose of the static mesh, and its bones. */
#include "bake/make/baker.h"
#include "base/table.h"

/* With no budget, the share of the size by which bones may miss: unasked, and when asked for. */
#define CHOSEN_WITHIN 1e-4f
#define ACCEPTED_WITHIN 1e-3f

static bool pose_static_mesh(baker *b, const sinew_affine *palette, const float *channels)
{
    const size_t count = baker_vertex_count(b);
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    options.normals = SINEW_NORMALS_EXACT;
    float *rest = sinew_arena_take(&b->arena, count, SINEW_LAYOUT_TANGENT * sizeof(float));
    float *positions = sinew_arena_take(&b->arena, count, sizeof(sinew_vec3));
    b->static_palette = SINEW_COPY(&b->arena, palette, b->model->info.matrix_count);
    b->static_channels = SINEW_COPY(&b->arena, channels, b->model->info.counts.channels);
    if (!rest || !positions || !b->static_palette || !b->static_channels)
        return false;
    sinew_model_deform(b->model, palette, channels, &options, rest);
    for (size_t i = 0; i < count; i++)
        vec3_store(positions + 3 * i, vec3_load(rest + i * SINEW_LAYOUT_TANGENT));
    b->rest = rest;
    b->rest_positions = positions;
    return true;
}

static bool wants_tangents(const baker *b)
{
    bool present = false, mapped = false;
    for (uint32_t i = 0; i < b->model->info.counts.meshes; i++) {
        const sinew_mesh_info *mesh = &b->model->meshes[i].info;
        const sinew_material *material = sinew_model_material(b->model, mesh->material);
        present |= mesh->has_tangents;
        mapped |= mesh->has_tangents && material &&
                  (material->maps[SINEW_MAP_NORMAL].image != SINEW_NONE ||
                   material->maps[SINEW_MAP_CLEARCOAT_NORMAL].image != SINEW_NONE);
    }
    if (b->options.tangents == SINEW_BAKE_TANGENTS_ALWAYS && !present)
        sinew_warn(b->context, "no mesh has tangents or a normal map, so no tangents are baked");
    return b->options.tangents == SINEW_BAKE_TANGENTS_AUTO
               ? mapped
               : present && b->options.tangents == SINEW_BAKE_TANGENTS_ALWAYS;
}

static bool rig_vertices(baker *b, const char *reason)
{
    figure *f = &b->benches->figure;
    b->reason = reason;
    b->bone_count = 0;
    const bool tangents = wants_tangents(b);
    if (tangents && b->foreign)
        sinew_warn(b->context, "%s has no tangents, so they stay as at rest", b->target->name);
    b->texture_count = tangents && !b->foreign ? 3 : 2;
    sinew_figure_pose(f, NULL, 0);
    return reason && pose_static_mesh(b, f->palette, f->pose.channels);
}

/* The weight on each matrix of the palette, and the weighted sum of its vertices. */
static rgba *weigh_matrices(baker *b, const float *positions)
{
    rgba *sums = SINEW_NEW(&b->arena, rgba, b->model->info.matrix_count);
    for (uint32_t p = 0; sums && p < b->model->info.counts.parts; p++) {
        const sinew_part *part = &b->model->parts[p];
        const sinew_mesh *mesh = &b->model->meshes[part->mesh];
        for (size_t v = 0; v < mesh->info.vertex_count; v++) {
            const uint32_t *starts = &mesh->influence_starts[v / SINEW_LANES];
            for (uint32_t i = starts[0]; i < starts[1]; i++) {
                float *sum = sums[part->first_matrix + mesh->joints[i]].at;
                float weight = mesh->weights[i].at[v % SINEW_LANES];
                for (size_t c = 0; positions && c < 3; c++)
                    sum[c] += weight * positions[3 * (part->first_vertex + v) + c];
                sum[3] += weight;
            }
        }
    }
    return sums;
}

/* A matrix as it is at rest; or where a scale of 0 hides its part there, as it is at its largest.
 */
static sinew_affine find_placement(const baker *b, const sinew_affine *rest, uint32_t matrix)
{
    enum { LOOKS = 16 };
    sinew_affine best = rest[matrix], inverse;
    if (sinew_affine_invert(&best, &inverse))
        return best;
    for (const take *t = b->takes; t < b->takes + b->take_count; t++) {
        for (uint32_t look = 0; look <= LOOKS; look++) {
            const sinew_affine *now = &b->benches->figure.palette[matrix];
            sinew_baker_pose(b, b->benches, t, even_time(t, look, LOOKS).time, NULL);
            best = fabsf(affine_determinant(now)) > fabsf(affine_determinant(&best)) ? *now : best;
        }
    }
    return sinew_affine_invert(&best, &inverse) ? best : AFFINE_IDENTITY;
}

/* Blending matrices does not commute with posing the mesh first, so the static mesh is in the bind
 * pose: each skin's is placed by one matrix. A part's own joint shares no vertex, and has its own.
 */
static sinew_affine *place_skins(baker *b, const rgba *weights)
{
    const sinew_model *model = b->model;
    sinew_figure_pose(&b->benches->figure, NULL, 0);
    const sinew_affine *rest =
        SINEW_COPY(&b->arena, b->benches->figure.palette, model->info.matrix_count);
    sinew_affine *placed = rest ? SINEW_COPY(&b->arena, rest, model->info.matrix_count) : NULL;
    uint32_t *leaders = placed ? SINEW_NEW(&b->arena, uint32_t, model->info.matrix_count) : NULL;
    if (!leaders)
        return NULL;
    const sinew_part *end = model->parts + model->info.counts.parts;
    for (const sinew_part *part = model->parts; part < end; part++) {
        uint32_t first = part->first_matrix, *leader = &leaders[first];
        for (uint32_t i = 0; i < model->meshes[part->mesh].skin_size; i++)
            *leader = weights[first + i].at[3] > weights[first + *leader].at[3] ? i : *leader;
    }
    for (const sinew_part *part = model->parts; part < end; part++) {
        const sinew_mesh *mesh = &model->meshes[part->mesh];
        const uint32_t first = part->first_matrix;
        const sinew_affine shared = find_placement(b, rest, first + leaders[first]);
        for (uint32_t i = 0; i < mesh->info.matrix_count; i++)
            placed[first + i] = i < mesh->skin_size ? shared : find_placement(b, rest, first + i);
    }
    return placed;
}

/* Matrices that always agree, as those of two skins over one skeleton may, are one bone. */
static bool list_bones(baker *b, const rgba *sums)
{
    const sinew_model *model = b->model;
    bone *bones = SINEW_NEW(&b->arena, bone, model->info.matrix_count);
    uint32_t *matrix_bones = SINEW_NEW(&b->arena, uint32_t, model->info.matrix_count);
    sinew_table known = {0};
    for (uint32_t i = 0; bones && matrix_bones && i < model->info.matrix_count; i++) {
        const struct {
            sinew_affine inverse_bind, placement;
            uint32_t joint;
        } key = {model->inverse_binds[i], b->static_palette[i], model->palette_joints[i]};
        matrix_bones[i] = SINEW_NONE;
        if (sums[i].at[3] == 0)
            continue;
        matrix_bones[i] = sinew_table_intern(&b->arena, &known, &key, sizeof key, b->bone_count);
        if (matrix_bones[i] == SINEW_NONE)
            return false;
        if (matrix_bones[i] < b->bone_count)
            continue;
        bone *added = &bones[b->bone_count++];
        *added = (bone){i, .pivot = vec3_scale(vec3_load(sums[i].at), 1 / sums[i].at[3])};
        sinew_affine_invert(&key.placement, &added->undo);
        b->pivot_reach = fmaxf(b->pivot_reach, fabsf(added->pivot.x) + fabsf(added->pivot.y) +
                                                   fabsf(added->pivot.z));
    }
    b->bones = bones;
    b->matrix_bones = matrix_bones;
    return bones && matrix_bones;
}

/* Morphs that hold still are in the static mesh. */
static bool rig_bones(baker *b)
{
    const rgba *weights = weigh_matrices(b, NULL);
    const sinew_affine *placed = weights ? place_skins(b, weights) : NULL;
    sinew_baker_pose(b, b->benches, b->takes, 0, NULL);
    if (!placed || !pose_static_mesh(b, placed, b->benches->figure.pose.channels))
        return false;
    const rgba *sums = weigh_matrices(b, b->rest_positions);
    b->texture_count = 1;
    return sums && list_bones(b, sums);
}

static const sinew_part *find_morphing_part(const baker *b, const take *t, uint32_t *morph)
{
    const sinew_model *model = b->model;
    sinew_pose *pose = &b->benches->figure.pose;
    for (size_t i = 0; i + 1 < 2 * t->knots.count; i++) {
        sinew_clip_sample(t->source, (t->knots.items[i / 2] + t->knots.items[(i + 1) / 2]) / 2,
                          pose);
        for (const sinew_part *p = model->parts; p < model->parts + model->info.counts.parts; p++)
            for (*morph = 0; *morph < part_mesh(model, p)->morph_count; ++*morph)
                if (pose->channels[p->first_channel + *morph] !=
                    b->static_channels[p->first_channel + *morph])
                    return p;
    }
    return NULL;
}

/* What bones may not hold: "" for nothing, and NULL on failure. */
static const char *find_obstacle(baker *b)
{
    bool has_morphs = false;
    for (uint32_t i = 0; i < b->model->info.counts.meshes; i++)
        has_morphs |= b->model->meshes[i].info.morph_count > 0;
    for (const take *t = b->takes; has_morphs && t < b->takes + b->take_count; t++) {
        uint32_t morph;
        const sinew_part *part = find_morphing_part(b, t, &morph);
        if (part && part_mesh(b->model, part)->morphs_are_frames)
            return "the clips are frames of whole shapes";
        if (part)
            return sinew_arena_format(&b->arena, "clip \"%s\" drives the morph target \"%s\"",
                                      t->info.name, part_mesh(b->model, part)->morph_names[morph]);
    }
    for (uint32_t i = 0; i < b->model->info.counts.meshes; i++) {
        const sinew_mesh_info *mesh = &b->model->meshes[i].info;
        if (mesh->skinning > SINEW_SKINNING_LINEAR && mesh->max_influences > 1)
            return sinew_arena_format(&b->arena, "mesh \"%s\" is skinned by dual quaternions",
                                      mesh->name);
    }
    return "";
}

static bool measure_bones(baker *b, float *miss)
{
    b->storage.texel = SINEW_TEXEL_FLOAT;
    sinew_baker_set_codings(b);
    for (const take *t = b->takes; t < b->takes + b->take_count; t++)
        if (!sinew_baker_rounding(b, t, miss))
            return false;
    return true;
}

bool sinew_baker_rig(baker *b)
{
    if (b->foreign && b->options.mode == SINEW_BAKE_BONE)
        return sinew_fail(b->context,
                          "%s has only vertex textures; use `mode` vertex, or another target",
                          b->target->name);
    if (b->foreign)
        return rig_vertices(b, "the target has no other");
    if (b->options.mode == SINEW_BAKE_VERTEX)
        return rig_vertices(b, "it was asked for");
    const bool asked = b->options.mode == SINEW_BAKE_BONE;
    const char *obstacle = rig_bones(b) ? find_obstacle(b) : NULL;
    float miss = 0;
    if (!obstacle || (*obstacle && !measure_bones(b, &miss)))
        return false;
    float within = b->budget > 0 ? b->budget * (asked ? 0.8f : 0.25f)
                                 : b->model->info.size * (asked ? ACCEPTED_WITHIN : CHOSEN_WITHIN);
    b->reason = asked ? "it was asked for" : "bones reproduce the clips";
    if (miss <= within)
        return true;
    return asked ? sinew_fail(
                       b->context,
                       "bones would be off by %.2g (%.2g%% of the size), as %s; use `mode` vertex",
                       miss, 100 * miss / b->model->info.size, obstacle)
                 : rig_vertices(b, obstacle);
}
