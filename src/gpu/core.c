#include "gpu/core.h"

#include <inttypes.h>

/* llvmpipe, under OpenGL or Vulkan, silently leaves a shader's loops after this many iterations in
 * all. */
enum { LLVMPIPE_ITERATIONS = 65535 };

static bool check_options(gpu_core *core)
{
    sinew_layout layout = core->deform.layout;
    if (layout != SINEW_LAYOUT_POSITION && layout != SINEW_LAYOUT_NORMAL &&
        layout != SINEW_LAYOUT_TANGENT)
        return sinew_fail(&core->context, "%d is not a sinew_layout", (int)layout);
    if (core->options.max_characters == 0)
        return sinew_fail(&core->context, "max_characters is 0");
    if (core->options.mikktspace && (layout != SINEW_LAYOUT_TANGENT || core->options.direct))
        return sinew_fail(&core->context,
                          "mikktspace needs a vertex buffer of SINEW_LAYOUT_TANGENT");
    return sinew_within_limit(&core->context, core->options.max_characters,
                              PTRDIFF_MAX / SINEW_MAX(sinew_gpu_vertex_bytes(core, 1), 1),
                              "characters");
}

static bool plan_tangents(gpu_core *core)
{
    core->plans = SINEW_NEW(&core->arena, sinew_tangent_plan *, core->info->counts.meshes);
    for (uint32_t i = 0; core->plans && core->options.mikktspace && i < core->info->counts.meshes;
         i++) {
        const sinew_mesh *mesh = sinew_model_mesh(core->model, i);
        const sinew_mesh_info *info = sinew_mesh_describe(mesh);
        if (info->topology != SINEW_TRIANGLES || !info->uvs[info->tangent_uv_set])
            continue;
        core->plans[i] = sinew_mesh_plan_tangents(&core->context, mesh);
        if (!core->plans[i])
            return false;
    }
    return core->plans != NULL;
}

void *sinew_gpu_open(sinew_context *context, size_t size, const sinew_model *model,
                     const sinew_gpu_options *options)
{
    gpu_core *core = sinew_allocate(context, 1, size);
    if (!core)
        return NULL;
    memset(core, 0, size);
    core->context = *context;
    core->arena.context = &core->context;
    core->model = model;
    core->info = sinew_model_describe(model);
    core->options = sinew_gpu_defaults();
    core->deform = sinew_deform_defaults();
    core->report.reason = core->takeover;
    sinew_adopt(&core->options, options);
    sinew_adopt(&core->deform, core->options.deform);
    core->options.deform = &core->deform;

    bool ok = check_options(core) && plan_tangents(core) &&
              sinew_gpu_plan_poses(&core->arena, model, &core->options, &core->poses);
    if (ok && core->options.cpu_fallback) {
        core->crowd = sinew_crowd_create(&core->context, model);
        ok = core->crowd != NULL;
    }
    return sinew_gpu_deliver(core, context, ok);
}

void *sinew_gpu_deliver(gpu_core *core, sinew_context *context, bool started)
{
    if (!started) {
        sinew_set_error(context, core->context.status, "%s", core->context.error);
        sinew_gpu_close(core);
        return NULL;
    }
    if (sinew_gpu_on_cpu(core))
        sinew_warn(context, "deforming on the CPU: %s", core->takeover);
    return core;
}

void sinew_gpu_close(gpu_core *core)
{
    for (uint32_t i = 0; core->plans && i < core->info->counts.meshes; i++)
        sinew_tangent_plan_destroy(core->plans[i]);
    sinew_crowd_destroy(core->crowd);
    sinew_arena_release(&core->arena);
    sinew_release(core);
}

bool sinew_gpu_within(gpu_core *core, uint64_t count, uint64_t limit, const char *what)
{
    return count <= limit ||
           sinew_fail_as(&core->context, SINEW_ERROR_LIMIT,
                         "%" PRIu64 " %s are more than the device's limit of %" PRIu64, count, what,
                         limit);
}

/* Neighbouring invocations run in step, so the longest loops of different meshes may add up. Each
 * loop takes one more iteration to end. */
