#include "formats/fbx/document.h"

fbx_record sinew_fbx_property_values(const fbx_record *property)
{
    /* After the name, the type, the flags and, in version 7's `P`, a label. */
    size_t first = fbx_same(property->name, "P") ? 4 : 3;
    fbx_record values = {sinew_fbx_text(property, 0)};
    if (property->value_count > first) {
        values.values = property->values + first;
        values.value_count = property->value_count - first;
    }
    return values;
}

/* Of several with one name, the last counts. */
static const fbx_record *find_property(const fbx_record *property, const char *name)
{
    const fbx_record *found = NULL;
    for (; property; property = property->next)
        if (fbx_same(sinew_fbx_text(property, 0), name))
            found = property;
    return found;
}

fbx_record sinew_fbx_property(const fbx_object *object, const char *name)
{
    const fbx_record *found = find_property(object->properties, name);
    if (!found)
        found = find_property(object->defaults, name);
    return found ? sinew_fbx_property_values(found) : (fbx_record){name};
}

double sinew_fbx_property_real(const fbx_object *object, const char *name, double absent)
{
    fbx_record values = sinew_fbx_property(object, name);
    return sinew_fbx_real(&values, 0, absent);
}

int64_t sinew_fbx_property_integer(const fbx_object *object, const char *name, int64_t absent)
{
    fbx_record values = sinew_fbx_property(object, name);
    return sinew_fbx_integer(&values, 0, absent);
}

sinew_vec3 sinew_fbx_property_vec3(const fbx_object *object, const char *name, float absent)
{
    fbx_record values = sinew_fbx_property(object, name);
    return (sinew_vec3){(float)sinew_fbx_real(&values, 0, absent),
                        (float)sinew_fbx_real(&values, 1, absent),
                        (float)sinew_fbx_real(&values, 2, absent)};
}
