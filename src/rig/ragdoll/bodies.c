/* Fitting capsules to the surface at rest. Each vertex goes with its heaviest joint, and counts by
 * the area around it, so that finely divided parts weigh no more. */
#include "model/model.h"
#include "rig/ragdoll/ragdoll.h"

/* As a share of the model's size. */
#define LEAST_RADIUS 0.005f
/* Of the whole. Solvers cannot hold a heavy body by a very light one. */
#define LEAST_MASS 0.005f

typedef struct patch {
    sinew_vec3 at;
    float area;
    uint32_t joint;
} patch;

typedef struct fitter {
    sinew_arena *scratch;
    const sinew_model *model;
    const rig_body *person;
    sinew_affine *rest;
    patch *patches;   /* for each of the model's padded vertices */
    uint32_t *owners; /* for each joint: the nearest body at or above it */
} fitter;

/* Returns its area. */
static double survey_part(const fitter *f, const sinew_part *part, const float *positions)
{
    const sinew_mesh *mesh = &f->model->meshes[part->mesh];
    patch *patches = f->patches + part->first_vertex;
    double total = 0;
    for (uint32_t i = 0; i < mesh->info.vertex_count; i++) {
        const uint32_t entry =
            mesh->joints[heaviest_influence(mesh, i / SINEW_LANES, i % SINEW_LANES)];
        patches[i] = (patch){vec3_load(positions + 3 * (size_t)(part->first_vertex + i)), 0,
                             f->model->palette_joints[part->first_matrix + entry]};
    }
    for (uint32_t i = 0; mesh->info.topology == SINEW_TRIANGLES && i < mesh->info.index_count;
         i += 3) {
        const uint32_t *corners = mesh->info.indices + i;
        const float area =
            vec3_length(triangle_normal(patches[corners[0]].at, patches[corners[1]].at,
                                        patches[corners[2]].at)) /
            6;
        for (int k = 0; k < 3; k++)
            patches[corners[k]].area += area;
        total += 3 * area;
    }
    return total;
}

static bool survey_surface(fitter *f)
{
    const sinew_model_info *info = &f->model->info;
    const sinew_pose rest = rest_pose_of(f->model->skeleton);
    sinew_deform_options options = sinew_deform_defaults();
    sinew_affine *palette = SINEW_NEW(f->scratch, sinew_affine, info->matrix_count);
    float *positions = sinew_arena_new(f->scratch, info->padded_vertex_count / SINEW_LANES,
                                       3 * SINEW_LANES * sizeof(float));
    f->rest = SINEW_NEW(f->scratch, sinew_affine, info->counts.joints);
    f->patches = SINEW_NEW(f->scratch, patch, info->padded_vertex_count);
    f->owners = SINEW_NEW(f->scratch, uint32_t, info->counts.joints);
    if (!palette || !positions || !f->rest || !f->patches || !f->owners)
        return false;
    options.layout = SINEW_LAYOUT_POSITION;
    sinew_pose_to_model(&rest, UINT32_MAX, f->rest);
    sinew_model_palette(f->model, f->rest, palette);
    sinew_model_deform(f->model, palette, NULL, &options, positions);
    double skinned = 0, rigid = 0;
    for (const sinew_part *part = f->model->parts; part < f->model->parts + info->counts.parts;
         part++)
        *(part->skin == SINEW_NONE ? &rigid : &skinned) += survey_part(f, part, positions);
    /* Beside a skin of any size, rigid parts are props. */
    for (const sinew_part *part = f->model->parts; part < f->model->parts + info->counts.parts;
         part++)
        for (uint32_t i = 0; part->skin == SINEW_NONE && rigid < 5 * skinned &&
                             i < f->model->meshes[part->mesh].info.vertex_count;
             i++)
            f->patches[part->first_vertex + i].area = 0;
    return true;
}

typedef enum verdict { BY_AREA, NEVER, ALWAYS } verdict;

/* A person has a body for each long bone of a limb, and none for the twist joints along it. */
static void judge_limb(const fitter *f, uint32_t upper_role, uint32_t side, verdict *verdicts)
{
    const sinew_skeleton *skeleton = f->model->skeleton;
    for (uint32_t role = upper_role; role < upper_role + 2; role++) {
        const uint32_t bone = body_at(f->person, role, side),
                       end = body_at(f->person, role + 1, side);
        for (uint32_t i = bone + 1; i < skeleton->joint_count; i++)
            if (joint_is_above(skeleton, bone, i) && i != end && !joint_is_above(skeleton, end, i))
                verdicts[i] = NEVER;
        verdicts[bone] = ALWAYS;
    }
}

