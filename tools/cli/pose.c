/* sinew pose */
#include "common/interrupt.h"
#include "device/deformer.h"
#include "graphs.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { TANGENTS_ORTHOGONAL, TANGENTS_SKINNED, TANGENTS_MIKKTSPACE };

typedef struct request {
    const char *clip, *output;
    graph_request graph;
    word_list times;
    bool joints;
    int skinning; /* -1, or its place in "lbs|dqs" */
    int tangents;
    uint32_t max_morphs;
} request;

/* The places of --backend's words. */
enum { ON_SIMD, ON_SCALAR, ON_GL, ON_VULKAN, BACKEND_COUNT };

/* The origins of the bones, in the source's order. Free the result. */
static sinew_vec3 *gather_bones(const subject *s, uint32_t *count)
{
    uint32_t joint_count = s->info->counts.joints;
    uint32_t *by_source = calloc(joint_count + 1, sizeof *by_source);
    sinew_vec3 *points = by_source ? calloc(joint_count + 1, sizeof *points) : NULL;
    for (uint32_t joint = 0; points && joint < joint_count; joint++)
        by_source[s->info->source_joints[joint]] = joint;
    for (uint32_t i = 0; points && i < joint_count; i++) {
        const sinew_affine *matrix = &s->matrices[by_source[i]];
        if (sinew_skeleton_joint(sinew_model_skeleton(s->model), by_source[i])->kind ==
            SINEW_JOINT_BONE)
            points[(*count)++] = (sinew_vec3){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]};
    }
    free(by_source);
    return points;
}

static bool add_points(sinew_scene *scene, const sinew_vec3 *points, uint32_t count)
{
    sinew_joint joint = sinew_joint_defaults();
    sinew_geometry geometry = sinew_geometry_defaults();
    sinew_part part = sinew_part_defaults();
    joint.name = geometry.name = "joints";
    geometry.topology = SINEW_POINTS;
    geometry.positions = points;
    geometry.vertex_count = count;
    return sinew_scene_add_joint(scene, &joint) != SINEW_NONE &&
           sinew_scene_add_mesh(scene, &geometry) != SINEW_NONE &&
           sinew_scene_add_part(scene, &part) != SINEW_NONE;
}

/* Each of these prints its own error when it returns NULL. */
static sinew_scene *snap_joints(app *a, const subject *s)
{
    uint32_t count = 0;
    sinew_vec3 *points = gather_bones(s, &count);
    sinew_scene *scene = count > 0 ? sinew_scene_create(a->context) : NULL;
    const bool ok = scene && add_points(scene, points, count);
    if (!points)
        app_out_of_memory(a);
    else if (!ok)
        app_refuse(a, "%s: %s", s->path,
                   count > 0 ? sinew_context_error(a->context)
                             : "it has no bones for --joints to write");
    free(points);
    if (!ok)
        sinew_scene_destroy(scene);
    return ok ? scene : NULL;
}

static sinew_scene *snap_mesh(app *a, const subject *s, sinew_layout layout)
{
    const bool has_mesh = s->info->vertex_count > 0;
    sinew_scene *scene =
        has_mesh ? sinew_model_snapshot(a->context, s->model, s->palette, layout, s->vertices)
                 : NULL;
    if (!scene)
        app_refuse(a, "%s: %s", s->path,
                   has_mesh ? sinew_context_error(a->context)
                            : "it has no mesh; --joints writes its bones");
    return scene;
}

/* A device that was asked for by name never hands over to the CPU. */
static bool deform_on_device(app *a, subject *s, const sinew_deform_options *deform,
                             bool mikktspace, float *dropped)
{
    sinew_gpu_options options = sinew_gpu_defaults();
    options.deform = deform;
    options.cpu_fallback = false;
    options.mikktspace = mikktspace;
    fault why;
    device_deformer *d = device_deformer_open(a->backend == ON_GL ? API_GL : API_VULKAN, a->context,
                                              s->model, &options, &why);
    bool ok = d && device_deform(d, s->palette, sinew_pose_channels(s->pose), 1, s->vertices, &why);
    *dropped = ok ? device_deformer_report(d)->dropped_weight : 0;
    if (device_deformer_close(d, &why) && ok)
        return true;
    app_refuse(a, "%s: %s", s->path, why.text);
    return false;
}

