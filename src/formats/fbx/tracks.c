/* Tracks from drivers. One that is a single layer's curves, scaled and shifted, stays those curves.
 * Any other is resampled. */
#include "base/math.h"
#include "edit/track_math.h"
#include "formats/fbx/take.h"

/* For a user property, which moves nothing that could be measured. */
#define USER_TOLERANCE 1e-4f

#define SLOT(slot) (1U << (slot))
#define ROTATION_SLOTS (SLOT(FBX_ROTATION) | SLOT(FBX_PRE_ROTATION) | SLOT(FBX_POST_ROTATION))
#define PIVOT_SLOTS                                                                                \
    (SLOT(FBX_ROTATION_OFFSET) | SLOT(FBX_ROTATION_PIVOT) | SLOT(FBX_SCALING_OFFSET) |             \
     SLOT(FBX_SCALING_PIVOT))

/* What a track is a function of. */
typedef struct track_source {
    const fbx_driver *drivers;
    unsigned slots; /* those that bear on it */
    sinew_property property;
    const fbx_placement *stored; /* for a joint */
    const fbx_weight *weight;    /* for a channel */
    uint32_t shape;
} track_source;

static bool bears_on(const track_source *s, const fbx_driver *driver)
{
    return s->slots & SLOT(driver->slot);
}

static fbx_placement placement_at(const track_source *s, float time)
{
    fbx_placement placement = *s->stored;
    for (const fbx_driver *d = s->drivers; d; d = d->next)
        if (bears_on(s, d))
            placement.slots[d->slot] =
                sinew_fbx_drive(d, time, placement.order, placement.slots[d->slot]);
    return placement;
}

static void evaluate_joint(const void *user, float time, float value[4])
{
    const track_source *s = user;
    fbx_placement placement = placement_at(s, time);
    if (s->property == SINEW_ROTATION)
        quat_store(value, sinew_fbx_rotation(&placement));
    else
        vec3_store(value, s->property == SINEW_SCALE ? placement.slots[FBX_SCALING]
                                                     : sinew_fbx_translation(&placement));
}

static void evaluate_shape(const void *user, float time, float value[4])
{
    const track_source *s = user;
    sinew_vec3 percent = {s->weight->percent, 0, 0};
    for (const fbx_driver *d = s->drivers; d; d = d->next)
        percent = sinew_fbx_drive(d, time, SINEW_EULER_XYZ, percent);
    value[0] = sinew_fbx_shape_weight(s->weight, s->shape, percent.x);
}

static bool append_times(sinew_arena *arena, time_list *times, const fbx_motion *motion)
{
    sinew_track curves = {.interpolation = SINEW_CURVES};
    memcpy(curves.curves, motion->curves, sizeof curves.curves);
    return sinew_append_key_times(arena, times, &curves);
}

static bool resample(const fbx_take *take, const track_source *s, sinew_track *track)
{
    time_list times = {0};
    for (const fbx_driver *d = s->drivers; d; d = d->next)
        if (bears_on(s, d) && (!append_times(take->arena, &times, &d->motion) ||
                               !append_times(take->arena, &times, &d->layer->weight)))
            return false;
    const resampling job = {
        .evaluate = s->weight ? evaluate_shape : evaluate_joint,
        .user = s,
        .times = times.items,
        .time_count = times.count,
        .length = take->length,
        .tolerance = s->weight && s->weight->owner
                         ? USER_TOLERANCE
                         : tolerance_of(take->tolerances, track->property, track->target),
    };
    return sinew_resample(take->arena, &job, track);
}

/* The motion that alone decides the track, through `slot`; or NULL. */
static const fbx_motion *sole_motion(const track_source *s, fbx_slot slot)
{
    const fbx_motion *sole = NULL;
    for (const fbx_driver *d = s->drivers; d; d = d->next) {
        if (!bears_on(s, d))
            continue;
        if (d->slot != slot)
            return NULL;
        sole = d->layer->blend == FBX_BLEND_REPLACE ? &d->motion : NULL;
    }
    return sole;
}

