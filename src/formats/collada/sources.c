/* Numbers and names: in attributes, in lists, and in arrays behind accessors. */
#include "base/math.h"
#include "formats/collada/reader.h"
#include "formats/words.h"
#include "io/counted.h"

typedef struct dae_array {
    size_t count;
    float *floats;
    const char **names;
} dae_array;

/* XML Schema's spellings and those of C libraries: NaN, -INF, -nan(ind), 1.#QNAN. */
static bool spells_not_finite(const char *at, const char *end)
{
    char start[4] = {0};
    at += *at == '-' || *at == '+';
    memcpy(start, at, (size_t)SINEW_MIN(end - at, 3));
    return sinew_equal_ignoring_case(start, "nan") || sinew_equal_ignoring_case(start, "inf") ||
           strcmp(start, "1.#") == 0;
}

static bool parse_floats(const dae_reader *r, const xml_element *element, float *values,
                         size_t count)
{
    const char *at = element->text, *end = at + element->text_length;
    for (size_t i = 0; i < count; i++) {
        double value = 0;
        const char *word = skip_blanks(at, end);
        at = sinew_parse_number_word(word, end, &value);
        if (!at && !spells_not_finite(word, end))
            return dae_fail(r, element, "expected a number, but found \"%.*s\"",
                            shown_length(word, end), word);
        values[i] = at && fabs(value) <= FLT_MAX ? (float)value : NAN;
        at = at ? at : skip_word(word, end);
    }
    return true;
}

static size_t count_words(const xml_element *element)
{
    return sinew_count_words(element->text, element->text + element->text_length);
}

bool sinew_dae_floats(const dae_reader *r, const xml_element *element, float *values, size_t least,
                      size_t most)
{
    size_t count = count_words(element);
    if (count < least || count > most)
        return dae_fail(r, element, "it has %zu %s, not %zu", COUNTED(count, "number", "numbers"),
                        most);
    return parse_floats(r, element, values, count) &&
           (floats_are_finite(values, count) || dae_fail(r, element, "it holds NaN or infinity"));
}

bool sinew_dae_indices(const dae_reader *r, const xml_element *element, index_list *indices)
{
    indices->count = 0;
    if (!element)
        return true;
    const char *at = element->text, *end = at + element->text_length;
    if (!SINEW_RESERVE(r->scratch, indices, count_words(element)))
        return false;
    while (at < end) {
        int64_t value;
        const char *stop = sinew_parse_integer(at, end, &value);
        if (!stop || !is_blank(*stop) || value < -1 || value > INT32_MAX)
            return dae_fail(r, element, "expected an index, but found \"%.*s\"",
                            shown_length(at, end), at);
        indices->items[indices->count++] = (uint32_t)value;
        at = skip_blanks(stop, end);
    }
    return true;
}

bool sinew_dae_number(const dae_reader *r, const xml_element *element, const char *attribute,
                      double *value)
{
    const char *text = sinew_xml_attribute(element, attribute), *end = text + strlen(text);
    if (!element || skip_blanks(text, end) == end)
        return true;
    return (sinew_parse_number_word(skip_blanks(text, end), end, value) &&
            fabs(*value) <= FLT_MAX) ||
           dae_fail(r, element, "its %s, \"%.40s\", is not a number", attribute, text);
}

bool sinew_dae_count(const dae_reader *r, const xml_element *element, const char *attribute,
                     uint32_t *value)
{
    double number = *value;
    if (!sinew_dae_number(r, element, attribute, &number))
        return false;
    if (number < 0 || number > UINT32_MAX || number != floor(number))
        return dae_fail(r, element, "its %s is not a whole number from 0 up", attribute);
    *value = (uint32_t)number;
    return true;
}

static bool split_names(const dae_reader *r, const xml_element *element, dae_array *array)
{
    char *text = sinew_arena_string(r->scratch, element->text);
    array->names = SINEW_NEW(r->scratch, const char *, array->count);
    if (!text || !array->names)
        return false;
    const char *at = text, *end = text + element->text_length;
    for (size_t i = 0; i < array->count; i++) {
        array->names[i] = skip_blanks(at, end);
        at = skip_word(array->names[i], end);
        text[at - text] = '\0';
    }
    return true;
}

static bool holds_numbers(const xml_element *element)
{
    return xml_is(element, "float_array") || xml_is(element, "int_array");
}

static bool is_array(const xml_element *element)
{
    return holds_numbers(element) || xml_is(element, "Name_array") ||
           xml_is(element, "IDREF_array") || xml_is(element, "SIDREF_array") ||
           xml_is(element, "token_array");
}

