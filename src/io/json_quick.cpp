#include "io/json_quick.h"

#include <simdjson.h>

namespace dom = simdjson::dom;

static json_t *convert(dom::element element);

/* A C string ends at NUL, so text with one is left to the caller. */
static bool has_nul(std::string_view text)
{
    return text.find('\0') != std::string_view::npos;
}

static json_t *convert_array(dom::array elements)
{
    json_t *array = json_array();
    for (dom::element element : elements)
        if (json_array_append_new(array, convert(element)) != 0) {
            json_decref(array);
            return nullptr;
        }
    return array;
}

static json_t *convert_object(dom::object fields)
{
    json_t *object = json_object();
    for (auto [key, value] : fields)
        if (has_nul(key) || json_object_set_new_nocheck(object, key.data(), convert(value)) != 0) {
            json_decref(object);
            return nullptr;
        }
    return object;
}

/* simdjson refuses nesting past 1,024, which bounds the recursion. */
static json_t *convert(dom::element element)
{
    switch (element.type()) {
    case dom::element_type::ARRAY:
        return convert_array(element.get_array().value_unsafe());
    case dom::element_type::OBJECT:
        return convert_object(element.get_object().value_unsafe());
    case dom::element_type::STRING: {
        std::string_view text = element.get_string().value_unsafe();
        return has_nul(text) ? nullptr : json_stringn_nocheck(text.data(), text.size());
    }
    case dom::element_type::BOOL:
        return json_boolean(element.get_bool().value_unsafe());
    case dom::element_type::NULL_VALUE:
        return json_null();
    default:
        return element.is_number() ? json_real(element.get_double().value_unsafe()) : nullptr;
    }
}

json_t *sinew_json_parse_quickly(const void *text, size_t size)
{
    dom::parser parser;
    dom::element root;
    if (size == 0 || parser.parse(static_cast<const char *>(text), size).get(root))
        return nullptr;
    return convert(root);
}
