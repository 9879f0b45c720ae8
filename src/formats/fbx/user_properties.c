/* A model's own numbers, such as the sliders of a face rig. Each that a take changes becomes a
 * float channel, as a blend channel whose one shape is whole at 1 and moves nothing. */
#include "formats/fbx/reader.h"

/* The flags stand just before the values. */
static bool is_user_number(const fbx_record *property, const fbx_record *values)
{
    if (values->value_count == 0)
        return false;
    const char *flags = sinew_fbx_text(property, property->value_count - values->value_count - 1);
    /* A range, or the names of an enumeration, may follow the value; three numbers are a vector. */
    const char *type = sinew_fbx_text(property, 1);
    return strchr(flags, 'U') && values->values[0].kind <= FBX_REAL && !strstr(type, "Vector") &&
           !strstr(type, "Color");
}

static bool name_properties(fbx_reader *r, const fbx_object *model)
{
    static const float whole = 1;
    for (const fbx_record *property = model->properties; property; property = property->next) {
        fbx_record values = sinew_fbx_property_values(property);
        if (!is_user_number(property, &values))
            continue;
        const fbx_weight given = {.name = values.name,
                                  .percent = (float)sinew_fbx_real(&values, 0, 0),
                                  .shape_count = 1,
                                  .stops = &whole,
                                  .first_channel = SINEW_NONE,
                                  .owner = model->node};
        fbx_weight *weight = SINEW_COPY(r->scratch, &given, 1);
        if (!weight || !sinew_fbx_name_weight(r, model, weight))
            return false;
    }
    return true;
}

bool sinew_fbx_find_user_properties(fbx_reader *r)
{
    for (size_t i = 0; i < r->document.objects.count; i++) {
        const fbx_object *object = &r->document.objects.items[i];
        if (object->node && !name_properties(r, object))
            return false;
    }
    return true;
}

bool sinew_fbx_add_user_channel(fbx_reader *r, fbx_weight *weight)
{
    sinew_channel channel = sinew_channel_defaults();
    channel.name = weight->name;
    channel.joint = weight->owner->joint;
    channel.rest = weight->percent;
    weight->first_channel = sinew_scene_add_channel(r->scene, &channel);
    return weight->first_channel != SINEW_NONE;
}
