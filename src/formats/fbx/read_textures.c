/* Textures, and the image files that they embed or name. */
#include "base/math.h"
#include "formats/fbx/reader.h"
#include "io/text.h"

enum { DEEPEST_TEXTURE_GRAPH = 8 };

static const char *own_file(const fbx_object *object)
{
    const char *relative = fbx_child_text(object->record, "RelativeFilename");
    return *relative ? relative : fbx_child_text(object->record, "FileName");
}

static const fbx_record *content_of(const fbx_object *video)
{
    const fbx_record *content = fbx_child(video->record, "Content");
    return content && content->value_count > 0 && content->values[0].size > 0 ? content : NULL;
}

/* Of several videos that name one file, only one holds it. */
bool sinew_fbx_find_videos(fbx_reader *r)
{
    for (uint32_t i = 0; i < r->document.objects.count; i++) {
        const fbx_object *video = &r->document.objects.items[i];
        if (video->kind == FBX_VIDEO && content_of(video) &&
            sinew_table_intern(r->scratch, &r->videos, own_file(video), strlen(own_file(video)),
                               i) == SINEW_NONE)
            return false;
    }
    return true;
}

/* A layered texture or a shader node stands for the first texture that feeds it. */
static const fbx_object *find_picture(const fbx_object *texture)
{
    for (int depth = 0; depth < DEEPEST_TEXTURE_GRAPH && !*own_file(texture); depth++) {
        const fbx_link *input = fbx_find_link(texture->sources, FBX_TEXTURE);
        if (!input)
            break;
        texture = input->object;
    }
    return texture;
}

const char *sinew_fbx_texture_file(const fbx_object *texture)
{
    texture = find_picture(texture);
    const fbx_link *video = fbx_find_link(texture->sources, FBX_VIDEO);
    return own_file(video && *own_file(video->object) ? video->object : texture);
}

/* Text has it in base64, and may break it into several strings. */
static bool join_content(const fbx_reader *r, sinew_arena *arena, const fbx_record *content,
                         sinew_bytes *file)
{
    sinew_buffer joined = {.arena = arena};
    for (size_t i = 0; i < content->value_count; i++) {
        const fbx_value *value = &content->values[i];
        if (value->kind != FBX_TEXT && value->kind != FBX_BYTES)
            return sinew_fail(r->context, "its content is not a file");
        *file = (sinew_bytes){value->bytes, value->size};
        if (r->document.is_text && !sinew_decode_base64(arena, value->text, value->size, file))
            return false;
        if (content->value_count == 1)
            return true;
        sinew_buffer_append(&joined, file->data, file->size);
    }
    *file = sinew_buffer_bytes(&joined);
    return !joined.failed;
}

static bool add_embedded_image(const fbx_reader *r, const fbx_object *video, uint32_t *index)
{
    sinew_arena arena = {.context = r->context};
    sinew_image image = sinew_image_defaults();
    image.name = sinew_path_stem(&arena, own_file(video));
    if (image.name && join_content(r, &arena, content_of(video), &image.file))
        *index = sinew_scene_add_image(r->scene, &image);
    sinew_arena_release(&arena);
    if (*index != SINEW_NONE || r->context->status != SINEW_ERROR_DATA)
        return *index != SINEW_NONE;
    sinew_warn(r->context, "an image is left out: video \"%s\": %s", video->name,
               r->context->error);
    return true;
}

static bool add_linked_image(const fbx_reader *r, const char *file, uint32_t *index)
{
    char *path = sinew_arena_string(r->scratch, file);
    for (char *c = path; c && *c; c++)
        if (*c == '\\')
            *c = '/';
    return path && sinew_source_add_linked_image(r->source, path, NULL, index);
}

static bool find_image(fbx_reader *r, const char *file, uint32_t *index)
{
    uint32_t count = (uint32_t)r->image_indices.count;
    uint32_t known = sinew_table_intern(r->scratch, &r->images, file, strlen(file), count);
    *index = known < count ? r->image_indices.items[known] : SINEW_NONE;
    if (known != count)
        return known != SINEW_NONE;

    uint32_t video = sinew_table_find(&r->videos, file, strlen(file));
    if (video == SINEW_NONE && !*file)
        r->tally.unused_textures++;
    else if (video == SINEW_NONE ? !add_linked_image(r, file, index)
                                 : !add_embedded_image(r, &r->document.objects.items[video], index))
        return false;
    return SINEW_PUSH(r->scratch, &r->image_indices, *index);
}

/* The same mapping, for a V that runs downward before it and after it. */
static void read_uv_transform(const fbx_object *object, sinew_texture *texture)
{
    sinew_vec3 offset = sinew_fbx_property_vec3(object, "Translation", 0);
    sinew_vec3 scale = sinew_fbx_property_vec3(object, "Scaling", 1);
    double angle = sinew_fbx_property_vec3(object, "Rotation", 0).z * SINEW_DEGREE, sine, cosine;
    sinew_sin_cos(angle, &sine, &cosine);
    texture->scale = (sinew_vec2){scale.x, scale.y};
    texture->rotation = (float)angle;
    texture->offset =
        (sinew_vec2){(float)(offset.x - sine * scale.y), (float)(1 - cosine * scale.y - offset.y)};
}

static sinew_wrap read_wrap(const fbx_object *object, const char *name)
{
    return sinew_fbx_property_integer(object, name, 0) ? SINEW_WRAP_CLAMP : SINEW_WRAP_REPEAT;
}

bool sinew_fbx_texture(fbx_reader *r, const fbx_mesh *mesh, const fbx_object *object,
                       sinew_texture *texture)
{
    object = find_picture(object);
    if (!find_image(r, sinew_fbx_texture_file(object), &texture->image))
        return sinew_blame(r->context, "texture \"%s\"", object->name);
    if (texture->image == SINEW_NONE)
        return true;
    read_uv_transform(object, texture);
    texture->wrap_u = read_wrap(object, "WrapModeU");
    texture->wrap_v = read_wrap(object, "WrapModeV");
    fbx_record uv_name = sinew_fbx_property(object, "UVSet");
    for (uint32_t set = SINEW_MAX_UV_SETS; set-- > 0;)
        if (mesh->uv_names[set] && strcmp(mesh->uv_names[set], sinew_fbx_text(&uv_name, 0)) == 0)
            texture->uv_set = set;
    return true;
}
