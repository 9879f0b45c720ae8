/* An XML document as a tree. Lookups take NULL and find nothing, so that they chain; names match in
 * any case. */
#ifndef SINEW_FORMATS_COLLADA_XML_H
#define SINEW_FORMATS_COLLADA_XML_H

#include "base/arena.h"
#include "io/path.h"

typedef struct xml_element {
    const char *name;        /* without a namespace prefix */
    const char **attributes; /* name, value, ..., NULL */
    const char *text;        /* trimmed and terminated; empty if it has children */
    size_t text_length, line;
    struct xml_element *parent, *first_child, *next;

    /* The reader's own notes. */
    void *made; /* what it became, so that it is read once */
    bool is_animated, has_sheared_keys;
} xml_element;

/* Returns the root. A document that defines entities is refused. */
xml_element *sinew_xml_parse(sinew_arena *arena, sinew_bytes bytes);

/* The first called `name` among `element` and the siblings after it. */
xml_element *sinew_xml_seek(xml_element *element, const char *name);
/* The first called `name` at any depth below `element`. */
xml_element *sinew_xml_descendant(const xml_element *element, const char *name);
/* Empty if it is absent. */
const char *sinew_xml_attribute(const xml_element *element, const char *name);
/* The first child called `name` whose `attribute` is `value`. */
xml_element *sinew_xml_child_with(const xml_element *element, const char *name,
                                  const char *attribute, const char *value);

static inline bool xml_is(const xml_element *element, const char *name)
{
    return element && sinew_equal_ignoring_case(element->name, name);
}

static inline bool xml_says(const xml_element *element, const char *attribute, const char *value)
{
    return sinew_equal_ignoring_case(sinew_xml_attribute(element, attribute), value);
}

static inline xml_element *xml_child(const xml_element *element, const char *name)
{
    return element ? sinew_xml_seek(element->first_child, name) : NULL;
}

static inline xml_element *xml_next(const xml_element *element)
{
    return sinew_xml_seek(element->next, element->name);
}

static inline const char *xml_text(const xml_element *element)
{
    return element ? element->text : "";
}

#endif
