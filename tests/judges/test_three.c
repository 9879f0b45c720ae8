/* The three.js target, in headless Chromium. */
#include "creature.h"

static const char node_path[] = "NODE_PATH=" SINEW_ROOT "/build/node/node_modules";
static const char script[] = SINEW_ROOT "/tests/judges/in_chromium.js";

TEST(three_plays_every_kind_of_bake_as_sinew_poses_the_source)
{
    bake_list *bakes = bake_every_way(bed, "three");
    if (bed_run_words(bed, (const char *[]){"env", node_path, "node", script, NULL}) != 0)
        fail_msg("Chromium failed:\n%s%s", bed->out, bed->err);

    for (const baked *b = bakes->items; b < bakes->items + bakes->count; b++) {
        const sinew_bytes got = bed_read(bed, bed_path(bed, in_bake(bed, b, "got.bin")));
        assert_int_equal(got.size, sizeof(posed_vertex) * ROLES * b->vertex_count);
        for (uint32_t i = 0; i < ROLES; i++)
            assert_plays(bed, b, i, (const posed_vertex *)got.data + (size_t)i * b->vertex_count);
        assert_answers(bed, b);
    }
    assert_draws_as_still_life(bed, &bakes->items[0]);
    assert_draws_as_still_life(bed, &bakes->items[1]);

    /* The page draws more than its sky and ground, and shows names as they are. */
    assert_true(count_vivid(read_png(bed, "page.png")) > 200);
    assert_string_equal(bed_read(bed, bed_path(bed, "options.txt")).data,
                        "Mixed|sway|" HOSTILE "|walk");
    destroy_bakes(bakes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(three_plays_every_kind_of_bake_as_sinew_poses_the_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
