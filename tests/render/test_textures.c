/* What the CPU prepares for the shaders: mipmaps, the filtered environment and the albedo table. */
#include "khronos.h"
#include "support/bed.h"

#include "render/shaders.h"

static float from_half(uint16_t half)
{
    int exponent = half >> 10, fraction = half & 1023;
    return exponent ? ldexpf((float)(1024 + fraction), exponent - 25)
                    : ldexpf((float)fraction, -24);
}

static sinew_vec3 texel_at(const texture *t, uint32_t layer, size_t x, size_t y)
{
    const uint16_t *halves =
        (const uint16_t *)texture_slice(t, layer).texels + 4 * (y * t->width + x);
    return (sinew_vec3){from_half(halves[0]), from_half(halves[1]), from_half(halves[2])};
}

TEST(mipmaps_average_light_and_leave_no_texel_out)
{
    /* Five by one: each half covers two and a half texels, and has two or one lit. */
    uint8_t row[5][4] = {{255, 0, 0, 255}, {255, 0, 0, 255}, {0}, {0}, {255, 0, 0, 255}};
    for (int srgb = 0; srgb < 2; srgb++) {
        texture t;
        assert_true(texture_of_image(&(sinew_pixels){5, 1, row[0]}, srgb, &t));
        assert_int_equal(t.slice_count, 3);
        slice second = texture_slice(&t, 1), last = texture_slice(&t, 2);
        const uint8_t *texels = second.texels;
        assert_true(second.width == 2 && last.width == 1 && last.height == 1 && last.level == 2);
        assert_int_equal(texels[0], srgb ? 231 : 204);
        assert_int_equal(texels[3], 204);
        assert_int_equal(texels[4], srgb ? 170 : 102);
        assert_near(*(const uint8_t *)last.texels, srgb ? 203.4 : 153, 0.6);
        texture_close(&t);
    }
}

TEST(a_plain_colour_is_the_same_in_every_mipmap)
{
    uint8_t texels[2 * 2 * 4];
    for (int i = 0; i < 2 * 256; i++) {
        texture t;
        memset(texels, i / 2, sizeof texels);
        assert_true(texture_of_image(&(sinew_pixels){2, 2, texels}, i % 2, &t));
        assert_memory_equal(texture_slice(&t, 1).texels, texels, 4);
        texture_close(&t);
    }
}

static sinew_vec3 even(sinew_vec3 direction)
{
    (void)direction;
    return (sinew_vec3){1, 1, 1};
}

static sinew_vec3 sloping(sinew_vec3 direction)
{
    return vec3_add(direction, even(direction));
}

/* A lobe leaves a slope its direction, and the share of its steepness that is the lobe's mean
 * cosine: 2/3 for irradiance. */
static double mean_cosine(double roughness)
{
    enum { STEPS = 100000 };
    double a2 = pow(roughness, 4), weights = 0, cosines = 0;
    for (int i = 0; i < STEPS; i++) {
        double cosine = (i + 0.5) / STEPS,
               weight = cosine / pow((1 + cosine) / 2 * (a2 - 1) + 1, 2);
        weights += weight;
        cosines += weight * cosine;
    }
    return roughness > 0 ? cosines / weights : 1;
}

TEST(each_layer_flattens_a_slope_by_its_lobe)
{
    texture t;
    assert_true(filter_environment(sloping, &t));
    assert_near(mean_cosine(1), 2.0 / 3, 1e-6);
    for (uint32_t layer = 0; layer < REFLECTION_LAYERS; layer++) {
        double kept = mean_cosine((double)layer / (REFLECTION_LAYERS - 1));
        for (size_t y = 0; y < t.height; y++)
            for (size_t x = 0; x < t.width; x++) {
                double down = M_PI * (double)y / (t.height - 1);
                double round = 2 * M_PI * (double)x / (t.width - 1);
                assert_vec3_near(texel_at(&t, layer, x, y), 1 - kept * sin(down) * sin(round),
                                 1 + kept * cos(down), 1 - kept * sin(down) * cos(round), 0.015);
            }
    }
    texture_close(&t);
}

TEST(the_albedo_table_holds_the_integrals)
{
    texture t;
    assert_true(tabulate_albedos(&t));
    size_t last = t.width - 1;
    /* The roughest white metal, head-on, has a closed form. A mirror has Schlick's term. */
    sinew_vec3 corner = texel_at(&t, 0, last, last);
    assert_near(corner.x + corner.y, 1 - log(2), 0.005);
    for (size_t x = 6; x <= last; x += 5) {
        double n_v = pow((double)x / (double)last, 2), grazing = pow(1 - n_v, 5);
        assert_near(texel_at(&t, 0, x, 0).x, 1 - grazing, 0.002);
        assert_near(texel_at(&t, 0, x, 0).y, grazing, 0.002);

        directions d = {{0, 1, 0}, .view = {(float)sqrt(1 - n_v * n_v), (float)n_v, 0}};
        for (size_t y = 13; y <= last; y += 9) {
            sinew_material metal = sinew_material_defaults();
            metal.base_color.y = 0;
            metal.roughness = (float)y / (float)last;
            sinew_vec3 got = texel_at(&t, 0, x, y), want = khronos_gathered(&metal, d, even);
            assert_near(got.x + got.y, want.x, 0.01);
            assert_near(got.y, want.y, 0.01);
            assert_near(got.z, fmin(khronos_sheen_albedo(metal.roughness, n_v), 1), 0.01);
        }
    }
    texture_close(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(mipmaps_average_light_and_leave_no_texel_out),
        BED_TEST(a_plain_colour_is_the_same_in_every_mipmap),
        BED_TEST(each_layer_flattens_a_slope_by_its_lobe),
        BED_TEST(the_albedo_table_holds_the_integrals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
