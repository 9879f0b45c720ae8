/* A retargeting map's JSON. */
#include "io/json.h"
#include "io/read.h"
#include "io/text.h"

#include <sinew/load.h>

enum { MAP_VERSION = 1 };

typedef struct owned_map {
    sinew_rig_map map;
    sinew_arena arena; /* holds all of it, this struct too */
} owned_map;

static bool read_pairs(sinew_arena *arena, json_t *object, sinew_name_pairs *pairs)
{
    if (!json_is_object(object))
        return sinew_fail(arena->context, "it must be an object");
    sinew_name_pair *items = SINEW_NEW(arena, sinew_name_pair, json_object_size(object));
    pairs->items = items;
    for (void *at = json_object_iter(object); items && at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at), *value = NULL;
        sinew_name_pair *pair = &items[pairs->count++];
        if (!sinew_json_string(arena->context, object, key, &value))
            return false;
        *pair = (sinew_name_pair){sinew_arena_string(arena, key),
                                  value ? sinew_arena_string(arena, value) : NULL};
        if (!pair->from || (value && !pair->to))
            return false;
    }
    return items != NULL;
}

static bool read_map(owned_map *own, json_t *json)
{
    sinew_context *context = own->arena.context;
    if (!sinew_json_version(context, json, MAP_VERSION))
        return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "version") == 0)
            continue;
        sinew_name_pairs *pairs = strcmp(key, "motion") == 0      ? &own->map.source_roles
                                  : strcmp(key, "character") == 0 ? &own->map.target_roles
                                  : strcmp(key, "joints") == 0    ? &own->map.joints
                                                                  : NULL;
        if (!pairs)
            return sinew_fail(
                context, "a map has \"motion\", \"character\" and \"joints\", and no \"%s\"", key);
        if (!read_pairs(&own->arena, json_object_iter_value(at), pairs))
            return sinew_blame(context, "%s", key);
    }
    return true;
}

sinew_rig_map *sinew_rig_map_read(sinew_context *context, sinew_bytes text)
{
    sinew_arena arena = {.context = context};
    json_t *json =
        sinew_decode_text(&arena, text, &text) ? sinew_json_parse_typed(context, text) : NULL;
    owned_map *own = json ? SINEW_NEW(&arena, owned_map, 1) : NULL;
    if (own)
        *own = (owned_map){sinew_rig_map_defaults(), arena};
    const bool ok = own && read_map(own, json);
    json_decref(json);
    if (ok)
        return &own->map;
    arena = own ? own->arena : arena;
    sinew_arena_release(&arena);
    return NULL;
}

sinew_rig_map *sinew_rig_map_load(sinew_context *context, const char *path)
{
    sinew_arena scratch = {.context = context};
    sinew_bytes text;
    sinew_rig_map *map =
        sinew_read_file(&scratch, path, &text) ? sinew_rig_map_read(context, text) : NULL;
    if (!map)
        sinew_prefix_error(context, "%s", path);
    sinew_arena_release(&scratch);
    return map;
}

void sinew_rig_map_destroy(sinew_rig_map *map)
{
    if (map) {
        sinew_arena arena = ((owned_map *)map)->arena;
        sinew_arena_release(&arena);
    }
}