/* What has a spring gets no body; nor, in a model with bones, does anything else. */
static verdict *judge_joints(const fitter *f)
{
    const sinew_skeleton *skeleton = f->model->skeleton;
    verdict *verdicts = SINEW_NEW(f->scratch, verdict, skeleton->joint_count);
    if (!verdicts)
        return NULL;
    bool has_bones = false;
    for (uint32_t i = 0; i < f->model->info.needed_joint_count; i++)
        has_bones = has_bones || skeleton->joints[i].kind == SINEW_JOINT_BONE;
    for (uint32_t i = 0; has_bones && i < skeleton->joint_count; i++)
        verdicts[i] = skeleton->joints[i].kind == SINEW_JOINT_BONE ? BY_AREA : NEVER;
    for (uint32_t i = 0; i < f->model->springs.spring_count; i++)
        verdicts[f->model->springs.springs[i].joint] = NEVER;
    for (uint32_t side = 0; f->person && side < 2; side++) {
        judge_limb(f, ROLE_UPPER_ARM, side, verdicts);
        judge_limb(f, ROLE_UPPER_LEG, side, verdicts);
    }
    return verdicts;
}

/* From the leaves up. What gets no body goes with the joint above. */
static bool choose_by_area(const fitter *f, float min_share, bool *chosen)
{
    const sinew_skeleton *skeleton = f->model->skeleton;
    const verdict *verdicts = judge_joints(f);
    double *areas = SINEW_NEW(f->scratch, double, skeleton->joint_count), total = 0;
    if (!areas || !verdicts)
        return false;
    for (const patch *p = f->patches; p < f->patches + f->model->info.padded_vertex_count; p++) {
        if (p->area > 0) {
            areas[p->joint] += p->area;
            total += p->area;
        }
    }
    uint32_t top = SINEW_NONE, count = 0;
    for (uint32_t i = skeleton->joint_count; i-- > 0;) {
        chosen[i] = areas[i] > 0 && (verdicts[i] == ALWAYS ||
                                     (verdicts[i] == BY_AREA && areas[i] >= min_share * total));
        if (chosen[i])
            top = count++ == 0 ? i : sinew_common_joint(skeleton, top, i);
        else if (skeleton->parents[i] != SINEW_NONE)
            areas[skeleton->parents[i]] += areas[i];
    }
    if (top != SINEW_NONE)
        chosen[top] = true; /* which holds the rest together */
    return count > 0 ||
           sinew_fail(
               f->scratch->context,
               "a ragdoll is fitted to faces, and no joint of this model moves enough of them");
}

static bool choose(const fitter *f, const sinew_ragdoll_options *options, bool *chosen)
{
    if (options->joint_count == 0)
        return choose_by_area(f, options->min_share, chosen);
    for (uint32_t i = 0; i < options->joint_count; i++) {
        if (options->joints[i] >= f->model->info.counts.joints)
            return sinew_fail(f->scratch->context, "there is no joint %u for a ragdoll",
                              options->joints[i]);
        chosen[options->joints[i]] = true;
    }
    return true;
}

/* What a body's patches come to, in passes over all of them. */
typedef struct cloud {
    double area, sum[3];
    sinew_vec3 middle, axis;
    sinew_affine spread;
    float low, high;            /* along the axis */
    double girth, girth_weight; /* squares of distances from it */
} cloud;

typedef void cloud_pass(cloud *c, sinew_vec3 from_middle, float area);

static void run_pass(const fitter *f, cloud *clouds, cloud_pass *pass)
{
    for (const patch *p = f->patches; p < f->patches + f->model->info.padded_vertex_count; p++)
        if (p->area > 0 && f->owners[p->joint] != SINEW_NONE)
            pass(&clouds[f->owners[p->joint]], vec3_sub(p->at, clouds[f->owners[p->joint]].middle),
                 p->area);
}

static void add_mass(cloud *c, sinew_vec3 at, float area)
{
    c->area += area;
    c->sum[0] += (double)area * at.x;
    c->sum[1] += (double)area * at.y;
    c->sum[2] += (double)area * at.z;
}

static void add_spread(cloud *c, sinew_vec3 at, float area)
{
    affine_add_outer_product(&c->spread, at, (float)(area / c->area));
}

static void add_extent(cloud *c, sinew_vec3 at, float area)
{
    (void)area;
    c->low = float_min(c->low, vec3_dot(at, c->axis));
    c->high = float_max(c->high, vec3_dot(at, c->axis));
}

/* Mostly at the waist, away from the caps. */
static void add_girth(cloud *c, sinew_vec3 at, float area)
{
    const float along = vec3_dot(at, c->axis),
                out = (2 * along - c->low - c->high) / (c->high - c->low + FLT_MIN);
    const double waist = SINEW_MAX(1 - out * out, 0),
                 weight = area * (waist * waist * waist + 1e-4);
    c->girth += weight * SINEW_MAX(vec3_dot(at, at) - along * along, 0);
    c->girth_weight += weight;
}

