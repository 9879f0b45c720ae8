/* What channels drive: addresses such as "hip/rotateX.ANGLE", "hip/matrix(3)(0)" or "weights(2)".
 */
#include "formats/collada/animation.h"
#include "io/text.h"

static xml_element *find_sid(const xml_element *scope, const char *sid)
{
    xml_element *found = NULL;
    for (xml_element *e = scope->first_child; e && !found; e = e->next)
        if (strcmp(sinew_xml_attribute(e, "sid"), sid) == 0)
            found = e;
    for (const xml_element *e = scope->first_child; e && !found; e = e->next)
        found = find_sid(e, sid);
    return found;
}

/* Cuts the selector off `address` and gives the number that it selects; SINEW_NONE if it is not
 * understood. Of two subscripts the first is the column, as exporters have it. */
static uint32_t cut_selector(char *address, bool *is_angle)
{
    char *open = strchr(address, '('), *dot = strrchr(address, '.');
    if (open) {
        const char *end = open + strlen(open);
        int64_t first = 0, second = 0;
        const char *at = sinew_parse_integer(open + 1, end, &first);
        if (at && strncmp(at, ")(", 2) == 0)
            at = sinew_parse_integer(at + 2, end, &second);
        *open = '\0';
        bool fits =
            at && *at == ')' && first >= 0 && first < INT32_MAX && second >= 0 && second < 4;
        return fits ? (uint32_t)(first + 4 * second) : SINEW_NONE;
    }
    if (!dot)
        return 0;
    static const char *const members[] = {"X", "Y", "Z", "ANGLE"};
    *dot = '\0';
    for (uint32_t i = 0; i < SINEW_COUNT(members); i++) {
        *is_angle = i == ROTATE_ANGLE;
        if (sinew_equal_ignoring_case(dot + 1, members[i]))
            return i;
    }
    return SINEW_NONE;
}

/* An id if there is no scope yet, else a sid within it. */
static xml_element *step_into(const dae_reader *r, const xml_element *scope, const char *name)
{
    if (scope)
        return find_sid(scope, name);
    xml_element *node = sinew_dae_find(r, name, "node");
    return node ? node : sinew_dae_find(r, name, NULL);
}

/* The morph whose weights `element`, a source or its array, holds; or NULL. */
static xml_element *find_weighted_morph(const dae_reader *r, xml_element *element)
{
    xml_element *source = xml_is(element, "float_array") ? element->parent : element;
    if (!xml_is(source, "source") || !xml_is(source->parent, "morph"))
        return NULL;
    const xml_element *input = sinew_xml_child_with(xml_child(source->parent, "targets"), "input",
                                                    "semantic", "MORPH_WEIGHT");
    return sinew_dae_follow(r, input, "source", "source") == source ? source->parent : NULL;
}

static void resolve(const dae_reader *r, char *address, dae_channel *channel)
{
    xml_element *scope = NULL;
    for (char *slash; (slash = strchr(address, '/')); address = slash + 1) {
        *slash = '\0';
        scope = step_into(r, scope, address);
        if (!scope)
            return;
    }
    bool is_angle = false;
    xml_element *found =
        strchr(address, '(') || strchr(address, '.') ? NULL : step_into(r, scope, address);
    if (!found) {
        channel->first = cut_selector(address, &is_angle);
        found = step_into(r, scope, address);
    }
    if (!found || channel->first == SINEW_NONE)
        return;
    if (is_angle && xml_is(found, "skew"))
        channel->first = 0;
    channel->target = sinew_dae_step_width(found) ? found : find_weighted_morph(r, found);
}

bool sinew_dae_mark_animated(dae_reader *r)
{
    for (size_t i = 0; i < r->channels.count; i++) {
        xml_element *element = r->channels.items[i];
        dae_channel *channel = element->made = SINEW_NEW(r->scratch, dae_channel, 1);
        char *address = sinew_arena_string(r->scratch, sinew_xml_attribute(element, "target"));
        if (!channel || !address)
            return false;
        resolve(r, address, channel);
        if (!channel->target)
            continue;
        channel->target->is_animated = true;
        if (!sinew_dae_read_keys(r, element, channel))
            return false;
    }
    return true;
}
