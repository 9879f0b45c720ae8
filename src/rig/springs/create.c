#include "base/sort.h"
#include "model/spring_set.h"
#include "rig/springs/springs.h"

sinew_spring sinew_spring_for(const sinew_skeleton *skeleton, uint32_t joint)
{
    sinew_spring spring = {joint, SINEW_NONE, .stiffness = 10, .drag = 0.4f};
    if (joint >= skeleton->joint_count)
        return spring;
    uint32_t child = joint + 1;
    while (child < skeleton->joint_count &&
           (skeleton->parents[child] != joint ||
            vec3_is_zero(skeleton->joints[child].rest.translation)))
        child++;
    spring.tail = child < skeleton->joint_count
                      ? skeleton->joints[child].rest.translation
                      : sinew_spring_tail_onward(&skeleton->joints[joint].rest);
    return spring;
}

static int compare_springs(const void *a, const void *b)
{
    return compare_indices(&((const sinew_spring *)a)->joint, &((const sinew_spring *)b)->joint);
}

/* For each joint, `known` has the nearest spring at or above it, and its place among the centers.
 */
static bool link_springs(sinew_arena *arena, sinew_springs *own, spring_links *known)
{
    const sinew_skeleton *skeleton = own->skeleton;
    spring_links *links = SINEW_NEW(arena, spring_links, own->set.spring_count);
    own->links = links;
    memset(known, 0xFF, skeleton->joint_count * sizeof *known);
    for (uint32_t joint = 0, next = 0; links && next < own->set.spring_count; joint++) {
        const uint32_t parent = skeleton->parents[joint], center = own->set.springs[next].center;
        known[joint].above = parent == SINEW_NONE ? SINEW_NONE : known[parent].above;
        if (own->set.springs[next].joint != joint)
            continue;
        if (center != SINEW_NONE && known[center].center == SINEW_NONE) {
            known[center].center = (uint32_t)own->centers.count;
            if (!SINEW_PUSH(arena, &own->centers, center))
                return false;
        }
        links[next] = (spring_links){known[joint].above,
                                     center == SINEW_NONE ? SINEW_NONE : known[center].center};
        known[joint].above = next++;
    }
    return links != NULL;
}

sinew_springs *sinew_springs_place(sinew_arena *arena, const sinew_model *model,
                                   const sinew_spring_set *set)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    sinew_springs *own = sinew_spring_set_check(arena->context, set, skeleton->joint_count)
                             ? SINEW_NEW(arena, sinew_springs, 1)
                             : NULL;
    if (!own || !sinew_spring_set_copy(arena, set, NULL, &own->set))
        return NULL;
    own->skeleton = skeleton;
    own->size = sinew_model_describe(model)->size;
    qsort((sinew_spring *)own->set.springs, set->spring_count, sizeof(sinew_spring),
          compare_springs);
    sinew_arena scratch = {.context = arena->context};
    spring_links *known = SINEW_NEW(&scratch, spring_links, skeleton->joint_count);
    const bool ok = known && link_springs(arena, own, known);
    sinew_arena_release(&scratch);
    return ok ? own : NULL;
}

sinew_springs *sinew_springs_create(sinew_context *context, const sinew_model *model,
                                    const sinew_spring_set *set)
{
    sinew_arena arena = {.context = context};
    sinew_springs *own = sinew_springs_place(&arena, model, set ? set : sinew_model_springs(model));
    if (own)
        own->arena = arena;
    else
        sinew_arena_release(&arena);
    return own;
}

void sinew_springs_destroy(sinew_springs *springs)
{
    if (springs) {
        sinew_arena arena = springs->arena;
        sinew_arena_release(&arena);
    }
}
