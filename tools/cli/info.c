/* sinew info */
#include "info.h"

#include "print.h"

#include <stdlib.h>

const char *const joint_kind_names[] = {"plain", "bone", "helper"};
const char *const topology_names[] = {"triangles", "lines", "points"};
const char *const skinning_names[] = {"linear", "linear", "dual quaternion", "mixed"};
const char *const packing_names[] = {"keyed", "small", "fast"};

static void print_name(const char *name)
{
    print_text(stdout, *name ? name : "(unnamed)");
}

static void print_item(uint32_t index, const char *name)
{
    printf("  %3u  ", index);
    print_name(name);
}

static void print_joint(const sinew_joint *joint, uint32_t depth)
{
    enum { DEEPEST_INDENT = 30 };
    printf("  %*s", 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    print_name(joint->name);
    if (joint->kind != SINEW_JOINT_BONE)
        printf(" [%s]", joint_kind_names[joint->kind]);
    if (*joint->humanoid) {
        printf(" = ");
        print_text(stdout, joint->humanoid);
    }
    putchar('\n');
}

static bool print_joints(const subject *s)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(s->model);
    uint32_t count = s->info->counts.joints, bones = 0;
    struct links {
        uint32_t first_child, next_sibling;
    } *links = malloc((count + 1) * sizeof *links); /* the last one is the roots' parent */
    if (!links)
        return false;
    memset(links, 0xFF, (count + 1) * sizeof *links);
    for (uint32_t i = count; i-- > 0;) {
        const sinew_joint *joint = sinew_skeleton_joint(skeleton, i);
        uint32_t parent = joint->parent == SINEW_NONE ? count : joint->parent;
        links[i].next_sibling = links[parent].first_child;
        links[parent].first_child = i;
        bones += joint->kind == SINEW_JOINT_BONE;
    }

    printf("\nJoints: %u, of which %s\n", count,
           format_count(bones, "is a bone", "are bones").text);
    for (uint32_t at = links[count].first_child, depth = 0; at != SINEW_NONE;) {
        print_joint(sinew_skeleton_joint(skeleton, at), depth);
        if (links[at].first_child != SINEW_NONE) {
            at = links[at].first_child;
            depth++;
            continue;
        }
        for (; depth > 0 && links[at].next_sibling == SINEW_NONE; depth--)
            at = sinew_skeleton_joint(skeleton, at)->parent;
        at = links[at].next_sibling;
    }
    free(links);
    return true;
}

static void print_meshes(const subject *s)
{
    static const char *const primitive_names[] = {"triangle", "line", "point"};
    printf("\nMeshes: %u, placed as %s with %s\n", s->info->counts.meshes,
           format_count(s->info->counts.parts, "part", "parts").text,
           format_count(s->info->vertex_count, "vertex", "vertices").text);
    for (uint32_t i = 0; i < s->info->counts.meshes; i++) {
        const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(s->model, i));
        print_item(i, mesh->name);
        printf(": %s, %s", format_count(mesh->vertex_count, "vertex", "vertices").text,
               format_count(mesh->index_count / (3 - mesh->topology),
                            primitive_names[mesh->topology], topology_names[mesh->topology])
                   .text);
        if (mesh->max_influences > 0)
            printf(", %s skinning with up to %s", skinning_names[mesh->skinning],
                   format_count(mesh->max_influences, "influence", "influences").text);
        if (mesh->morph_count > 0)
            printf(", %u %s%s", mesh->morph_count, mesh->morphs_are_frames ? "frame" : "morph",
                   mesh->morph_count == 1 ? "" : "s");
        if (mesh->material != SINEW_NONE)
            printf(", material %u", mesh->material);
        putchar('\n');
    }
}

static void print_skins(const subject *s)
{
    printf("\nSkins: %u\n", s->info->counts.skins);
    for (uint32_t i = 0; i < s->info->counts.skins; i++) {
        print_item(i, sinew_model_skin(s->model, i)->name);
        printf(": %s\n",
               format_count(sinew_model_skin(s->model, i)->joint_count, "joint", "joints").text);
    }
}

