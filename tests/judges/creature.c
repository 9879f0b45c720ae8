#include "creature.h"

#include "io/json.h"
#include "io/png.h"
#include "support/arm.h"

#include <stdio.h>
#include <stdlib.h>

#define SCRIPT_BEFORE 100000.25, 59.95
#define SCRIPT_AFTER 0.1, 0.15
#define JSON_LIST(...) "[" #__VA_ARGS__ "]"
#define AS_JSON(list) JSON_LIST(list)

static const double before[] = {SCRIPT_BEFORE}, after[] = {SCRIPT_AFTER};

const role roles[ROLES] = {
    {{0, 0.875f, 1}},
    {{0, 0.5f, -0.5f}},
    {{1, 0, 1}},
    {{1, 0.39f, 0}},
    {{2, 0.8125f, 1}},
    {{0, 0.125f, 1.25f}, {1, 0.25f, 1}, 0.5f},
    {{2, 0, 2}, {0, 0.5f, 1.5f}, 1},
    {{0, 0, 1}, {2, 0.0625f, -1}, 0.375f},
};

enum { HIP, CHEST, TIP, RINGS = 9, AROUND = 9, TUBE_VERTICES = RINGS * AROUND };

static sinew_texture add_map(test_bed *bed, sinew_scene *scene, const uint8_t rgba[16])
{
    sinew_image image = sinew_image_defaults();
    image.name = HOSTILE;
    assert_ok(bed,
              sinew_png_encode(bed->arena, &(sinew_pixels){2, 2, (uint8_t *)rgba}, &image.file));
    sinew_texture map = sinew_material_defaults().maps[0];
    map.image = assert_added(bed, sinew_scene_add_image(scene, &image));
    return map;
}

static uint32_t add_material(test_bed *bed, sinew_scene *scene, bool is_tube, bool flat)
{
    static const uint8_t colors[] = {250, 60, 40,  255, 240, 220, 60,  255,
                                     60,  90, 250, 255, 250, 250, 250, 255};
    static const uint8_t bumps[] = {200, 128, 233, 255, 128, 200, 233, 255,
                                    128, 56,  233, 255, 200, 200, 204, 255};
    sinew_material material = sinew_material_defaults();
    material.name = HOSTILE;
    material.metallic = 0;
    material.unlit = flat;
    material.double_sided = !is_tube;
    material.base_color = flat ? (sinew_vec4){is_tube ? 1.0f : 0, is_tube ? 0 : 1.0f, 0, 1}
                               : (sinew_vec4){is_tube ? 1 : 0.1f, 0.8f, 0.5f, 1};
    if (is_tube && !flat) {
        material.maps[SINEW_MAP_BASE_COLOR] = add_map(bed, scene, colors);
        material.maps[SINEW_MAP_NORMAL] = add_map(bed, scene, bumps);
    }
    return assert_added(bed, sinew_scene_add_material(scene, &material));
}

