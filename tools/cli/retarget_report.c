/* The report is built as JSON, and people get the same in tables. */
#include "retarget_report.h"

#include "print.h"

#include <stdlib.h>

#define DEGREES (180 / 3.14159265358979323846)

/* As a map would name it. */
static json_t *name_joint(const sinew_model *model, uint32_t joint)
{
    const char *name = sinew_skeleton_joint(sinew_model_skeleton(model), joint)->name;
    return *name ? json_text(name) : json_sprintf("#%u", joint);
}

/* Free the result. */
static uint32_t *in_scene_order(const sinew_model *model)
{
    const sinew_model_info *info = sinew_model_describe(model);
    uint32_t *order = calloc((size_t)info->counts.joints + 1, sizeof *order);
    for (uint32_t i = 0; order && i < info->counts.joints; i++)
        order[info->source_joints[i]] = i;
    return order;
}

static json_t *describe_link(const retarget_report *r, uint32_t joint)
{
    const sinew_retarget_link *link = sinew_retarget_joint(r->retarget, joint);
    return json_pack("{so so ss? so? sf}", "character", name_joint(r->character, joint), "motion",
                     name_joint(r->motion, link->source), "role", *link->role ? link->role : NULL,
                     "toward", link->share > 0 ? name_joint(r->motion, link->next) : NULL, "share",
                     (double)link->share);
}

static bool is_bone(const sinew_model *model, uint32_t joint)
{
    return sinew_skeleton_joint(sinew_model_skeleton(model), joint)->kind == SINEW_JOINT_BONE;
}

static void mark(bool *used, uint32_t index)
{
    if (index != SINEW_NONE)
        used[index] = true;
}

static json_t *list_unused_channels(const retarget_report *r)
{
    const sinew_skeleton *from = sinew_model_skeleton(r->motion);
    bool *used = calloc((size_t)sinew_skeleton_channel_count(from) + 1, sizeof *used);
    json_t *list = used ? json_array() : NULL;
    for (uint32_t i = 0; list && i < sinew_model_describe(r->character)->counts.channels; i++)
        mark(used, sinew_retarget_channel(r->retarget, i));
    for (uint32_t i = 0; list && i < sinew_skeleton_channel_count(from); i++)
        if (!used[i])
            list = json_with(list, json_text(sinew_skeleton_channel(from, i)->name));
    free(used);
    return list;
}

/* Props and the like that a clip drives. Free the result. */
static bool *find_driven_leaves(const sinew_model *model)
{
    const sinew_counts *counts = &sinew_model_describe(model)->counts;
    bool *driven = calloc((size_t)counts->joints + 1, sizeof *driven);
    for (uint32_t i = 0; driven && i < counts->clips; i++) {
        const sinew_clip *clip = sinew_model_clip(model, i);
        for (uint32_t k = 0; k < sinew_clip_track_count(clip); k++)
            if (sinew_clip_track(clip, k)->property != SINEW_CHANNEL)
                driven[sinew_clip_track(clip, k)->target] = true;
    }
    for (uint32_t i = 0; driven && i < counts->joints; i++) {
        const uint32_t parent = sinew_skeleton_joint(sinew_model_skeleton(model), i)->parent;
        if (parent != SINEW_NONE)
            driven[parent] = false;
    }
    return driven;
}

static json_t *describe_mapping(const retarget_report *r)
{
    const uint32_t from_count = sinew_model_describe(r->motion)->counts.joints;
    uint32_t *from = in_scene_order(r->motion), *to = in_scene_order(r->character);
    bool *used = calloc((size_t)from_count + 1, sizeof *used);
    bool *props = find_driven_leaves(r->motion);
    const bool ready = from && to && used && props;
    json_t *links = ready ? json_array() : NULL, *held = json_array(), *unused = json_array();
    for (uint32_t i = 0; ready && i < sinew_model_describe(r->character)->counts.joints; i++) {
        const sinew_retarget_link *link = sinew_retarget_joint(r->retarget, to[i]);
        mark(used, link->source);
        mark(used, link->next);
        if (link->source != SINEW_NONE)
            links = json_with(links, describe_link(r, to[i]));
        else if (is_bone(r->character, to[i]))
            held = json_with(held, name_joint(r->character, to[i]));
    }
    for (uint32_t i = 0; ready && i < from_count; i++)
        if (!used[from[i]] && (is_bone(r->motion, from[i]) || props[from[i]]))
            unused = json_with(unused, name_joint(r->motion, from[i]));
    free(from);
    free(to);
    free(used);
    free(props);
    return json_pack("{so s{so so so}}", "mapping", links, "left_out", "motion", unused,
                     "character", held, "channels", list_unused_channels(r));
}