static void print_channels(const subject *s)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(s->model);
    printf("\nMorph weights and other channels: %u\n", s->info->counts.channels);
    for (uint32_t i = 0; i < s->info->counts.channels; i++) {
        const sinew_channel *channel = sinew_skeleton_channel(skeleton, i);
        print_item(i, channel->name);
        if (channel->joint != SINEW_NONE) {
            printf(" of ");
            print_name(sinew_skeleton_joint(skeleton, channel->joint)->name);
        }
        printf(channel->rest != 0 ? ": %g at rest\n" : "\n", channel->rest);
    }
}

static void print_materials(const subject *s)
{
    printf("\nMaterials: %u, with %s\n", s->info->counts.materials,
           format_count(s->info->counts.images, "image", "images").text);
    for (uint32_t i = 0; i < s->info->counts.materials; i++) {
        const sinew_material *material = sinew_model_material(s->model, i);
        int textures = 0;
        for (int map = 0; map < SINEW_MAX_MAPS; map++)
            textures += material->maps[map].image != SINEW_NONE;
        print_item(i, material->name);
        printf(textures ? ": %d texture%s\n" : "\n", textures, textures == 1 ? "" : "s");
    }
}

static void print_storage(const subject *s, uint32_t clip)
{
    const sinew_clip_storage *storage =
        sinew_clip_describe_storage(sinew_model_clip(s->model, clip));
    printf("; %s, %s", packing_names[storage->packing], format_bytes(storage->bytes).text);
    if (storage->packing != SINEW_PACK_NONE)
        printf(", largest error %s", format_error(storage->error, s->info->size).text);
}

static void print_clips(const subject *s)
{
    printf("\nClips: %u\n", s->clip_count);
    for (uint32_t i = 0; i < s->clip_count; i++) {
        sinew_clip_info clip = subject_clip(s, i);
        print_item(i, clip.name);
        printf(": %.4g s%s", clip.end, clip.loops ? ", loops" : "");
        if (clip.period != clip.end)
            printf(" every %.4g s", clip.period);
        if (clip.event_count > 0)
            printf(", %s", format_count(clip.event_count, "event", "events").text);
        if (!s->bake)
            print_storage(s, i);
        putchar('\n');
    }
}

static bool print_description(const app *a, const subject *s)
{
    const sinew_box *bounds = &s->info->bounds;
    print_text(stdout, s->path);
    printf(": %.4g wide, %.4g high, %.4g deep; size %.4g\n", bounds->max.x - bounds->min.x,
           bounds->max.y - bounds->min.y, bounds->max.z - bounds->min.z, s->info->size);
    if (*s->info->copyright) {
        printf("Copyright: ");
        print_text(stdout, s->info->copyright);
        putchar('\n');
    }
    if (s->info->has_graph)
        printf("It holds a graph.\n");
    if (!s->bake && !print_joints(s))
        return false;
    print_meshes(s);
    if (!s->bake) {
        print_skins(s);
        print_channels(s);
    }
    print_materials(s);
    print_clips(s);
    printf("\nWarnings: %zu\n", json_array_size(a->warnings));
    return true;
}

int command_info(app *a)
{
    bool as_json = false;
    const flag flags[] = {{"--json", NULL, "print JSON", .on = &as_json}, {0}};
    int status = app_start(a, &(usage){"info", "FILE", 1, 1,
                                       "Lists joints, meshes, skins, morphs, materials, clips and "
                                       "warnings.\nFILE may be a bake's folder.",
                                       "sinew info hero.glb", flags});
    if (status != CARRY_ON)
        return status;
    subject s;
    status = EXIT_FAILED;
    if (subject_open(a, a->files.items[0], &s)) {
        bool printed = as_json ? print_json(describe_as_json(a, &s)) : print_description(a, &s);
        status = printed ? EXIT_OK : app_out_of_memory(a);
    }
    subject_close(&s);
    return status;
}
