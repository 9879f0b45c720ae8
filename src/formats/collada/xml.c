#include "formats/collada/xml.h"

xml_element *sinew_xml_seek(xml_element *element, const char *name)
{
    while (element && !xml_is(element, name))
        element = element->next;
    return element;
}

xml_element *sinew_xml_descendant(const xml_element *element, const char *name)
{
    xml_element *found = NULL;
    for (xml_element *e = element ? element->first_child : NULL; e && !found; e = e->next)
        found = xml_is(e, name) ? e : sinew_xml_descendant(e, name);
    return found;
}

const char *sinew_xml_attribute(const xml_element *element, const char *name)
{
    for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2)
        if (sinew_equal_ignoring_case(pair[0], name))
            return pair[1];
    return "";
}

xml_element *sinew_xml_child_with(const xml_element *element, const char *name,
                                  const char *attribute, const char *value)
{
    xml_element *child = xml_child(element, name);
    while (child && !xml_says(child, attribute, value))
        child = xml_next(child);
    return child;
}
