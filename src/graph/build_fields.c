/* Checking a node's fields, and looking up what they name. */
#include "graph/build.h"

enum { MOST_STATE_BYTES = 1 << 26 };

bool sinew_set_state_bytes(const builder *b, node *n, uint64_t bytes)
{
    n->bytes = (uint32_t)bytes;
    return bytes <= MOST_STATE_BYTES ||
           FAIL_AT(b, n->path, NULL, "its state would take more than %d MB",
                   MOST_STATE_BYTES >> 20);
}

bool sinew_lay_out_inputs(const builder *b, node *n, size_t own_bytes)
{
    uint64_t bytes = state_size(own_bytes);
    for (node *input = (node *)n->inputs; input < n->inputs + n->input_count; input++) {
        input->offset = (uint32_t)bytes;
        bytes += input->bytes;
    }
    return sinew_set_state_bytes(b, n, bytes);
}

bool sinew_check_number(const builder *b, const char *path, const char *key, float number,
                        float least, float most)
{
    return (number >= least && number <= most) ||
           FAIL_AT(b, path, key, "%g is not from %g to %g", number, least, most);
}

bool sinew_build_operand(const builder *b, const char *path, const char *key, sinew_value value,
                         operand *out)
{
    *out = (operand){value.constant, SINEW_NONE};
    if (!value.parameter)
        return isfinite(value.constant) || FAIL_AT(b, path, key, "it is NaN or infinite");
    if (!sinew_look_up(b->context, b->graph->parameter_names, "parameter", value.parameter,
                       &out->parameter))
        return BLAME_AT(b, path, key);
    return b->graph->parameters[out->parameter].type != SINEW_PARAMETER_TRIGGER ||
           FAIL_AT(b, path, key, "\"%s\" is a trigger, and this takes a number or a flag",
                   value.parameter);
}

bool sinew_build_bounded(const builder *b, const char *path, const char *key, sinew_value value,
                         float least, float most, operand *out)
{
    return sinew_build_operand(b, path, key, value, out) &&
           (value.parameter || sinew_check_number(b, path, key, value.constant, least, most));
}

bool sinew_find_mask(const builder *b, const char *path, const char *name, const sinew_mask **out)
{
    uint32_t index = SINEW_NONE;
    if (name && !sinew_look_up(b->context, b->masks, "mask", name, &index))
        return BLAME_AT(b, path, "mask");
    *out = name ? b->built_masks[index] : NULL;
    return true;
}

static uint32_t index_in_digits(const char *text)
{
    uint32_t index = 0;
    size_t length = strlen(text);
    if (length == 0 || length > 9 || strspn(text, "0123456789") != length)
        return SINEW_NONE;
    for (size_t i = 0; i < length; i++)
        index = index * 10 + (uint32_t)(text[i] - '0');
    return index;
}

/* In JSON one string names a node or else a clip, so a mistyped one may be either. */
bool sinew_find_clip(const builder *b, const char *path, const char *key, const char *name,
                     uint32_t *clip)
{
    *clip = name ? sinew_name_index(b->clips, name) : SINEW_NONE;
    if (*clip == SINEW_NONE && name)
        *clip = index_in_digits(name);
    if (*clip < b->clips.count)
        return true;
    SINEW_LIST(const char *) known = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < b->clips.count; i++)
        ok = SINEW_PUSH(b->scratch, &known, b->clips.names[i]);
    for (const sinew_node *n = b->blueprint->nodes; ok && !key && n; n = n->next)
        if (n->name && !(name && strcmp(n->name, name) == 0))
            ok = SINEW_PUSH(b->scratch, &known, n->name);
    if (ok)
        sinew_look_up(b->context, (name_list){known.items, (uint32_t)known.count},
                      known.count > b->clips.count ? "clip or node" : "clip", name, clip);
    return BLAME_AT(b, path, key);
}