/* The direction of the widest spread: a high power of the matrix has little else in its columns. */
static sinew_vec3 find_long_axis(sinew_affine spread)
{
    enum { SQUARINGS = 10 };
    for (int i = 0; i < SQUARINGS; i++) {
        const float trace = spread.m[0][0] + spread.m[1][1] + spread.m[2][2];
        if (!(trace > FLT_MIN))
            return (sinew_vec3){0, 1, 0};
        for (int k = 0; k < 9; k++)
            spread.m[k / 3][k % 3] /= trace;
        spread = sinew_affine_mul(&spread, &spread);
    }
    const int widest = spread.m[0][0] > spread.m[1][1] ? 0 : 1;
    return vec3_normalize(
        affine_column(&spread, spread.m[widest][widest] > spread.m[2][2] ? widest : 2));
}

static bool shape_body(const fitter *f, const cloud *c, sinew_body *body, sinew_placement *offset)
{
    const sinew_affine *matrix = &f->rest[body->joint];
    sinew_affine undo;
    if (!sinew_affine_invert(matrix, &undo))
        return sinew_fail(f->scratch->context,
                          "joint \"%s\" has a scale of 0, and can have no body",
                          f->model->skeleton->joints[body->joint].name);
    body->radius = float_max(c->area > 0 ? (float)double_sqrt(c->girth / c->girth_weight) : 0,
                             LEAST_RADIUS * f->model->info.size);
    body->length = float_max(c->high - c->low - 2 * body->radius, 0);
    const float thickness = body->radius / f->model->info.size;
    body->mass = thickness * thickness * (body->length / f->model->info.size + thickness * 4 / 3);
    *offset = (sinew_placement){
        affine_point(&undo, vec3_add(c->middle, vec3_scale(c->axis, (c->low + c->high) / 2))),
        quat_mul(quat_conjugate(sinew_affine_to_transform(matrix).rotation),
                 sinew_quat_arc((sinew_vec3){0, 1, 0}, c->axis))};
    return body->mass > 0 || sinew_fail(f->scratch->context, "a model with no size has no ragdoll");
}

static bool shape_bodies(const fitter *f, sinew_ragdoll *ragdoll)
{
    cloud *clouds = SINEW_NEW(f->scratch, cloud, ragdoll->count);
    if (!clouds)
        return false;
    run_pass(f, clouds, add_mass);
    for (uint32_t i = 0; i < ragdoll->count; i++) {
        cloud *c = &clouds[i];
        c->middle = c->area > 0
                        ? (sinew_vec3){(float)(c->sum[0] / c->area), (float)(c->sum[1] / c->area),
                                       (float)(c->sum[2] / c->area)}
                        : affine_column(&f->rest[ragdoll->bodies[i].joint], 3);
    }
    run_pass(f, clouds, add_spread);
    for (uint32_t i = 0; i < ragdoll->count; i++)
        clouds[i].axis = find_long_axis(clouds[i].spread);
    run_pass(f, clouds, add_extent);
    run_pass(f, clouds, add_girth);
    float total = 0;
    for (uint32_t i = 0; i < ragdoll->count; i++) {
        if (!shape_body(f, &clouds[i], &ragdoll->bodies[i], &ragdoll->offsets[i]))
            return false;
        total += ragdoll->bodies[i].mass;
    }
    float raised = 0;
    for (sinew_body *body = ragdoll->bodies; body < ragdoll->bodies + ragdoll->count; body++)
        raised += body->mass = float_max(body->mass, LEAST_MASS * total);
    for (uint32_t i = 0; i < ragdoll->count; i++)
        ragdoll->bodies[i].mass /= raised;
    return true;
}

bool sinew_ragdoll_fit_bodies(sinew_arena *arena, sinew_arena *scratch, const sinew_model *model,
                              const rig_body *person, const sinew_ragdoll_options *options,
                              sinew_ragdoll *ragdoll)
{
    const sinew_skeleton *skeleton = model->skeleton;
    fitter f = {scratch, model, person};
    SINEW_LIST(sinew_body) bodies = {0};
    bool *chosen = SINEW_NEW(scratch, bool, skeleton->joint_count);
    if (!chosen || !survey_surface(&f) || !choose(&f, options, chosen))
        return false;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        const uint32_t above =
            skeleton->parents[i] == SINEW_NONE ? SINEW_NONE : f.owners[skeleton->parents[i]];
        f.owners[i] = chosen[i] ? (uint32_t)bodies.count : above;
        if (chosen[i] &&
            !SINEW_PUSH(arena, &bodies,
                        (sinew_body){i, above, .in_body.rotation.w = 1, .in_parent.rotation.w = 1}))
            return false;
    }
    ragdoll->bodies = bodies.items;
    ragdoll->count = (uint32_t)bodies.count;
    ragdoll->offsets = SINEW_NEW(arena, sinew_placement, bodies.count);
    return ragdoll->offsets && shape_bodies(&f, ragdoll);
}
