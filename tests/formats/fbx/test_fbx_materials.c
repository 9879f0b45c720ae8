#include "fixture.h"

#include <sys/stat.h>

/* clang-format off */
#define PAINTED(material) MODEL(1, "a", "") TRIANGLE(2, "") OBJECT("Material", 3, "m", "", material)
#define PAINTED_LINKS LINK(2, 1) LINK(3, 1)

static const char phong[] = PAINTED("ShadingModel: 'phong'\n" PROPERTIES(
    P("DiffuseColor", "1,0.5,0") P("DiffuseFactor", "0.5") P("ShininessExponent", "30")
    P("EmissiveColor", "1,0.5,0") P("EmissiveFactor", "4")
    P("TransparentColor", "1,1,1") P("TransparencyFactor", "0.25")));

static const char standard_surface[] = PAINTED(PROPERTIES(
    P("DiffuseColor", "1,1,1") P("Maya|base", "0.5") P("Maya|baseColor", "0,1,0")
    P("Maya|metalness", "0.75") P("Maya|specularRoughness", "0.25") P("Maya|coat", "0.5")));

/* Video 7 names the file that video 6 holds, in two pieces. */
static const char textured[] = PAINTED(PROPERTIES(P("DiffuseColor", "0,0,0")))
    OBJECT("Texture", 4, "", "", PROPERTIES(P("Scaling", "2,3,1") P("Translation", "0.25,0.5,0")
                                            P("WrapModeV", "1")))
    OBJECT("Texture", 5, "", "", "RelativeFilename: 'maps\\bumps.tga'\n")
    OBJECT("Video", 6, "", "Clip", "RelativeFilename: 'skin.bmp'\nContent: , 'YWJj', 'ZA=='\n")
    OBJECT("Video", 7, "", "Clip", "RelativeFilename: 'skin.bmp'\n")
    OBJECT("Texture", 8, "", "", "FileName: 'C:\\lost.png'\n");
static const char textured_links[] = PAINTED_LINKS LINK(7, 4) LINK_TO(4, 3, "DiffuseColor")
    LINK_TO(4, 3, "TransparentColor") LINK_TO(5, 3, "NormalMap") LINK_TO(8, 3, "EmissiveColor")
    LINK_TO(8, 3, "ReflectionColor");
/* clang-format on */

TEST(maps_phong)
{
    loaded file = fbx_load(bed, phong, PAINTED_LINKS);
    const sinew_material *material = sinew_scene_material(file.scene, 0);
    assert_near(material->base_color.y, 0.25, 1e-6);
    assert_near(material->base_color.w, 0.75, 1e-6);
    assert_int_equal(material->alpha, SINEW_ALPHA_BLEND);
    assert_near(material->metallic, 0, 0);
    assert_near(material->roughness, 0.5, 1e-6);
    assert_vec3_near(vec3_scale(material->emissive, material->emissive_strength), 4, 2, 0, 1e-6);
    fbx_unload(file);
}

TEST(prefers_a_shaders_own_properties)
{
    loaded file = fbx_load(bed, standard_surface, PAINTED_LINKS);
    const sinew_material *material = sinew_scene_material(file.scene, 0);
    assert_near(material->base_color.x, 0, 0);
    assert_near(material->base_color.y, 0.5, 0);
    assert_near(material->metallic, 0.75, 0);
    assert_near(material->roughness, 0.25, 0);
    assert_near(material->clearcoat, 0.5, 0);
    assert_int_equal(material->alpha, SINEW_ALPHA_OPAQUE);
    fbx_unload(file);
}

static void check_image(loaded file, const sinew_texture *texture, const char *contents)
{
    const sinew_image *image = sinew_scene_image(file.scene, texture->image);
    assert_non_null(image);
    assert_int_equal(image->file.size, strlen(contents));
    assert_memory_equal(image->file.data, contents, strlen(contents));
}

TEST(finds_embedded_and_linked_images)
{
    assert_int_equal(mkdir(bed_path(bed, "maps"), 0700), 0);
    bed_write_text(bed, "maps/bumps.tga", "any bytes");
    loaded file = fbx_load(bed, textured, textured_links);
    const sinew_material *material = sinew_scene_material(file.scene, 0);
    const sinew_texture *color = &material->maps[SINEW_MAP_BASE_COLOR];
    check_image(file, color, "abcd");
    check_image(file, &material->maps[SINEW_MAP_NORMAL], "any bytes");
    assert_near(material->base_color.x, 1, 0);
    assert_int_equal(material->alpha, SINEW_ALPHA_BLEND);
    /* The top edge, 1 to FBX, goes to 3.5, which is -2.5 from the top. */
    assert_near(color->offset.x, 0.25, 1e-6);
    assert_near(color->offset.y, -2.5, 1e-6);
    assert_int_equal(color->wrap_v, SINEW_WRAP_CLAMP);
    assert_warned(bed, "lost.png");
    assert_warned(bed, "1 texture with no place");
    fbx_unload(file);
    bed_damage(bed, text_bytes(fbx_text(bed, "", textured, textured_links)), "a.fbx");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(maps_phong),
        BED_TEST(prefers_a_shaders_own_properties),
        BED_TEST(finds_embedded_and_linked_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
