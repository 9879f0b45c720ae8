#include "handles.h"

#include "names.h"
#include "render/vectors.h"

#define AIM_DISTANCE 0.25f /* of the size */
enum { USUAL_CHAIN = 4 };

static uint32_t parent_of(const asset *a, uint32_t joint)
{
    return sinew_skeleton_joint(a->skeleton, joint)->parent;
}

uint32_t count_ancestors(const asset *a, uint32_t joint)
{
    uint32_t count = 0;
    while (count + 1 < SINEW_MAX_CHAIN_JOINTS && (joint = parent_of(a, joint)) != SINEW_NONE)
        count++;
    return count;
}

bool handles_add(handles *h, sinew_context *context, const asset *a, handle_kind kind,
                 uint32_t joint, sinew_vec3 anchor, fault *why)
{
    const sinew_affine *matrix = &a->subject.matrices[joint];
    const uint32_t above = count_ancestors(a, joint), usual = kind == HANDLE_AIM ? 1 : USUAL_CHAIN;
    handle added = {kind,
                    {SINEW_NONE, SINEW_NONE, joint},
                    above < usual ? above : usual,
                    .target = difference(origin_of(matrix), anchor),
                    .weight = 1};
    if (kind == HANDLE_REACH && !sinew_limb_complete(context, a->subject.model, &added.limb))
        return FAULT(why, "%s", sinew_context_error(context));
    if (kind == HANDLE_CHAIN && above == 0)
        return FAULT(why, "a chain needs joints above its end");
    if (kind == HANDLE_AIM) {
        added.forward = vec3_at(matrix->m[2]); /* the model's +Z */
        added.target.z += AIM_DISTANCE * a->size;
    }
    uint32_t place = 0;
    while (place < h->count && h->items[place].limb.end != joint)
        place++;
    if (place == MOST_HANDLES)
        return FAULT(why, "there can be at most %d IK targets", MOST_HANDLES);
    h->items[place] = added;
    h->count += place == h->count;
    return true;
}

void handles_remove(handles *h, uint32_t index)
{
    h->count--;
    memmove(&h->items[index], &h->items[index + 1], (h->count - index) * sizeof *h->items);
}

void handles_carry_over(handles *h, const asset *from, const asset *to)
{
    for (uint32_t i = h->count; i-- > 0;) {
        sinew_limb *limb = &h->items[i].limb;
        limb->root = asset_match_joint(from, limb->root, to);
        limb->middle = asset_match_joint(from, limb->middle, to);
        limb->end = asset_match_joint(from, limb->end, to);
        if (limb->end == SINEW_NONE)
            handles_remove(h, i);
    }
}

static float solve(const handle *own, const asset *a, sinew_vec3 target, sinew_pose *pose)
{
    uint32_t root = own->limb.end;
    for (uint32_t i = 0; i < own->span && parent_of(a, root) != SINEW_NONE; i++)
        root = parent_of(a, root);
    if (own->kind == HANDLE_REACH) {
        sinew_two_bone goal = sinew_two_bone_defaults();
        goal.limb = own->limb;
        goal.target = target;
        goal.weight = own->weight;
        return sinew_ik_two_bone(pose, NULL, &goal);
    }
    if (own->kind == HANDLE_AIM) {
        sinew_aim goal = sinew_aim_defaults();
        goal.root = root;
        goal.joint = own->limb.end;
        goal.forward = own->forward;
        goal.target = target;
        goal.weight = own->weight;
        return sinew_ik_aim(pose, &goal);
    }
    sinew_chain goal = sinew_chain_defaults();
    goal.root = root;
    goal.end = own->limb.end;
    goal.target = target;
    goal.weight = own->weight;
    return sinew_ik_chain(pose, &goal);
}

/* Chains and aims go first, since they may bend the spine that limbs hang from. */
void handles_solve(handles *h, const asset *a, sinew_vec3 anchor, sinew_pose *pose)
{
    for (int kind = HANDLE_KINDS; kind-- > 0;)
        for (handle *own = h->items; own < h->items + h->count; own++)
            if ((int)own->kind == kind)
                own->miss = solve(own, a, sum(anchor, own->target), pose);
}
