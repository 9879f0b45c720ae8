#include "context_limits.h"

#include "flags.h"

#include <math.h>
#include <stdlib.h>

static bool set_limit(sinew_context_options *o, const char *name, size_t length, double number)
{
    const struct {
        const char *name;
        uint32_t *narrow;
        uint64_t *wide;
    } limits[] = {
        {"max_bytes", .wide = &o->max_bytes},   {"max_expansion", &o->max_expansion},
        {"max_pixels", .wide = &o->max_pixels}, {"max_vertices", &o->max_vertices},
        {"max_joints", &o->max_joints},         {"max_keys", &o->max_keys},
        {"max_depth", &o->max_depth},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (strlen(limits[i].name) != length || strncmp(limits[i].name, name, length) != 0)
            continue;
        if (limits[i].wide)
            *limits[i].wide = (uint64_t)fmin(number, 0x1p63);
        if (limits[i].narrow)
            *limits[i].narrow = (uint32_t)fmin(number, UINT32_MAX);
        return true;
    }
    return false;
}

int parse_limits(const char *command, const char *text, sinew_context_options *options)
{
    for (const char *at = text;;) {
        const size_t length = strcspn(at, "=,");
        char *end = NULL;
        const double number = at[length] == '=' ? strtod(at + length + 1, &end) : 0;
        if (!end || !(number >= 1) || number != floor(number) || (*end && *end != ','))
            return misuse(
                command,
                "--limits takes whole numbers from 1, as in max_keys=1e9,max_depth=64, not '%s'",
                text);
        if (!set_limit(options, at, length, number))
            return misuse(command,
                          "'%.*s' is none of max_bytes, max_expansion, max_pixels, max_vertices, "
                          "max_joints, max_keys and max_depth",
                          (int)length, at);
        if (!*end)
            return CARRY_ON;
        at = end + 1;
    }
}