static json_t *describe_clips(const retarget_report *r)
{
    const uint32_t first = sinew_scene_counts(r->result)->clips - r->clip_count;
    json_t *clips = json_array();
    for (uint32_t i = 0; i < r->clip_count; i++) {
        const sinew_clip_info *info = sinew_clip_describe(sinew_scene_clip(r->result, first + i));
        const sinew_retarget_fit *fit = &r->fits[i];
        clips = json_with(clips, json_pack("{so sf sf sf sf sf}", "name", json_text(info->name),
                                           "duration", (double)info->end, "limb_error_degrees",
                                           fit->limb_error * DEGREES, "planted_limb_error_degrees",
                                           fit->planted_limb_error * DEGREES, "slide_percent",
                                           fit->slide * 100.0, "planted_slide_percent",
                                           fit->planted_slide * 100.0));
    }
    return clips;
}

static json_t *describe(const retarget_report *r)
{
    static const char *const matches[] = {"body", "names", "same"};
    const sinew_retarget_info *info = sinew_retarget_describe(r->retarget);
    json_t *json = json_pack("{so ss sf s{ss ss} so sO}", "output", json_text(r->output), "match",
                             matches[info->match], "scale", (double)info->scale, "references",
                             "motion", info->source_reference, "character", info->target_reference,
                             "clips", describe_clips(r), "warnings", r->warnings);
    if (json_object_update_new(json, describe_mapping(r)) == 0)
        return json;
    json_decref(json);
    return NULL;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* Of a column that is headed by its key. */
static int width_of(const json_t *rows, const char *key)
{
    int width = text_width(key);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const int own = text_width(text_of(json_array_get(rows, i), key));
        width = own > width ? own : width;
    }
    return width + 2;
}

static void print_mapping(const json_t *links)
{
    const int role = width_of(links, "role"), character = width_of(links, "character");
    printf("\n  %-*s%-*s%s\n", role, "role", character, "character", "motion");
    for (size_t i = 0; i < json_array_size(links); i++) {
        const json_t *link = json_array_get(links, i);
        printf("  ");
        print_column(text_of(link, "role"), role);
        print_column(text_of(link, "character"), character);
        print_text(stdout, text_of(link, "motion"));
        if (number_of(link, "share") > 0) {
            printf(", %.0f%% toward ", 100 * number_of(link, "share"));
            print_text(stdout, text_of(link, "toward"));
        }
        putchar('\n');
    }
}

static void print_list(const char *title, const json_t *names)
{
    if (json_array_size(names) == 0)
        return;
    int column = printf("\n%s:", title);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        column += printf("%s", i ? "," : "");
        column = column + text_width(name) < 98 ? column + printf(" ") : printf("\n  ") - 1;
        column += print_text(stdout, name);
    }
    putchar('\n');
}

static void print_fits(const json_t *clips)
{
    const int width = width_of(clips, "name");
    printf("\n  %-*s%7s  %10s  %7s  %10s  %7s\n", width, "clip", "seconds", "limb error", "planted",
           "foot slide", "planted");
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *clip = json_array_get(clips, i);
        printf("  ");
        print_column(text_of(clip, "name"), width);
        printf("%7.2f  %10.1f  %7.1f  %9.1f%%  %6.1f%%\n", number_of(clip, "duration"),
               number_of(clip, "limb_error_degrees"), number_of(clip, "planted_limb_error_degrees"),
               number_of(clip, "slide_percent"), number_of(clip, "planted_slide_percent"));
    }
    puts("\nLimb errors are in degrees, and slides in shares of the leg: the largest, before and "
         "after planting.");
}

bool print_retarget_report(const retarget_report *r, bool as_json)
{
    json_t *json = describe(r);
    if (as_json || !json)
        return print_json(json);
    const sinew_retarget_info *info = sinew_retarget_describe(r->retarget);
    const json_t *left_out = json_object_get(json, "left_out");
    printf("Wrote ");
    print_text(stdout, r->output);
    printf(" with %s. ", format_count(r->clip_count, "retargeted clip", "retargeted clips").text);
    if (info->match == SINEW_MATCH_SAME)
        puts("The rigs are the same, so the keys are unchanged.");
    else
        printf(
            "Travel is scaled by %.4g.\nThe motion is measured in %s, and the character in %s.\n",
            (double)info->scale, info->source_reference, info->target_reference);
    if (info->match == SINEW_MATCH_NAMES)
        puts("The rigs are not two whole bodies, so joints match by name: rest poses are not "
             "aligned,\n"
             "and feet are not planted.");
    print_mapping(json_object_get(json, "mapping"));
    print_list("Left out of the motion", json_object_get(left_out, "motion"));
    print_list("Channels left out", json_object_get(left_out, "channels"));
    print_list("Held still in the character", json_object_get(left_out, "character"));
    if (info->match == SINEW_MATCH_BODY)
        print_fits(json_object_get(json, "clips"));
    json_decref(json);
    return true;
}