static void add_tube(test_bed *bed, sinew_scene *scene, bool flat)
{
    sinew_vec3 positions[TUBE_VERTICES], normals[TUBE_VERTICES];
    sinew_vec4 tangents[TUBE_VERTICES];
    sinew_vec2 uvs[TUBE_VERTICES];
    sinew_influence influences[TUBE_VERTICES][3];
    uint32_t indices[6 * TUBE_VERTICES], count = 0;
    for (uint32_t i = 0; i < TUBE_VERTICES; i++) {
        const uint32_t ring = i / AROUND, step = i % AROUND;
        const float u = (float)step / (AROUND - 1), v = (float)ring / (RINGS - 1);
        const float x = sinf(6.2831853f * u), z = cosf(6.2831853f * u), radius = 0.3f - 0.15f * v;
        positions[i] = (sinew_vec3){radius * x + 0.3f * v * v, 1.5f * v, radius * z + 0.1f};
        normals[i] = (sinew_vec3){x, 0, z};
        tangents[i] = (sinew_vec4){z, 0, -x, 1};
        uvs[i] = (sinew_vec2){u, 1 - v};
        influences[i][0] = (sinew_influence){HIP, (1 - v) * (1 - v)};
        influences[i][1] = (sinew_influence){CHEST, 2 * v * (1 - v)};
        influences[i][2] = (sinew_influence){TIP, v * v};
        const uint32_t quad[] = {i, i + 1, i + 1 + AROUND, i, i + 1 + AROUND, i + AROUND};
        for (int corner = 0; corner < 6 && ring + 1 < RINGS && step + 1 < AROUND; corner++)
            indices[count++] = quad[corner];
    }
    sinew_affine inverse_binds[] = {AFFINE_IDENTITY, AFFINE_IDENTITY, AFFINE_IDENTITY};
    inverse_binds[CHEST].m[1][3] = inverse_binds[TIP].m[1][3] = -0.6f;
    inverse_binds[TIP].m[0][3] = -0.2f;
    inverse_binds[TIP].m[1][3] -= 0.6f;
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = 3;
    skin.joints = (const uint32_t[]){HIP, CHEST, TIP};
    skin.inverse_binds = inverse_binds;

    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.name = HOSTILE;
    mesh.material = add_material(bed, scene, true, flat);
    mesh.vertex_count = TUBE_VERTICES;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.tangents = tangents;
    mesh.uvs[0] = uvs;
    mesh.index_count = count;
    mesh.indices = indices;
    mesh.influences_per_vertex = 3;
    mesh.influences = (const sinew_influence *)influences;
    add_placed_mesh(bed, scene, &mesh, HIP, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
}

static void add_fin(test_bed *bed, sinew_scene *scene, bool flat)
{
    sinew_geometry mesh = one_triangle();
    mesh.positions =
        (const sinew_vec3[]){{0.1f, 0.2f, 0.1f}, {0.8f, 0.3f, 0.3f}, {0.2f, 0.8f, 0.1f}};
    mesh.material = add_material(bed, scene, false, flat);
    add_placed_mesh(bed, scene, &mesh, TIP, SINEW_NONE);
}

static void add_clip(test_bed *bed, sinew_scene *scene, const char *name, bool loops,
                     const sinew_track tracks[3])
{
    sinew_clip_info clip = sinew_clip_defaults();
    clip.name = name;
    clip.loops = loops;
    clip.events = (const sinew_event[]){{"step", 0.25f}, {HOSTILE, 0.75f}};
    clip.event_count = strcmp(name, "sway") == 0 ? 2 : 0;
    assert_added(bed, sinew_scene_add_clip(scene, &clip, tracks, 3));
}

static void add_clips(test_bed *bed, sinew_scene *scene)
{
    const sinew_quat none = {0, 0, 0, 1}, lean = quat_normalize((sinew_quat){0.2f, 0.1f, 0.35f, 1}),
                     twist = quat_normalize((sinew_quat){-0.3f, 0.5f, 0.1f, 1}),
                     yaw = quat_normalize((sinew_quat){0, 0.4f, 0, 1});
    const sinew_quat leans[] = {none, lean, none}, twists[] = {twist, lean, twist},
                     jumps[] = {lean, twist, twist}, yaws[] = {none, yaw};
    const float second[] = {0, 0.5f, 1}, early[] = {0, 0.4f, 1}, slow[] = {0, 1, 2},
                whole[] = {0, 2};
    const float stretch[] = {1, 1, 1, 1.3f, 0.9f, 0.7f, 1, 1, 1}, path[] = {0, 0, 0, 0.4f, 0, 1};
    const sinew_track sway[] = {
        keyed_track(SINEW_ROTATION, CHEST, SINEW_LINEAR, 3, second, &leans->x),
        keyed_track(SINEW_ROTATION, TIP, SINEW_LINEAR, 3, second, &twists->x),
        keyed_track(SINEW_SCALE, TIP, SINEW_LINEAR, 3, second, stretch)};
    const sinew_track jump[] = {keyed_track(SINEW_ROTATION, CHEST, SINEW_STEP, 3, early, &jumps->x),
                                keyed_track(SINEW_ROTATION, TIP, SINEW_LINEAR, 3, early, &leans->x),
                                keyed_track(SINEW_SCALE, CHEST, SINEW_LINEAR, 2, early, stretch)};
    const sinew_track walk[] = {
        keyed_track(SINEW_ROTATION, CHEST, SINEW_LINEAR, 3, slow, &twists->x),
        keyed_track(SINEW_ROTATION, HIP, SINEW_LINEAR, 2, whole, &yaws->x),
        keyed_track(SINEW_TRANSLATION, HIP, SINEW_LINEAR, 2, whole, path)};
    add_clip(bed, scene, "sway", true, sway);
    add_clip(bed, scene, HOSTILE, false, jump);
    add_clip(bed, scene, "walk", true, walk);
}

void write_creature(test_bed *bed, bool flat)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_ok(bed, scene);
    add_bone(bed, scene, "hip", SINEW_NONE, (sinew_vec3){0});
    add_bone(bed, scene, "chest", HIP, (sinew_vec3){0, 0.6f, 0});
    add_bone(bed, scene, "tip", CHEST, (sinew_vec3){0.2f, 0.6f, 0});
    add_tube(bed, scene, flat);
    add_fin(bed, scene, flat);
    add_clips(bed, scene);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "creature.glb"), NULL));
    sinew_scene_destroy(scene);
}