/* Of the parts that have tangents, and triangles with UVs to make them from. */
static bool recompute_tangents(app *a, const subject *s)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < s->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(s->model, i);
        const sinew_mesh *mesh = sinew_model_mesh(s->model, part->mesh);
        const sinew_mesh_info *info = sinew_mesh_describe(mesh);
        if (!info->has_tangents || info->topology != SINEW_TRIANGLES ||
            !info->uvs[info->tangent_uv_set])
            continue;
        sinew_stream streams[SINEW_MAX_MESH_STREAMS];
        uint32_t count = sinew_mesh_streams(
            mesh, SINEW_LAYOUT_TANGENT,
            s->vertices + (size_t)part->first_vertex * SINEW_LAYOUT_TANGENT, streams);
        sinew_tangent_plan *plan = sinew_mesh_plan_tangents(a->context, mesh);
        ok = plan && sinew_tangents_recompute(a->context, plan, streams, count);
        sinew_tangent_plan_destroy(plan);
    }
    if (!ok)
        app_blame(a, s->path);
    return ok;
}

static bool has_tangents(const subject *s)
{
    for (uint32_t i = 0; i < s->info->counts.meshes; i++)
        if (sinew_mesh_describe(sinew_model_mesh(s->model, i))->has_tangents)
            return true;
    return false;
}

static bool deform_model(app *a, subject *s, const request *r, sinew_deform_options options)
{
    options.normals = SINEW_NORMALS_EXACT;
    if (r->skinning >= 0)
        options.skinning = r->skinning ? SINEW_SKINNING_DUAL_QUATERNION : SINEW_SKINNING_LINEAR;
    options.orthogonal_tangents = r->tangents != TANGENTS_SKINNED;
    options.max_morphs = r->max_morphs;
    bool writes_tangents = options.layout == SINEW_LAYOUT_TANGENT && has_tangents(s);
    bool mikktspace = writes_tangents && r->tangents == TANGENTS_MIKKTSPACE, ok;
    if (!writes_tangents && r->tangents != TANGENTS_ORTHOGONAL)
        app_warn(a, "only a .glb of a mesh with tangents or a normal map gets any, and --tangents "
                    "has no effect");
    float dropped;
    if (a->backend >= ON_GL) {
        ok = deform_on_device(a, s, &options, mikktspace, &dropped);
    } else {
        dropped = sinew_model_deform(s->model, s->palette, sinew_pose_channels(s->pose), &options,
                                     s->vertices);
        ok = !mikktspace || recompute_tangents(a, s);
    }
    if (ok && dropped > 0)
        app_warn(a, "--max-morphs left out a weight of %g from a mesh", dropped);
    return ok;
}

/* Without a texture of them, a vertex bake's tangents stay as at rest. */
static bool moves_tangents(const sinew_bake *bake)
{
    const sinew_vat *vat = sinew_bake_describe(bake)->vat;
    return vat->bone_count > 0 || vat->texture_count > SINEW_VAT_TANGENTS;
}

static sinew_scene *snap(app *a, subject *s, const request *r, float time)
{
    uint32_t clip = SINEW_NONE;
    if (r->clip && !subject_find_clip(a, s, r->clip, &clip))
        return NULL;
    if (a->backend >= ON_GL && !r->joints && s->bake) {
        app_refuse(a, "%s: a bake is played on the CPU, with --backend simd or scalar", s->path);
        return NULL;
    }
    if (!r->clip && time != 0)
        app_warn(a, "without --clip this is the rest pose, and --time has no effect");
    if (s->bake && (r->skinning >= 0 || r->tangents != TANGENTS_ORTHOGONAL || r->max_morphs > 0))
        app_warn(a, "a bake is skinned already, and --skinning, --tangents and --max-morphs have "
                    "no effect");

    bool is_obj = find_extension(r->output, ".obj") >= 0;
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = is_obj || (s->bake && !moves_tangents(s->bake)) ? SINEW_LAYOUT_NORMAL
                                                                     : SINEW_LAYOUT_TANGENT;
    float seconds = r->clip ? fminf(time, subject_clip(s, clip).end) : 0;
    if (s->bake)
        subject_play(s, clip, seconds, &options);
    else
        subject_pose(s, clip, seconds);
    if (!s->bake && !r->joints && !deform_model(a, s, r, options))
        return NULL;
    return r->joints ? snap_joints(a, s) : snap_mesh(a, s, options.layout);
}

