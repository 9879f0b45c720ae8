#include "graph/names.h"

enum { COMPARED_BYTES = 64 };

uint32_t sinew_name_index(name_list list, const char *name)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (strcmp(list.names[i], name) == 0)
            return i;
    return SINEW_NONE;
}

static int fold_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Levenshtein's distance, in any case. What `known` has before and after the match is cheap, so
 * that "walk" is near "Armature|Walk_Loop". */
static size_t distance(const char *typed, const char *known)
{
    enum { EDIT = 16, SURPLUS = 1 };
    size_t length = SINEW_MIN(strlen(known), COMPARED_BYTES), costs[COMPARED_BYTES + 1];
    for (size_t k = 0; k <= length; k++)
        costs[k] = k * SURPLUS;
    for (size_t i = 0; typed[i] && i < COMPARED_BYTES; i++) {
        size_t diagonal = costs[0];
        costs[0] += EDIT;
        for (size_t k = 1; k <= length; k++) {
            size_t replaced =
                diagonal + (fold_case(typed[i]) == fold_case(known[k - 1]) ? 0 : EDIT);
            size_t dropped = costs[k] + EDIT,
                   added = costs[k - 1] + (typed[i + 1] ? EDIT : SURPLUS);
            diagonal = costs[k];
            costs[k] = SINEW_MIN(replaced, SINEW_MIN(dropped, added));
        }
    }
    return costs[length];
}

bool sinew_look_up(sinew_context *context, name_list list, const char *what, const char *name,
                   uint32_t *index)
{
    if (!name)
        return sinew_fail(context, "it names no %s", what);
    *index = sinew_name_index(list, name);
    if (*index != SINEW_NONE)
        return true;
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (uint32_t i = 0; i < list.count; i++) {
        size_t own = distance(name, list.names[i]);
        if (own < least && *list.names[i]) {
            least = own;
            nearest = list.names[i];
        }
    }
    if (!nearest)
        return sinew_fail(context, "there is no %s \"%s\", nor any other", what, name);
    return sinew_fail(context, "there is no %s \"%s\"; the nearest is \"%s\"", what, name, nearest);
}