/* Gives the track the motion's curves, as value * factor + offset. */
static bool copy_curves(sinew_arena *arena, const fbx_motion *motion, float factor,
                        sinew_vec3 offset, sinew_track *track)
{
    const float offsets[3] = {offset.x, offset.y, offset.z};
    track->interpolation = SINEW_CURVES;
    for (int i = 0; i < track_curve_count(track); i++) {
        const sinew_curve_key only = {.value = motion->values[i]};
        sinew_curve curve =
            motion->curves[i].key_count ? motion->curves[i] : (sinew_curve){&only, 1};
        if (!sinew_map_curve(arena, &curve, factor, offsets[i]))
            return false;
        track->curves[i] = curve;
    }
    return true;
}

/* The slots that bear on a property. Rotating and scaling move the origin only about a pivot. */
static unsigned slots_of(const fbx_node *node, sinew_property property, unsigned driven)
{
    if (property != SINEW_TRANSLATION)
        return property == SINEW_ROTATION ? ROTATION_SLOTS : SLOT(FBX_SCALING);
    bool scales =
        (driven & SLOT(FBX_SCALING)) && !vec3_is_zero(node->placement.slots[FBX_SCALING_PIVOT]);
    bool has_arm =
        scales || (driven & PIVOT_SLOTS) || !vec3_is_zero(sinew_fbx_pivot_arm(&node->placement));
    return has_arm ? ~0U : SLOT(FBX_TRANSLATION);
}

static bool fill_joint_track(const fbx_take *take, const track_source *s, sinew_track *track)
{
    const fbx_motion *motion = sole_motion(s, (fbx_slot)s->property);
    if (!motion)
        return resample(take, s, track);
    sinew_vec3 offset = {0};
    if (s->property == SINEW_TRANSLATION) {
        fbx_placement unmoved = *s->stored;
        unmoved.slots[FBX_TRANSLATION] = offset;
        offset = sinew_fbx_translation(&unmoved);
    } else if (s->property == SINEW_ROTATION) {
        track->euler_order = s->stored->order;
        track->pre_rotation = sinew_fbx_pre_rotation(s->stored);
        track->post_rotation = sinew_fbx_post_rotation(s->stored);
    }
    float factor = s->property == SINEW_ROTATION ? (float)SINEW_DEGREE : 1;
    return copy_curves(take->arena, motion, factor, offset, track);
}

bool sinew_fbx_add_node_tracks(fbx_take *take, const fbx_node *node)
{
    unsigned driven = 0;
    for (const fbx_driver *d = node->drivers; d; d = d->next)
        driven |= SLOT(d->slot);
    for (sinew_property property = SINEW_TRANSLATION; property <= SINEW_SCALE; property++) {
        track_source s = {node->drivers, slots_of(node, property, driven), property,
                          &node->placement};
        sinew_track track = sinew_track_defaults();
        track.property = property;
        track.target = node->joint;
        if ((s.slots & driven) &&
            (!fill_joint_track(take, &s, &track) || !SINEW_PUSH(take->arena, &take->tracks, track)))
            return false;
    }
    return true;
}

bool sinew_fbx_add_weight_tracks(fbx_take *take, const fbx_weight *weight)
{
    track_source s = {weight->drivers, ~0U, SINEW_CHANNEL, .weight = weight};
    const fbx_motion *motion = weight->shape_count == 1 ? sole_motion(&s, FBX_TRANSLATION) : NULL;
    for (; s.shape < weight->shape_count; s.shape++) {
        sinew_track track = sinew_track_defaults();
        track.property = SINEW_CHANNEL;
        track.target = weight->first_channel + s.shape;
        bool filled =
            motion && weight->stops[0] != 0
                ? copy_curves(take->arena, motion, 1 / weight->stops[0], (sinew_vec3){0}, &track)
                : resample(take, &s, &track);
        if (!filled || !SINEW_PUSH(take->arena, &take->tracks, track))
            return false;
    }
    return true;
}
