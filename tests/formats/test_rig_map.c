#include "support/bed.h"

static sinew_rig_map *read_text(test_bed *bed, const char *text)
{
    return sinew_rig_map_read(bed->context, (sinew_bytes){(const uint8_t *)text, strlen(text)});
}

TEST(a_map_may_state_its_version_and_a_later_one_is_refused)
{
    sinew_rig_map *map = read_text(bed, "{\"version\": 1, \"joints\": {\"a\": \"b\"}}");
    assert_ok(bed, map);
    assert_string_equal(map->joints.items[0].to, "b");
    sinew_rig_map_destroy(map);

    assert_null(read_text(bed, "{\"tails\": {}, \"version\": 2}"));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_UNSUPPORTED);
    assert_error(bed, "it is of version 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_map_may_state_its_version_and_a_later_one_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
