#include "deform/sides.h"

#include "base/math.h"

/* Below this, rounding could give a cosine either sign. */
#define LEAST_COSINE 1e-4f

static float cosine_between(const float *a, const float *b)
{
    return quat_dot(quat_load(a), quat_load(b));
}

/* Returns the cosine that they then have. */
static float side_with(float *term, const float *other)
{
    float cosine = cosine_between(term, other);
    for (int i = 0; cosine < 0 && i < AT_STRETCH; i++)
        term[i] = -term[i];
    return fabsf(cosine);
}

/* A leader follows a partner that has a side, and the partners that have none follow it. */
static void settle(const sinew_mesh *mesh, const joint_reach *reach, bool *settled,
                   sided_palette *sided)
{
    const partner_reach *partners = mesh->partners + reach->first_partner;
    float *leader = sided->terms[reach->joint];
    for (uint32_t i = 0; !settled[reach->joint] && i < reach->partner_count; i++) {
        if (settled[partners[i].joint]) {
            side_with(leader, sided->terms[partners[i].joint]);
            break;
        }
    }
    settled[reach->joint] = true;
    for (uint32_t i = 0; i < reach->partner_count; i++) {
        uint32_t joint = partners[i].joint;
        float cosine = settled[joint] ? cosine_between(sided->terms[joint], leader)
                                      : side_with(sided->terms[joint], leader);
        settled[joint] = true;
        if (!(cosine > LEAST_COSINE))
            sided->awkward[joint] = sided->any_awkward = true;
    }
}

void sinew_choose_sides(const sinew_mesh *mesh, split_cache *cache, uint32_t first_matrix,
                        sided_palette *sided)
{
    bool settled[MOST_SIDED] = {0}, any_stretched = false;
    for (uint32_t joint = 0; joint < mesh->info.matrix_count; joint++) {
        memcpy(sided->terms[joint], cached_split(cache, first_matrix + joint),
               sizeof *sided->terms);
        sided->awkward[joint] = is_stretched(cache, first_matrix + joint);
        any_stretched |= sided->awkward[joint];
    }
    sided->any_awkward = any_stretched;
    for (uint32_t i = 0; i < mesh->reach_count; i++)
        if (mesh->reaches[i].partner_count > 0)
            settle(mesh, &mesh->reaches[i], settled, sided);
}