const char *in_bake(test_bed *bed, const baked *b, const char *name)
{
    return sinew_arena_format(bed->arena, "%s/%s", b->folder, name);
}

static double role_seconds(const role *r, bool second)
{
    const start *s = second ? &r->second : &r->first;
    const double period = s->clip == 2 ? 2 : 1;
    return s->phase * period +
           s->speed * (after[0] + after[1] + (second ? 0 : before[0] + before[1]));
}

sinew_vat_moment role_moment(const baked *b, const role *r)
{
    const sinew_vat *vat = sinew_bake_describe(b->bake)->vat;
    return (sinew_vat_moment){
        r->first.clip, sinew_vat_wrap(vat, r->first.clip, role_seconds(r, false)), r->second.clip,
        sinew_vat_wrap(vat, r->second.clip, role_seconds(r, true)),
        r->fade > 0 ? (float)(after[0] + after[1]) / r->fade : 0};
}

/* Writes the bake's vertices in the order of its file, and returns their number. */
static uint32_t pose_in_order(test_bed *bed, const sinew_bake *bake, const sinew_vat_moment *moment,
                              posed_vertex *ordered, sinew_vec2 *addresses)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    const sinew_model_info *model = sinew_model_describe(info->model);
    posed_vertex *sorted = SINEW_NEW(bed->arena, posed_vertex, model->padded_vertex_count);
    assert_true(sinew_bake_deform(bake, moment, SINEW_LAYOUT_TANGENT, &sorted->position.x));
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(info->model, i);
        const sinew_mesh_info *mesh =
            sinew_mesh_describe(sinew_model_mesh(info->model, part->mesh));
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            ordered[count + mesh->source_vertices[v]] = sorted[part->first_vertex + v];
            addresses[count + mesh->source_vertices[v]] = mesh->uvs[info->address_uv_set][v];
        }
        count += mesh->vertex_count;
    }
    return count;
}

