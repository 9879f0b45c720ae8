#include "base/table.h"
#include "support/bed.h"

TEST(errors_gain_their_places_and_stay_one_clean_line)
{
    assert_false(sinew_fail(bed->context, "joint \"%s\" is bad", "a\nb\033[2J\xC2\x9B"));
    assert_false(sinew_blame(bed->context, "skin %d", 3));
    assert_string_equal(sinew_context_error(bed->context), "skin 3: joint \"a?b?[2J??\" is bad");
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_DATA);

    assert_false(sinew_fail(bed->context, "%5000s", "long"));
    const char *error = sinew_context_error(bed->context);
    assert_string_equal(error + strlen(error) - 3, "...");
}

TEST(a_size_of_zero_stands_for_the_first_version)
{
    sinew_context *context = sinew_context_create(&(sinew_context_options){.max_vertices = 7});
    assert_int_equal(context->options.max_vertices, 7);
    assert_int_equal(context->options.max_joints, 0);
    sinew_context_destroy(context);

    const sinew_difference own = {sizeof own, .largest = 2, .joint = 5};
    sinew_difference zeroed = {0}, older = {offsetof(sinew_difference, joint)};
    sinew_hand_back(&zeroed, &own);
    sinew_hand_back(&older, &own);
    assert_true(zeroed.largest == 2 && zeroed.joint == 5);
    assert_true(older.largest == 2 && older.joint == 0);
}

TEST(options_from_an_older_or_newer_program_keep_the_defaults)
{
    sinew_context_options older = sinew_context_defaults();
    older.size = offsetof(sinew_context_options, max_joints);
    older.max_vertices = 7;
    older.max_joints = 9; /* past its size, so not its own */
    struct {
        sinew_context_options known;
        uint64_t unknown;
    } newer = {older, 1};
    newer.known.size = sizeof newer;

    sinew_context *first = sinew_context_create(&older),
                  *second = sinew_context_create(&newer.known);
    assert_int_equal(first->options.max_vertices, 7);
    assert_int_equal(first->options.max_joints, sinew_context_defaults().max_joints);
    assert_int_equal(second->options.max_joints, 9);
    sinew_context_destroy(first);
    sinew_context_destroy(second);
}

TEST(absurd_sizes_are_refused_without_asking_the_allocator)
{
    sinew_arena arena = {.context = bed->context};
    long before = bed->allocations;
    assert_null(sinew_arena_new(&arena, SIZE_MAX / 2, 4));
    assert_null(sinew_allocate(bed->context, SIZE_MAX, SIZE_MAX));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_LIMIT);
    assert_int_equal(bed->allocations, before);
}

TEST(lists_and_tables_keep_their_contents_as_they_grow)
{
    enum { COUNT = 30000 };
    sinew_arena arena = {.context = bed->context};
    SINEW_LIST(uint32_t) list = {0};
    sinew_table table = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_ok(bed, SINEW_PUSH(&arena, &list, i * 7));
        assert_int_equal(sinew_table_intern(&arena, &table, &list.items[i], sizeof i, i), i);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(list.items[i], i * 7);
        assert_int_equal(sinew_table_intern(&arena, &table, &list.items[i], sizeof i, 0), i);
        assert_int_equal(sinew_table_find(&table, &(uint32_t){i * 7 + 1}, sizeof i), SINEW_NONE);
    }
    assert_int_equal((uintptr_t)sinew_arena_new(&arena, 3, 32) % 64, 0);
    sinew_arena_release(&arena);
}

static void count_visit(void *visits, uint32_t index, uint32_t worker)
{
    ((int *)visits)[index] += worker < 3 ? 1 : 100;
}

TEST(a_pool_runs_each_job_once)
{
    sinew_pool *pool = sinew_pool_create(bed->context, 3);
    sinew_workers workers = sinew_pool_workers(pool);
    int visits[500] = {0};
    assert_int_equal(workers.worker_count, 3);
    for (uint32_t round = 0; round < 50; round++)
        workers.run(workers.user, count_visit, visits, 10 * round);
    for (uint32_t i = 0; i < SINEW_COUNT(visits); i++)
        assert_int_equal(visits[i], 49 - i / 10);
    sinew_pool_destroy(pool);
}

TEST(the_version_number_is_the_version)
{
    const unsigned number = sinew_version_number();
    assert_string_equal(sinew_arena_format(bed->arena, "%u.%u.%u", number / 10000,
                                           number / 100 % 100, number % 100),
                        SINEW_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(errors_gain_their_places_and_stay_one_clean_line),
        BED_TEST(a_size_of_zero_stands_for_the_first_version),
        BED_TEST(options_from_an_older_or_newer_program_keep_the_defaults),
        BED_TEST(absurd_sizes_are_refused_without_asking_the_allocator),
        BED_TEST(lists_and_tables_keep_their_contents_as_they_grow),
        BED_TEST(a_pool_runs_each_job_once),
        BED_TEST(the_version_number_is_the_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
