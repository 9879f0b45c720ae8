#include "model/spring_set.h"

#include "base/math.h"
#include "model/archive.h"

static const char *find_spring_fault(const sinew_spring *s, const sinew_spring_set *set,
                                     uint32_t joint_count)
{
    if (s->joint >= joint_count || (s->center >= joint_count && s->center != SINEW_NONE))
        return "its joint or its center does not exist";
    if (s->first_contact > set->contact_count ||
        s->contact_count > set->contact_count - s->first_contact)
        return "its contacts lie outside the list";
    if (!isfinite(vec3_length(s->tail) + vec3_length(s->gravity) + s->radius + s->stiffness))
        return "a number is NaN, or too large";
    if (s->radius < 0 || s->stiffness < 0)
        return "its radius or its stiffness is negative";
    return s->drag >= 0 && s->drag <= 1 ? NULL : "its drag is not from 0 to 1";
}

static bool check_springs(sinew_context *context, const sinew_spring_set *set, uint32_t joint_count,
                          bool *taken)
{
    for (uint32_t i = 0; i < set->spring_count; i++) {
        const sinew_spring *s = &set->springs[i];
        const char *fault = find_spring_fault(s, set, joint_count);
        if (fault || taken[s->joint])
            return sinew_fail(context, "spring %u: %s", i,
                              fault ? fault : "its joint has one already");
        taken[s->joint] = true;
    }
    return true;
}

bool sinew_spring_set_check(sinew_context *context, const sinew_spring_set *set,
                            uint32_t joint_count)
{
    for (uint32_t i = 0; i < set->collider_count; i++) {
        const sinew_collider *c = &set->colliders[i];
        if (c->joint >= joint_count || c->radius < 0 ||
            !isfinite(vec3_length(c->from) + vec3_length(c->to) + c->radius))
            return sinew_fail(context,
                              "collider %u: its joint does not exist, its radius is negative, or a "
                              "number is not finite",
                              i);
    }
    for (uint32_t i = 0; i < set->contact_count; i++)
        if (set->contacts[i] >= set->collider_count)
            return sinew_fail(context, "contact %u: there is no collider %u", i, set->contacts[i]);
    if (set->spring_count == 0)
        return true;
    sinew_arena scratch = {.context = context};
    bool *taken = SINEW_NEW(&scratch, bool, joint_count);
    const bool ok = taken && check_springs(context, set, joint_count, taken);
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_spring_set_copy(sinew_arena *arena, const sinew_spring_set *set,
                           const uint32_t *joint_map, sinew_spring_set *out)
{
    sinew_spring *springs = SINEW_COPY(arena, set->springs, set->spring_count);
    sinew_collider *colliders = SINEW_COPY(arena, set->colliders, set->collider_count);
    const uint32_t *contacts = SINEW_COPY(arena, set->contacts, set->contact_count);
    if (!springs || !colliders || !contacts)
        return false;
    for (sinew_spring *s = springs; joint_map && s < springs + set->spring_count; s++) {
        s->joint = joint_map[s->joint];
        s->center = s->center == SINEW_NONE ? SINEW_NONE : joint_map[s->center];
    }
    for (uint32_t i = 0; joint_map && i < set->collider_count; i++)
        colliders[i].joint = joint_map[colliders[i].joint];
    *out = (sinew_spring_set){springs,           colliders,           contacts,
                              set->spring_count, set->collider_count, set->contact_count};
    return true;
}

sinew_vec3 sinew_spring_tail_onward(const sinew_transform *rest)
{
    sinew_affine undo = sinew_affine_from_transform(rest);
    return sinew_affine_invert(&undo, &undo) ? affine_direction(&undo, rest->translation)
                                             : (sinew_vec3){0};
}

const sinew_spring_set *sinew_model_springs(const sinew_model *model)
{
    return &model->springs;
}

bool sinew_transfer_springs(archive *a)
{
    sinew_spring_set *set = &a->model->springs;
    return TRANSFER(a, set->spring_count) && TRANSFER(a, set->collider_count) &&
           TRANSFER(a, set->contact_count) && TRANSFER_ARRAY(a, set->springs, set->spring_count) &&
           TRANSFER_ARRAY(a, set->colliders, set->collider_count) &&
           TRANSFER_ARRAY(a, set->contacts, set->contact_count) &&
           sinew_spring_set_check(a->context, set, a->model->info.counts.joints);
}
