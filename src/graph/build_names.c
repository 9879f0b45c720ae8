/* What nodes may name: the model's clips, joints and channels, and the graph's parameters and
 * masks.
 */
#include "graph/build.h"
#include "graph/conditions.h"

bool sinew_list_model_names(builder *b)
{
    const sinew_model *model = b->graph->model;
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    const sinew_counts counts = sinew_model_describe(model)->counts;
    const char **names =
        SINEW_NEW(b->scratch, const char *, (size_t)counts.joints + counts.channels + counts.clips);
    if (!names)
        return false;
    b->joints = (name_list){names, counts.joints};
    for (uint32_t i = 0; i < counts.joints; i++)
        *names++ = skeleton->joints[i].name;
    b->channels = (name_list){names, counts.channels};
    for (uint32_t i = 0; i < counts.channels; i++)
        *names++ = skeleton->channels[i].name;
    b->clips = (name_list){names, counts.clips};
    for (uint32_t i = 0; i < counts.clips; i++)
        *names++ = sinew_clip_describe(sinew_model_clip(model, i))->name;
    return true;
}

static bool check_parameter(const builder *b, name_list earlier, const sinew_parameter *p)
{
    static const char *const words[] = {"and", "or", "not"};
    if (!p->name || !*p->name || p->name[strcspn(p->name, NAME_STOPS)] ||
        sinew_name_index((name_list){words, SINEW_COUNT(words)}, p->name) != SINEW_NONE)
        return FAIL_AT(
            b, "parameters", p->name,
            "a name is one word other than and, or and not, with none of < > = ! & | ( )");
    if (sinew_name_index(earlier, p->name) != SINEW_NONE)
        return FAIL_AT(b, "parameters", p->name, "two have this name");
    return ((unsigned)p->type <= SINEW_PARAMETER_TRIGGER && isfinite(p->initial)) ||
           FAIL_AT(b, "parameters", p->name, "its type is unknown, or its value not finite");
}

bool sinew_build_parameters(builder *b)
{
    SINEW_LIST(sinew_parameter) copies = {0};
    SINEW_LIST(const char *) names = {0};
    for (const sinew_parameter *p = b->blueprint->parameters; p; p = p->next) {
        if (!check_parameter(b, (name_list){names.items, (uint32_t)names.count}, p))
            return false;
        const char *name = sinew_arena_string(b->arena, p->name);
        if (!name || !SINEW_PUSH(b->arena, &names, name) ||
            !SINEW_PUSH(b->arena, &copies, (sinew_parameter){NULL, name, p->type, p->initial}))
            return false;
    }
    b->graph->parameters = copies.items;
    b->graph->parameter_names = (name_list){names.items, (uint32_t)names.count};
    b->graph->info.parameter_count = (uint32_t)names.count;
    return true;
}

/* Parents first and channels last, so that the order of the parts does not matter. */
static void fill_mask(const builder *b, name_list targets, const char *name, sinew_mask *mask)
{
    for (uint32_t i = 0; i < targets.count; i++) {
        for (const sinew_mask_part *part = b->blueprint->mask_parts; part; part = part->next) {
            if (strcmp(part->target, targets.names[i]) != 0 || strcmp(part->mask, name) != 0)
                continue;
            if (i < b->joints.count)
                sinew_mask_set_branch(mask, i, part->weight);
            else
                sinew_mask_set_channel(mask, i - b->joints.count, part->weight);
        }
    }
}

bool sinew_build_masks(builder *b)
{
    const name_list targets = {b->joints.names, b->joints.count + b->channels.count};
    SINEW_LIST(const char *) names = {0};
    for (const sinew_mask_part *part = b->blueprint->mask_parts; part; part = part->next) {
        uint32_t target;
        if (!part->mask)
            return FAIL_AT(b, "masks", NULL, "one has no name");
        const char *path = sinew_arena_format(b->scratch, "masks.%s", part->mask);
        if (!path || !sinew_check_number(b, path, part->target, part->weight, 0, 1))
            return false;
        if (!sinew_look_up(b->context, targets, "joint or channel", part->target, &target))
            return BLAME_AT(b, path, NULL);
        if (sinew_name_index(b->masks, part->mask) == SINEW_NONE &&
            !SINEW_PUSH(b->scratch, &names, part->mask))
            return false;
        b->masks = (name_list){names.items, (uint32_t)names.count};
    }
    b->built_masks = SINEW_NEW(b->scratch, const sinew_mask *, b->masks.count);
    for (uint32_t i = 0; b->built_masks && i < b->masks.count; i++) {
        sinew_mask *mask = sinew_mask_place(b->arena, sinew_model_skeleton(b->graph->model));
        if (!mask)
            return false;
        fill_mask(b, targets, b->masks.names[i], mask);
        b->built_masks[i] = mask;
    }
    return b->built_masks != NULL;
}