static baked open_bake(test_bed *bed, const char *folder)
{
    enum { VERTICES = TUBE_VERTICES + 3 };
    baked b = {folder, sinew_bake_load(bed->context, bed_path(bed, folder), NULL)};
    assert_ok(bed, b.bake);
    sinew_vec2 *addresses = SINEW_NEW(bed->arena, sinew_vec2, VERTICES);
    posed_vertex *rest = SINEW_NEW(bed->arena, posed_vertex, VERTICES);
    posed_vertex *posed = SINEW_NEW(bed->arena, posed_vertex, (size_t)ROLES * VERTICES);
    b.vertex_count = pose_in_order(bed, b.bake, NULL, rest, addresses);
    assert_int_equal(b.vertex_count, VERTICES);
    for (size_t i = 0; i < ROLES; i++) {
        const sinew_vat_moment moment = role_moment(&b, &roles[i]);
        pose_in_order(bed, b.bake, &moment, posed + i * VERTICES, addresses);
    }
    for (uint32_t clip = 0; clip < 3; clip++) {
        const sinew_bake_error error = sinew_bake_clip(b.bake, clip)->error;
        b.error = fmaxf(b.error, fmaxf(error.on_frames, error.between_frames));
    }
    b.addresses = addresses;
    b.rest = rest;
    b.posed = posed;
    bed_write(bed, in_bake(bed, &b, "posed.bin"), posed, sizeof *posed * ROLES * VERTICES);
    return b;
}

static baked bake_one_way(test_bed *bed, const sinew_model *model, const char *target, storage kind,
                          uint32_t index)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.target = target;
    options.mode = index % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX;
    options.locals = index % 4 == 1;
    options.format = kind.format;
    options.has_texel = true;
    options.texel = kind.texel;
    options.max_error = (sinew_budget){kind.texel == SINEW_TEXEL_UNORM8 ? 0.03f : 0.005f};
    options.max_side = 32;
    options.power_of_two = index % 3 == 2;
    options.sockets =
        (const uint32_t[]){sinew_skeleton_find_joint(sinew_model_skeleton(model), "tip")};
    options.socket_count = 1;
    options.root_turns = options.in_place = true;
#ifdef SINEW_HAVE_MESHOPTIMIZER
    options.lod_count = 1;
#endif
    const char *folder = sinew_arena_format(bed->arena, "bake%u", index);
    sinew_bake *written = sinew_bake_write(bed->context, model, bed_path(bed, folder), &options);
    assert_ok(bed, written);
    sinew_bake_destroy(written);
    return open_bake(bed, folder);
}

static void write_script(test_bed *bed, const bake_list *bakes)
{
    FILE *file = fopen(bed_path(bed, "script.json"), "w");
    assert_non_null(file);
    fprintf(file, "{\"before\": " AS_JSON(SCRIPT_BEFORE) ", \"after\": " AS_JSON(SCRIPT_AFTER));
    for (const role *r = roles; r < roles + ROLES; r++)
        fprintf(file,
                "%s{\"first\": [%u, %.9g, %.9g], \"second\": [%u, %.9g, %.9g], \"fade\": %.9g}",
                r == roles ? ", \"roles\": [" : ", ", r->first.clip, r->first.phase, r->first.speed,
                r->second.clip, r->second.phase, r->second.speed, r->fade);
    for (uint32_t i = 0; i < bakes->count; i++)
        fprintf(file, "%s\"%s\"", i == 0 ? "], \"folders\": [" : ", ", bakes->items[i].folder);
    fprintf(file, "]}");
    assert_int_equal(fclose(file), 0);
}

bake_list *bake_every_way(test_bed *bed, const char *target)
{
    uint32_t index = 0;
    while (strcmp(sinew_engine_target(index)->name, target) != 0)
        index++;
    write_creature(bed, false);
    sinew_model *model = bed_load(bed, bed_path(bed, "creature.glb"));
    bake_list *bakes = SINEW_NEW(bed->arena, bake_list, 1);
    uint32_t paged[2] = {0};
    for (const storage *kind = sinew_engine_target(index)->storages; kind->format; kind++) {
        for (int mode = 0; mode < 2; mode++, bakes->count++) {
            const baked b = bakes->items[bakes->count] =
                bake_one_way(bed, model, target, *kind, bakes->count);
            const sinew_vat *vat = sinew_bake_describe(b.bake)->vat;
            assert_true(sinew_bake_clip(b.bake, 1)->uneven);
            assert_int_equal(vat->texture_count, mode == 0 ? 3 : 1);
            paged[mode] += vat->frame_count > vat->frames_per_page;
        }
    }
    assert_true(paged[0] > 0 && paged[1] > 0);
    sinew_model_destroy(model);
    write_script(bed, bakes);
    return bakes;
}