/* A graph is recorded up to the moment, in one step, so each time needs the file afresh. */
static bool open_at(app *a, subject *s, const request *r, float time, bool first)
{
    sinew_record_options recording = sinew_record_defaults();
    recording.duration = fmaxf(time, 0);
    recording.rate = FLT_MIN;
    if (!first && !wants_graph(&r->graph))
        return true;
    if (!first)
        subject_close(s);
    return subject_open(a, a->files.items[0], s) &&
           subject_record_graph(a, s, &r->graph, recording);
}

static int save(app *a, const request *r, sinew_scene *const *snapshots)
{
    sinew_scene *gathered =
        r->times.count > 1
            ? sinew_scene_gather_snapshots(a->context, (const sinew_scene *const *)snapshots,
                                           r->times.items, r->times.count)
            : NULL;
    const sinew_scene *scene = r->times.count > 1 ? gathered : snapshots[0];
    defer_interrupts();
    const int status =
        scene && sinew_scene_save(a->context, scene, r->output, NULL) ? EXIT_OK : app_fail(a);
    sinew_scene_destroy(gathered);
    return status;
}

static int pose(app *a, const request *r)
{
    const uint32_t count = r->times.count > 0 ? r->times.count : 1;
    sinew_scene **snapshots = calloc(count, sizeof(sinew_scene *));
    if (!snapshots)
        return app_out_of_memory(a);
    subject s;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const float time = r->times.count > 0 ? strtof(r->times.items[i], NULL) : 0;
        snapshots[i] = open_at(a, &s, r, time, i == 0) ? snap(a, &s, r, time) : NULL;
        ok = snapshots[i] != NULL;
    }
    subject_close(&s);
    const int status = ok ? save(a, r, snapshots) : EXIT_FAILED;
    for (uint32_t i = 0; i < count; i++)
        sinew_scene_destroy(snapshots[i]);
    free(snapshots);
    return status;
}

int command_pose(app *a)
{
    static const sinew_simd kernels[BACKEND_COUNT] = {[ON_SCALAR] = SINEW_SIMD_NONE};
    a->kernels = kernels;
    request r = {.skinning = -1};
    double checked_time;
    const flag flags[] = {
        {"-o", "OUT", "the .obj or .glb to write", .required = true, .text = &r.output},
        {"--clip", "C", "a clip's name or 0-based index (default: the rest pose)", .text = &r.clip},
        GRAPH_FLAGS(r.graph),
        {"--time", "S", "seconds into the clip, clamped to it; repeat for variants (default: 0)",
         .texts = &r.times, .number = &checked_time, .least = -FLT_MAX, .most = FLT_MAX},
        {"--joints", NULL, "write one point for each bone instead of the mesh", .on = &r.joints},
        {"--skinning", "lbs|dqs", "linear or dual quaternion (default: what the file names)",
         .choice = &r.skinning},
        {"--tangents", "orthogonal|skinned|mikktspace",
         "skinned and made orthogonal, only skinned, or recomputed (default: orthogonal)",
         .choice = &r.tangents},
        {"--max-morphs", "K", "apply only each mesh's K largest morph weights (default: all)",
         .count = &r.max_morphs, .least = 1, .most = UINT32_MAX},
        {"--backend", "simd|scalar|gl|vulkan",
         "vector kernels, plain C, or a graphics API (default: simd)", .choice = &a->backend},
        {0},
    };
    int status = app_start(
        a, &(usage){"pose", "FILE", 1, 1,
                    "Writes one deformed frame in world space. FILE may be a bake's folder.",
                    "sinew pose hero.glb --clip walk --time 0.4 -o frame.obj", flags});
    if (status == CARRY_ON)
        status = check_graph_request("pose", &r.graph, r.clip != NULL);
    if (status != CARRY_ON)
        return status;
    if (find_extension(r.output, ".obj|.glb|.gltf") < 0)
        return misuse("pose", "-o takes a name that ends in .obj or .glb, not '%s'", r.output);

    r.clip = wants_graph(&r.graph) ? "0" : r.clip;
    return pose(a, &r);
}
