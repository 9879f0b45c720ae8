/* Animation stacks, and the takes of version 6, as clips. */
#include "formats/fbx/take.h"

#include <math.h>

typedef bool motion_step(fbx_take *take, fbx_motion *motion);

static bool visit_drivers(fbx_take *take, motion_step *step, fbx_driver *driver)
{
    for (; driver; driver = driver->next)
        if (!step(take, &driver->motion))
            return false;
    return true;
}

static bool visit_motions(fbx_take *take, motion_step *step)
{
    sinew_context *context = take->r->context;
    for (size_t i = 0; i < take->layers.count; i++)
        if (!step(take, &take->layers.items[i]->weight))
            return sinew_blame(context, "the weight of layer %zu", i);
    for (size_t i = 0; i < take->nodes.count; i++)
        if (!visit_drivers(take, step, take->nodes.items[i]->drivers))
            return sinew_blame(context, "a curve of model \"%s\"",
                               take->nodes.items[i]->model->name);
    for (size_t i = 0; i < take->weights.count; i++)
        if (!visit_drivers(take, step, take->weights.items[i]->drivers))
            return sinew_blame(context, "the curve of channel \"%s\"",
                               take->weights.items[i]->name);
    return true;
}

static bool read_curve(const fbx_take *take, sinew_arena *arena, const fbx_record *record,
                       fbx_curve *curve)
{
    return sinew_fbx_read_curve(arena, &take->r->document, record, take->start, curve);
}

static bool reach_last_key(fbx_take *take, fbx_motion *motion)
{
    for (int i = 0; i < 3; i++) {
        fbx_curve curve;
        if (!read_curve(take, take->arena, motion->records[i], &curve))
            return false;
        if (curve.key_count > 0)
            take->length = fmaxf(take->length, (float)curve.keys[curve.key_count - 1].time);
    }
    return true;
}

static bool convert_curves(fbx_take *take, fbx_motion *motion)
{
    sinew_arena scratch = {.context = take->r->context};
    bool ok = true;
    for (int i = 0; ok && i < 3; i++) {
        fbx_curve curve;
        ok = read_curve(take, &scratch, motion->records[i], &curve) &&
             sinew_fbx_convert_curve(take->arena, &curve, take->length, &motion->curves[i]);
    }
    sinew_arena_release(&scratch);
    return ok;
}

/* Also leaves the targets without drivers, for the next take. */
static bool add_tracks(fbx_take *take)
{
    for (size_t i = 0; i < take->nodes.count; i++) {
        if (!sinew_fbx_add_node_tracks(take, take->nodes.items[i]))
            return false;
        take->nodes.items[i]->drivers = NULL;
    }
    for (size_t i = 0; i < take->weights.count; i++) {
        if (!sinew_fbx_add_weight_tracks(take, take->weights.items[i]))
            return false;
        take->weights.items[i]->drivers = NULL;
    }
    return true;
}

/* A take by either version's means. */
typedef struct take_source {
    const char *name;
    int64_t start, stop;
    const fbx_object *stack;
    const fbx_record *record;
} take_source;

/* One that states no span lasts until its last key. */
static bool fill_take(fbx_take *take, const take_source *source)
{
    take->start = source->start;
    if (source->stop > source->start)
        take->length = (float)(((double)source->stop - (double)source->start) /
                               take->r->document.ticks_per_second);
    return (source->stack ? sinew_fbx_gather_stack(take, source->stack)
                          : sinew_fbx_gather_take(take, source->record)) &&
           (take->length > 0 || visit_motions(take, reach_last_key)) &&
           visit_motions(take, convert_curves) && add_tracks(take);
}

/* `found` is zeroed until the first take needs it. */
static bool add_clip(fbx_reader *r, tolerances *found, const take_source *source)
{
    if (!found->of_joints && !sinew_find_tolerances(r->scratch, r->scene, FBX_TOLERANCE, found))
        return false;
    sinew_arena arena = {.context = r->context};
    fbx_take take = {r, &arena, found};
    bool ok = fill_take(&take, source) || sinew_blame(r->context, "take \"%s\"", source->name);
    sinew_clip_info info = sinew_clip_defaults();
    info.name = source->name;
    info.end = take.length;
    ok = ok && sinew_scene_add_clip(r->scene, &info, take.tracks.items,
                                    (uint32_t)take.tracks.count) != SINEW_NONE;
    sinew_arena_release(&arena);
    return ok;
}

static take_source describe_take(const fbx_record *record)
{
    const fbx_record *span = fbx_child(record, "LocalTime");
    if (!span)
        span = fbx_child(record, "ReferenceTime");
    return (take_source){sinew_fbx_text(record, 0), sinew_fbx_integer(span, 0, 0),
                         sinew_fbx_integer(span, 1, 0), .record = record};
}

/* Version 7 still lists its takes, whose spans serve a stack that has none. */
static take_source describe_stack(const fbx_object *stack, const fbx_record *takes)
{
    take_source source = {stack->name, sinew_fbx_property_integer(stack, "LocalStart", 0),
                          sinew_fbx_property_integer(stack, "LocalStop", 0)};
    FBX_EACH_CHILD (record, source.start == 0 && source.stop == 0 ? takes : NULL, "Take")
        if (strcmp(sinew_fbx_text(record, 0), stack->name) == 0)
            source = describe_take(record);
    source.stack = stack;
    return source;
}

bool sinew_fbx_read_takes(fbx_reader *r)
{
    const fbx_record *takes = fbx_child(&r->document.file, "Takes");
    tolerances found = {0};
    for (size_t i = 0; i < r->document.objects.count; i++) {
        const fbx_object *object = &r->document.objects.items[i];
        if (object->kind != FBX_STACK)
            continue;
        take_source source = describe_stack(object, takes);
        if (!add_clip(r, &found, &source))
            return false;
    }
    FBX_EACH_CHILD (record, r->document.version < FBX_VERSION_7 ? takes : NULL, "Take") {
        take_source source = describe_take(record);
        if (!add_clip(r, &found, &source))
            return false;
    }
    return true;
}