void destroy_bakes(bake_list *bakes)
{
    for (uint32_t i = 0; i < bakes->count; i++)
        sinew_bake_destroy(bakes->items[i].bake);
}

static void assert_is_the_source(test_bed *bed, const baked *b, sinew_vat_moment moment,
                                 const posed_vertex *got)
{
    assert_int_equal(bed_run(bed, "pose", "creature.glb", "--clip",
                             sinew_arena_format(bed->arena, "%u", moment.clip), "--time",
                             sinew_arena_format(bed->arena, "%.9g", moment.seconds), "-o",
                             "pose.obj"),
                     0);
    /* The walk's travel was taken out. */
    const sinew_vec4 root =
        sinew_vat_root(sinew_bake_describe(b->bake)->vat, moment.clip, moment.seconds);
    const sinew_quat turn = {0, sinf(root.w / 2), 0, cosf(root.w / 2)};
    char *line = (char *)bed_read(bed, bed_path(bed, "pose.obj")).data;
    for (uint32_t v = 0; v < b->vertex_count; v++) {
        sinew_vec3 want;
        line = strstr(line, "\nv ");
        assert_non_null(line);
        want.x = strtof(line + 3, &line);
        want.y = strtof(line, &line);
        want.z = strtof(line, &line);
        assert_vec3_same(vec3_add(quat_rotate(turn, got[v].position), vec3_load(&root.x)), want,
                         1.1 * b->error + 1e-4);
    }
}

void assert_plays(test_bed *bed, const baked *b, uint32_t role_index, const posed_vertex *got)
{
    const posed_vertex *want = b->posed + (size_t)role_index * b->vertex_count;
    for (uint32_t v = 0; v < b->vertex_count; v++) {
        if (!(vec3_distance(got[v].position, want[v].position) <= 1e-4f))
            fail_msg("%s, role %u: vertex %u is off by %g", b->folder, role_index, v,
                     vec3_distance(got[v].position, want[v].position));
        assert_vec3_same(vec3_normalize(got[v].normal), want[v].normal, 1e-3);
        if (v < TUBE_VERTICES)
            assert_vec3_same(vec3_normalize(vec3_load(&got[v].tangent.x)),
                             vec3_load(&want[v].tangent.x), 1e-3);
    }
    if (role_index < FADING_ROLE)
        assert_is_the_source(bed, b, role_moment(b, &roles[role_index]), got);
}

static void assert_columns(const json_t *numbers, sinew_transform want)
{
    const sinew_vec3 columns[] = {quat_rotate(want.rotation, (sinew_vec3){want.scale.x, 0, 0}),
                                  quat_rotate(want.rotation, (sinew_vec3){0, want.scale.y, 0}),
                                  quat_rotate(want.rotation, (sinew_vec3){0, 0, want.scale.z}),
                                  want.translation};
    assert_int_equal(json_array_size(numbers), 12);
    for (size_t i = 0; i < 12; i++)
        assert_near(json_number_value(json_array_get(numbers, i)), (&columns[i / 3].x)[i % 3],
                    2e-4);
}

/* The walk moves evenly along (0.4, 0, 1) and turns evenly by 2 atan(0.4), in 2 seconds. The fifth
 * role goes from 1.925 s over the end to 0.075 s. */
