/* Offsets and format numbers are those of the KTX 2.0 and Vulkan specifications. */
#include "io/bytes.h"
#include "io/texels.h"
#include "support/bed.h"

enum { WIDTH = 3, HEIGHT = 2, MAX_BYTES = WIDTH * HEIGHT * 16 };

static sinew_bytes write_ramp(test_bed *bed, texel_image *image, sinew_texel texel)
{
    *image = (texel_image){WIDTH, HEIGHT, texel, SINEW_NEW(bed->arena, uint8_t, MAX_BYTES)};
    for (int i = 0; i < MAX_BYTES; i++)
        image->texels[i] = (uint8_t)(i + 1);
    assert_ok(bed, sinew_ktx2_write(bed->context, image, bed_path(bed, "a.ktx2")));
    return bed_read(bed, bed_path(bed, "a.ktx2"));
}

TEST(each_texel_has_its_vulkan_format_and_comes_back)
{
    static const struct {
        sinew_texel texel;
        uint32_t format, component_bytes;
    } kinds[] = {{SINEW_TEXEL_UNORM8, 37, 1},
                 {SINEW_TEXEL_UNORM16, 91, 2},
                 {SINEW_TEXEL_HALF, 97, 2},
                 {SINEW_TEXEL_FLOAT, 109, 4}};
    for (size_t i = 0; i < SINEW_COUNT(kinds); i++) {
        texel_image image;
        const sinew_bytes file = write_ramp(bed, &image, kinds[i].texel);
        const size_t size = (size_t)WIDTH * HEIGHT * 4 * kinds[i].component_bytes;
        assert_memory_equal(file.data, "\xABKTX 20\xBB\r\n\x1A\n", 12);
        assert_int_equal(load_u32(file.data + 12), kinds[i].format);
        assert_int_equal(load_u32(file.data + 16), kinds[i].component_bytes);
        assert_int_equal(load_u32(file.data + 20), WIDTH);
        assert_int_equal(load_u32(file.data + 24), HEIGHT);
        assert_int_equal(load_u64(file.data + 88), size);
        assert_memory_equal(file.data + load_u64(file.data + 80), image.texels, size);

        uint8_t back[MAX_BYTES];
        assert_ok(bed, sinew_ktx2_decode(bed->context, file,
                                         &(texel_image){WIDTH, HEIGHT, image.texel, back}));
        assert_memory_equal(back, image.texels, size);
    }
}

TEST(another_shape_and_a_short_file_are_errors)
{
    texel_image image;
    const sinew_bytes file = write_ramp(bed, &image, SINEW_TEXEL_HALF);
    assert_false(sinew_ktx2_decode(bed->context, (sinew_bytes){file.data, file.size - 1}, &image));
    assert_error(bed, "cut short");
    image.texel = SINEW_TEXEL_UNORM16;
    assert_false(sinew_ktx2_decode(bed->context, file, &image));
    assert_error(bed, "the stated size and texel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {BED_TEST(each_texel_has_its_vulkan_format_and_comes_back),
                                       BED_TEST(another_shape_and_a_short_file_are_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
