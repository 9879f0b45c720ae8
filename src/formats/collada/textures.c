/* Textures: from an effect's sampler to an image file. */
#include "formats/collada/mesh.h"
#include "formats/words.h"

static int hex_digit(char c)
{
    const char *digits = "0123456789abcdef",
               *found = strchr(digits, c >= 'A' && c <= 'F' ? c - 'A' + 'a' : c);
    return found ? (int)(found - digits) : -1;
}

static bool add_embedded_image(dae_reader *r, const xml_element *hex, const char *name,
                               uint32_t *index)
{
    uint8_t *bytes = SINEW_NEW(r->scratch, uint8_t, hex->text_length / 2 + 1);
    size_t digits = 0;
    if (!bytes)
        return false;
    for (const char *c = hex->text; *c; c++) {
        if (is_blank(*c))
            continue;
        if (hex_digit(*c) < 0)
            return dae_fail(r, hex, "digit %zu is not hexadecimal", digits);
        bytes[digits / 2] = (uint8_t)(bytes[digits / 2] << 4 | hex_digit(*c));
        digits++;
    }
    sinew_image image = sinew_image_defaults();
    image.name = name;
    image.file = (sinew_bytes){bytes, digits / 2};
    *index = sinew_scene_add_image(r->scene, &image);
    return *index != SINEW_NONE || dae_blame(r, hex);
}

static bool read_image(dae_reader *r, const xml_element *image, uint32_t *index)
{
    const xml_element *from = xml_child(image, "init_from");
    const xml_element *hex = from ? xml_child(from, "hex") : xml_child(image, "data");
    const char *uri = xml_text(xml_child(from, "ref") ? xml_child(from, "ref") : from);
    *index = SINEW_NONE;
    if (hex && *hex->text)
        return add_embedded_image(r, hex, sinew_dae_name(image), index);
    if (!*uri) {
        sinew_dae_note(r, NOTE_LOST_TEXTURE, image);
        return true;
    }
    if (strncmp(uri, "file:", 5) == 0)
        uri += strncmp(uri, "file://", 7) == 0 ? 7 : 5;
    const char *path = sinew_decode_percents(r->scratch, uri);
    return path && sinew_source_add_linked_image(r->source, path, NULL, index);
}

static const xml_element *find_parameter(const xml_element *effect, const char *sid,
                                         const char *kind)
{
    const xml_element *profile = xml_child(effect, "profile_COMMON");
    const xml_element *const scopes[] = {xml_child(profile, "technique"), profile, effect};
    const xml_element *found = NULL;
    for (size_t i = 0; !found && i < SINEW_COUNT(scopes); i++)
        found = xml_child(sinew_xml_child_with(scopes[i], "newparam", "sid", sid), kind);
    return found;
}

static sinew_wrap read_wrap(const xml_element *sampler, const char *name)
{
    const char *mode = xml_text(xml_child(sampler, name));
    if (sinew_equal_ignoring_case(mode, "MIRROR"))
        return SINEW_WRAP_MIRROR;
    return !*mode || sinew_equal_ignoring_case(mode, "WRAP") ? SINEW_WRAP_REPEAT : SINEW_WRAP_CLAMP;
}

/* Maya's, which Max and the FBX tools write too; v is turned over as the coordinates were. */
static bool read_placement(const dae_reader *r, const xml_element *element, sinew_texture *texture)
{
    static const char *const names[] = {"repeatU", "repeatV", "offsetU", "offsetV"};
    float values[] = {1, 1, 0, 0};
    for (size_t i = 0; i < SINEW_COUNT(names); i++) {
        const xml_element *number = sinew_xml_descendant(element, names[i]);
        if (number && !sinew_dae_floats(r, number, &values[i], 0, 1))
            return false;
    }
    texture->scale = (sinew_vec2){values[0], values[1]};
    texture->offset = (sinew_vec2){values[2], 1 - values[1] - values[3]};
    return true;
}

/* 1.5 samples an image, 1.4 a surface made from one, and some exporters name the image itself. */
bool sinew_dae_texture(dae_reader *r, const xml_element *effect, const xml_element *element,
                       sinew_texture *texture)
{
    const xml_element *sampler =
        find_parameter(effect, sinew_xml_attribute(element, "texture"), "sampler2D");
    const xml_element *surface =
        find_parameter(effect, xml_text(xml_child(sampler, "source")), "surface");
    xml_element *image = sinew_dae_follow(r, xml_child(sampler, "instance_image"), "url", "image");
    if (!image)
        image = sinew_dae_find(r, xml_text(xml_child(surface, "init_from")), "image");
    if (!image)
        image = sinew_dae_follow(r, element, "texture", "image");
    if (!image) {
        sinew_dae_note(r, NOTE_LOST_TEXTURE, element);
        return true;
    }
    if (!image->made) {
        image->made = SINEW_NEW(r->scratch, uint32_t, 1);
        if (!image->made || !read_image(r, image, image->made))
            return false;
    }
    texture->image = *(const uint32_t *)image->made;
    texture->wrap_u = read_wrap(sampler, "wrap_s");
    texture->wrap_v = read_wrap(sampler, "wrap_t");
    if (sinew_equal_ignoring_case(xml_text(xml_child(sampler, "magfilter")), "NEAREST"))
        texture->magnify = SINEW_FILTER_NEAREST;
    return read_placement(r, element, texture);
}