static sinew_transform walk_over_the_end(void)
{
    const float whole_turn = 2 * atanf(0.4f), begun = -whole_turn * 1.925f / 2,
                turn = whole_turn * 0.15f / 2;
    const sinew_vec3 step = vec3_scale((sinew_vec3){0.4f, 0, 1}, 0.075f / 2);
    const sinew_quat back = {0, sinf(begun / 2), 0, cosf(begun / 2)};
    const sinew_quat lap = {0, sinf(whole_turn / 2), 0, cosf(whole_turn / 2)};
    return (sinew_transform){.translation =
                                 quat_rotate(back, vec3_add(step, quat_rotate(lap, step))),
                             .rotation = {0, sinf(turn / 2), 0, cosf(turn / 2)},
                             .scale = {1, 1, 1}};
}

void assert_answers(test_bed *bed, const baked *b)
{
    /* From 0.175 to 0.325; back from 0.35 to 0.275; and in the seventh from 0.65 to 0.875. */
    static const char *const events[ROLES] = {[0] = "step", [6] = HOSTILE};
    const char *path = bed_path(bed, in_bake(bed, b, "answers.json"));
    json_t *root = sinew_json_parse(bed->context, bed_read(bed, path));
    const json_t *answers = json_object_get(root, "answers");
    assert_int_equal(json_array_size(answers), ROLES);
    for (size_t i = 0; i < ROLES; i++) {
        const json_t *answer = json_array_get(answers, i), *met = json_object_get(answer, "events");
        const sinew_vat_moment moment = role_moment(b, &roles[i]);
        assert_columns(json_object_get(answer, "socket"),
                       sinew_vat_socket(sinew_bake_describe(b->bake)->vat, &moment, 0));
        assert_int_equal(json_array_size(met), events[i] != NULL);
        if (events[i])
            assert_string_equal(json_string_value(json_array_get(met, 0)), events[i]);
    }
    assert_columns(json_object_get(json_array_get(answers, 4), "travel"), walk_over_the_end());
    json_decref(root);
}

sinew_pixels read_png(test_bed *bed, const char *name)
{
    sinew_pixels *decoded = sinew_pixels_decode(bed->context, bed_read(bed, bed_path(bed, name)));
    assert_ok(bed, decoded);
    sinew_pixels copy = *decoded;
    copy.rgba = SINEW_COPY(bed->arena, copy.rgba, (size_t)4 * copy.width * copy.height);
    sinew_pixels_destroy(decoded);
    return copy;
}

static bool differs(const uint8_t *a, const uint8_t *b, int tolerance)
{
    return abs(a[0] - b[0]) > tolerance || abs(a[1] - b[1]) > tolerance ||
           abs(a[2] - b[2]) > tolerance;
}

double share_that_differs(sinew_pixels a, sinew_pixels b, int tolerance)
{
    assert_true(a.width == b.width && a.height == b.height);
    uint32_t drawn = 0, differing = 0;
    for (size_t i = 0; i < (size_t)4 * a.width * a.height; i += 4) {
        drawn += differs(a.rgba + i, a.rgba, tolerance) || differs(b.rgba + i, b.rgba, tolerance);
        differing += differs(a.rgba + i, b.rgba + i, tolerance);
    }
    assert_true(drawn > a.width * a.height / 50);
    return (double)differing / drawn;
}

uint32_t count_vivid(sinew_pixels picture)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)4 * picture.width * picture.height; i += 4)
        count += abs(picture.rgba[i] - picture.rgba[i + 2]) > 60;
    return count;
}

void assert_draws_as_still_life(test_bed *bed, const baked *b)
{
    const sinew_pixels still = read_png(bed, in_bake(bed, b, "still.png"));
    const double lod = share_that_differs(still, read_png(bed, in_bake(bed, b, "lod.png")), 8);
    assert_near(share_that_differs(still, read_png(bed, in_bake(bed, b, "crowd.png")), 8), 0,
                0.003);
    assert_true(share_that_differs(still, read_png(bed, in_bake(bed, b, "later.png")), 8) > 0.02);
    assert_true(sinew_bake_describe(b->bake)->lod_count == 0 || (lod > 0.003 && lod < 0.2));
}