static uint64_t count_iterations(const gpu_core *core)
{
    uint64_t influences = 1, morphs = 0, members = 0;
    for (uint32_t i = 0; i < core->info->counts.meshes; i++) {
        const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(core->model, i));
        const sinew_tangent_plan_info *plan =
            core->plans[i] ? sinew_tangent_plan_describe(core->plans[i]) : NULL;
        influences = SINEW_MAX(influences, mesh->max_influences);
        morphs = SINEW_MAX(morphs, most_live(mesh->morph_count, core->deform.max_morphs));
        for (uint32_t group = 0; plan && group < plan->group_count; group++)
            members = SINEW_MAX(members, plan->groups[group].member_count);
    }
    uint64_t deforming = (2 * (influences + 1) + morphs + 1) * (core->options.motion ? 2 : 1);
    return SINEW_MAX(deforming, members + 1);
}

bool sinew_gpu_check_loops(gpu_core *core, const char *device)
{
    return !strstr(device, "llvmpipe") ||
           sinew_gpu_within(core, count_iterations(core), LLVMPIPE_ITERATIONS,
                            "loop iterations for one vertex");
}

bool sinew_gpu_hand_over(gpu_core *core)
{
    if (!core->options.cpu_fallback)
        return false;
    memcpy(core->takeover, core->context.error, sizeof core->takeover);
    core->report.path = SINEW_GPU_CPU;
    core->report.model_bytes = 0;
    return true;
}

bool sinew_gpu_use_host(gpu_core *core)
{
    core->host_vertices = sinew_arena_new(&core->arena, core->options.max_characters,
                                          (size_t)sinew_gpu_vertex_bytes(core, 1));
    core->report.host_vertices = core->host_vertices;
    core->report.path = SINEW_GPU_CPU_ONLY;
    return core->host_vertices != NULL;
}

bool sinew_gpu_begin_frame(gpu_core *core, const frame *f)
{
    core->report.frame_bytes = 0;
    core->report.frame_draws = 0;
    core->report.dropped_weight = 0;
    return f->count <= core->options.max_characters ||
           sinew_fail(&core->context, "%u characters are more than max_characters, which is %u",
                      f->count, core->options.max_characters);
}

frame_place sinew_gpu_pack(gpu_core *core, const frame *f, texel *texels)
{
    frame_place place = sinew_gpu_pack_frame(&core->poses, f, texels, &core->report.dropped_weight);
    core->report.frame_bytes = (SINEW_FRAME_TEXELS + place.count) * sizeof(texel);
    return place;
}

bool sinew_gpu_end_frame(gpu_core *core, bool ok)
{
    core->report.reason = ok ? core->takeover : core->context.error;
    return ok;
}

static void recompute_tangents(gpu_core *core, const float *character)
{
    for (uint32_t i = 0; i < core->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(core->model, i);
        const size_t stride = SINEW_LAYOUT_TANGENT * sizeof(float);
        const float *first = character + (size_t)part->first_vertex * SINEW_LAYOUT_TANGENT;
        const sinew_stream streams[] = {
            {SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, first, stride},
            {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, first + SINEW_WORD_NORMAL, stride},
            {SINEW_USAGE_TANGENT, SINEW_FLOAT32, 4, first + SINEW_WORD_TANGENT, stride}};
        if (core->plans[part->mesh])
            sinew_tangents_recompute(&core->context, core->plans[part->mesh], streams,
                                     SINEW_COUNT(streams));
    }
}

void sinew_gpu_deform_on_cpu(gpu_core *core, const frame *f, float *vertices)
{
    core->report.dropped_weight = sinew_crowd_deform(core->crowd, f->palettes, f->channels,
                                                     f->count, &core->deform, vertices);
    for (uint32_t i = 0; core->options.mikktspace && i < f->count; i++)
        recompute_tangents(core, vertices + sinew_gpu_vertex_bytes(core, i) / sizeof *vertices);
    if (core->report.path == SINEW_GPU_CPU)
        core->report.frame_bytes = sinew_gpu_vertex_bytes(core, f->count);
}