static const dae_array *read_array(const dae_reader *r, xml_element *element)
{
    if (element->made)
        return element->made;
    dae_array array = {.count = count_words(element)};
    if (holds_numbers(element)) {
        array.floats = sinew_arena_take(r->scratch, array.count, sizeof(float));
        if (!array.floats || !parse_floats(r, element, array.floats, array.count))
            return NULL;
    } else if (!split_names(r, element, &array)) {
        return NULL;
    }
    element->made = SINEW_COPY(r->scratch, &array, 1);
    return element->made;
}

/* A <param> without a name is skipped, unless none has one. One alone may stand for a whole row. */
static void find_columns(const xml_element *accessor, dae_source *source)
{
    const xml_element *first = xml_child(accessor, "param");
    uint32_t column = 0;
    for (const xml_element *param = first; param; param = xml_next(param), column++)
        if (*sinew_xml_attribute(param, "name") && column < source->stride &&
            source->width < DAE_MOST_COLUMNS)
            source->columns[source->width++] = column;
    if (source->width > 0 && column > 1)
        return;
    source->width = (uint32_t)SINEW_MIN(source->stride, DAE_MOST_COLUMNS);
    for (column = 0; column < source->width; column++)
        source->columns[column] = column;
}

static bool read_source(dae_reader *r, xml_element *element, dae_source *source)
{
    const xml_element *accessor = xml_child(xml_child(element, "technique_common"), "accessor");
    source->element = element;
    source->array = element->first_child;
    while (source->array && !is_array(source->array))
        source->array = source->array->next;
    if (!source->array)
        source->array = sinew_dae_follow(r, accessor, "source", NULL);
    if (!source->array || !is_array(source->array))
        return dae_fail(r, element, "it has no array");

    uint32_t stride = 1, offset = 0, count = SINEW_NONE;
    const dae_array *array = read_array(r, source->array);
    if (!array || !sinew_dae_count(r, accessor, "stride", &stride) ||
        !sinew_dae_count(r, accessor, "offset", &offset) ||
        !sinew_dae_count(r, accessor, "count", &count))
        return false;
    source->stride = SINEW_MAX(stride, 1);
    find_columns(accessor, source);
    uint64_t first_end = (uint64_t)offset + source->columns[source->width - 1] + 1;
    uint64_t rows = array->count < first_end ? 0 : (array->count - first_end) / source->stride + 1;
    if (count != SINEW_NONE && count > rows)
        sinew_dae_note(r, NOTE_SHORT_ARRAY, element);
    source->count = (uint32_t)SINEW_MIN(count, rows);
    source->floats = array->floats ? array->floats + (rows ? offset : 0) : NULL;
    source->names = array->names ? array->names + (rows ? offset : 0) : NULL;
    return true;
}

/* Some exporters use the same ids within every mesh, so a source beside the input comes first. */
static xml_element *find_source(const dae_reader *r, const xml_element *input)
{
    enum { MOST_NEIGHBOURS = 32 };
    xml_element *found = sinew_dae_follow(r, input, "source", "source");
    const xml_element *scope = input->parent->parent;
    if (!found || found->parent == scope)
        return found;
    xml_element *near = scope ? scope->first_child : NULL;
    for (int i = 0; near && i < MOST_NEIGHBOURS; i++, near = near->next)
        if (xml_is(near, "source") &&
            strcmp(sinew_xml_attribute(near, "id"), sinew_xml_attribute(found, "id")) == 0)
            return near;
    return found;
}

static bool check_source(dae_reader *r, const xml_element *input, xml_element *element,
                         uint32_t width)
{
    if (!element)
        return dae_fail(r, input, "there is no source \"%s\"",
                        sinew_xml_attribute(input, "source"));
    if (!element->made) {
        dae_source *made = element->made = SINEW_NEW(r->scratch, dae_source, 1);
        if (!made || !read_source(r, element, made))
            return false;
    }
    const dae_source *source = element->made;
    const char *semantic = sinew_xml_attribute(input, "semantic");
    if (width == 0)
        return source->names || dae_fail(r, element, "%s needs names", semantic);
    return (source->floats && (source->width >= width || source->count == 0)) ||
           dae_fail(r, element, "%s needs rows of %u numbers", semantic, width);
}

const dae_source *sinew_dae_source(dae_reader *r, const xml_element *input, uint32_t width)
{
    xml_element *element = find_source(r, input);
    return check_source(r, input, element, width) ? element->made : NULL;
}

const dae_source *sinew_dae_input(dae_reader *r, const xml_element *holder, const char *semantic,
                                  uint32_t width)
{
    const xml_element *input = sinew_xml_child_with(holder, "input", "semantic", semantic);
    return input || dae_fail(r, holder, "it has no %s input", semantic)
               ? sinew_dae_source(r, input, width)
               : NULL;
}
