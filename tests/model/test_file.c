/* Offsets and sizes are those of docs/sinew-format.md. */
#include "compile/figure.h"
#include "model/archive.h"
#include "support/chain.h"
#include "support/oddities.h"

#include <sinew/crowd.h>
#include <stdlib.h>
#include <zlib.h>

enum { VERSION_AT = 8, CHECKSUM_AT = 12, SIZE_AT = 16, COUNT_AT = 24, TABLE_AT = 32 };
enum { ENTRY_BYTES = 24, FLAGS_IN_ENTRY = 4, OFFSET_IN_ENTRY = 8, SIZE_IN_ENTRY = 16 };

typedef struct file_copy {
    uint8_t *data;
    size_t size;
} file_copy;

static uint32_t word_at(file_copy file, size_t at)
{
    uint32_t word;
    memcpy(&word, file.data + at, sizeof word);
    return word;
}

static void set_word(file_copy file, size_t at, uint32_t word)
{
    memcpy(file.data + at, &word, sizeof word);
}

static uint32_t checksum_of(file_copy file)
{
    return (uint32_t)crc32(0, file.data + SIZE_AT, (uInt)(file.size - SIZE_AT));
}

/* In a block of its own, which is aligned and whose end a sanitizer watches. */
static file_copy copy_of(test_bed *bed, const uint8_t *data, size_t size)
{
    uint8_t *block = sinew_arena_take(bed->arena, SINEW_MAX(size, 1 << 13), 1);
    assert_int_equal((uintptr_t)block % 64, 0);
    return (file_copy){memcpy(block, data, size), size};
}

static file_copy save(test_bed *bed, const sinew_model *model)
{
    const char *path = bed_path(bed, "model.sinew");
    assert_ok(bed, sinew_model_save(bed->context, model, path, NULL));
    sinew_bytes bytes = bed_read(bed, path);
    return copy_of(bed, bytes.data, bytes.size);
}

static sinew_model *open_sealed(sinew_context *context, file_copy file)
{
    set_word(file, CHECKSUM_AT, checksum_of(file));
    return sinew_model_open(context, (sinew_bytes){file.data, file.size});
}

/* Destroys the scene. */
static const sinew_model *in_every_form(test_bed *bed, sinew_scene *scene)
{
    const sinew_model *model = pack_every_way(bed, scene, SINEW_SIMD_BEST);
    sinew_scene_destroy(scene);
    return model;
}

/* A small clip is made only where it saves bytes, which takes some keys. */
static const sinew_model *odd_model(test_bed *bed)
{
    uint64_t seed = 3;
    const float *times = even_times(bed, 40, 1), jump_times[] = {0, 0.377f}, jump[] = {0, 1};
    sinew_scene *scene = odd_scene(bed);
    sinew_track tracks[] = {wandering_rotation(bed, &seed, 0, 40, times, 0.05f),
                            wandering_rotation(bed, &seed, 1, 40, times, 0.05f),
                            keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 40, times, times),
                            keyed_track(SINEW_CHANNEL, 1, SINEW_STEP, 2, jump_times, jump)};
    add_named_clip(bed, scene, "busy", tracks, SINEW_COUNT(tracks));
    const sinew_model *model = in_every_form(bed, scene);
    for (sinew_packing packing = SINEW_PACK_NONE; packing <= SINEW_PACK_FAST; packing++)
        assert_int_equal(model->clips[5 * packing + 4]->storage.packing, packing);
    return model;
}

/* It has levels of detail, and more than one row of everything. */
static const sinew_model *chain_model(test_bed *bed)
{
    sinew_scene *scene = chain_scene(bed, true);
    add_sway(bed, scene, 1);
    return in_every_form(bed, scene);
}

static void assert_same_bits(test_bed *bed, const sinew_model *got, const sinew_model *want)
{
    assert_memory_equal(&got->info.counts, &want->info.counts, sizeof(sinew_counts));
    for (uint32_t clip = 0; clip < want->info.counts.clips; clip++) {
        for (int step = -1; step < 9; step++) {
            float time = 0.21f * (float)step;
            assert_memory_equal(bed_deform(bed, got, clip, time), bed_deform(bed, want, clip, time),
                                want->info.padded_vertex_count * sizeof(posed_vertex));
        }
    }
}

TEST(a_saved_model_opens_in_place_and_plays_the_same_bits)
{
    const sinew_model *models[] = {odd_model(bed), chain_model(bed)};
    for (size_t i = 0; i < SINEW_COUNT(models); i++) {
        file_copy file = save(bed, models[i]);
        assert_memory_equal(file.data, "\x89SINEW\r\n", 8);
        assert_int_equal(word_at(file, CHECKSUM_AT), checksum_of(file));
        sinew_model *opened = open_sealed(bed->context, file);
        assert_ok(bed, opened);
        assert_same_bits(bed, opened, models[i]);
        const uint8_t *indices = (const uint8_t *)opened->meshes[0].info.indices;
        assert_true(indices > file.data && indices < file.data + file.size);

        file_copy again = save(bed, opened);
        assert_int_equal(again.size, file.size);
        assert_memory_equal(again.data, file.data, file.size);
        sinew_model_destroy(opened);
    }
    assert_no_warning(bed);
}

TEST(names_looks_and_events_survive)
{
    const sinew_model *source = odd_model(bed);
    save(bed, source);
    sinew_model *model = bed_load(bed, bed_path(bed, "model.sinew"));
    const sinew_clip_info *odd = sinew_clip_describe(sinew_model_clip(model, 12));
    assert_string_equal(odd->name, "odd");
    assert_true(odd->loops && odd->end == 1 && odd->period == 1.5f && odd->event_count == 1);
    assert_string_equal(odd->events[0].name, "step");
    assert_near(odd->events[0].time, 0.25, 0);
    assert_near(bed_channel(bed, model, SINEW_NONE, 0, "heat"), 3, 0);
    assert_string_equal(model->info.copyright, "nobody");
    assert_string_equal(model->meshes[2].info.morph_names[1], "b");

    const sinew_material *paint = sinew_model_material(model, 0);
    assert_string_equal(paint->name, "odd \"paint\"");
    assert_memory_equal(paint->maps, source->materials[0].maps, sizeof paint->maps);
    assert_true(paint->alpha == SINEW_ALPHA_MASK && paint->ior == 2 && paint->specular == 0.25f);
    assert_int_equal(model->images[0].file.size, 134);
    assert_memory_equal(model->images[0].file.data, source->images[0].file.data, 134);
    sinew_model_destroy(model);
}

/* Destroys `got`. Packed frames become keys, which slerp, and so may differ by the bound. */
static void assert_same_shapes(test_bed *bed, sinew_model *got, const sinew_model *want,
                               double tolerance)
{
    assert_int_equal(got->info.counts.clips, want->info.counts.clips);
    for (uint32_t clip = 0; clip < want->info.counts.clips; clip++) {
        bool keyed = want->clips[clip]->storage.packing == SINEW_PACK_NONE;
        for (uint32_t part = 0; part < 2; part++)
            for (uint32_t vertex = 0; vertex < (part == 0 ? 6U : 3U); vertex++) {
                float time = 0.03f + 0.17f * (float)vertex;
                assert_vec3_same(bed_vertex(bed, got, clip, time, part, vertex).position,
                                 bed_vertex(bed, want, clip, time, part, vertex).position,
                                 tolerance + (keyed ? 0 : 1e-4 * want->info.size));
            }
    }
    sinew_model_destroy(got);
}

TEST(it_converts_back_to_a_scene_and_to_gltf)
{
    const sinew_model *model = odd_model(bed);
    save(bed, model);
    sinew_scene *scene = sinew_scene_load(bed->context, bed_path(bed, "model.sinew"), NULL);
    assert_ok(bed, scene);
    assert_no_warning(bed);
    assert_string_equal(sinew_scene_joint(scene, 2)->name, "hand");
    const sinew_geometry *mixed = sinew_scene_mesh(scene, 2);
    assert_int_equal(mixed->vertex_count, 3);
    assert_memory_equal(mixed->dual_quaternion_shares, ((float[]){1, 0, 0.5f}), 3 * sizeof(float));
    assert_true(mixed->morphs_are_frames && mixed->morphs[1].count == 1);

    sinew_model *again = bed_compile(bed, scene);
    for (uint32_t vertex = 0; vertex < 3; vertex++)
        assert_vec3_same(bed_vertex(bed, again, 2, 0.8f, 2, vertex).position,
                         bed_vertex(bed, model, 2, 0.8f, 2, vertex).position, 1e-6);
    assert_same_shapes(bed, again, model, 1e-6);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "back.glb"), NULL));
    assert_same_shapes(bed, bed_load(bed, bed_path(bed, "back.glb")), model,
                       1.2e-4 * model->info.size);
    sinew_scene_destroy(scene);
}

static void assert_refused(test_bed *bed, const uint8_t *data, size_t size, const char *reason)
{
    assert_null(sinew_model_open(bed->context, (sinew_bytes){data, size}));
    assert_error(bed, reason);
}

TEST(a_cut_altered_newer_or_misaligned_file_is_refused)
{
    file_copy file = save(bed, chain_model(bed));
    for (size_t size = 0; size < file.size; size += size < 200 ? 1 : 97)
        assert_refused(bed, file.data, size, "cut short");
    for (size_t at = CHECKSUM_AT; at < file.size; at += at < 200 ? 1 : 97) {
        file.data[at] ^= 0x10;
        assert_refused(bed, file.data, file.size,
                       at >= SIZE_AT && at < COUNT_AT ? "its header says" : "checksum is wrong");
        file.data[at] ^= 0x10;
    }
    uint8_t *roomy = sinew_arena_new(bed->arena, file.size, 64);
    assert_refused(bed, memcpy(roomy, file.data, file.size), file.size + 1, "too long");
    assert_refused(bed, memcpy(roomy + 32, file.data, file.size), file.size, "aligned to 64");
    sinew_scene *scene =
        sinew_scene_read(bed->context, (sinew_bytes){roomy + 32, file.size}, "a.sinew", NULL);
    assert_ok(bed, scene);
    sinew_scene_destroy(scene);

    set_word(file, VERSION_AT, 2);
    assert_refused(bed, file.data, file.size, "version 2, newer");
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_UNSUPPORTED);
    file.data[6] = '\n';
    assert_refused(bed, file.data, file.size, "its line endings have been changed");
    file.data[1] = 's';
    assert_refused(bed, file.data, file.size, "not a .sinew file");
}

TEST(a_name_that_is_not_utf8_is_refused)
{
    sinew_model model = *chain_model(bed);
    model.info.copyright = "\xC2\xA9";
    file_copy file = save(bed, &model);
    sinew_model *opened = open_sealed(bed->context, file);
    assert_ok(bed, opened);
    file.data[(const uint8_t *)opened->info.copyright - file.data] = 'c';
    sinew_model_destroy(opened);
    assert_null(open_sealed(bed->context, file));
    assert_error(bed, "section INFO: a name is not UTF-8");
}

/* Adds an entry for the file's last four bytes. Sections move by 64, and so stay aligned. */
static file_copy with_section(test_bed *bed, file_copy file, const char *tag, uint32_t flags)
{
    uint32_t count = word_at(file, COUNT_AT);
    size_t entry = TABLE_AT + ENTRY_BYTES * (size_t)count;
    file_copy grown = {sinew_arena_new(bed->arena, file.size / 64 + 2, 64), file.size + 64};
    memcpy(grown.data, file.data, entry);
    memcpy(grown.data + entry + 64, file.data + entry, file.size - entry);
    for (size_t at = TABLE_AT + OFFSET_IN_ENTRY; at < entry; at += ENTRY_BYTES)
        set_word(grown, at, word_at(file, at) + 64);
    memcpy(grown.data + entry, tag, 4);
    set_word(grown, entry + FLAGS_IN_ENTRY, flags);
    set_word(grown, entry + OFFSET_IN_ENTRY, (uint32_t)grown.size - 4);
    set_word(grown, entry + SIZE_IN_ENTRY, 4);
    set_word(grown, COUNT_AT, count + 1);
    set_word(grown, SIZE_AT, (uint32_t)grown.size);
    return grown;
}

TEST(an_unknown_section_is_skipped_unless_it_is_required)
{
    const sinew_model *source = chain_model(bed);
    file_copy file = save(bed, source);
    sinew_model *model = open_sealed(bed->context, with_section(bed, file, "NEWS", 0));
    assert_ok(bed, model);
    assert_same_bits(bed, model, source);
    sinew_model_destroy(model);

    assert_null(open_sealed(bed->context, with_section(bed, file, "NEWS", 1)));
    assert_error(bed, "needs a newer sinew, for its section NEWS");
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_UNSUPPORTED);
    assert_null(open_sealed(bed->context, with_section(bed, file, "SKEL", 1)));
    assert_error(bed, "two sections SKEL");
    file.data[TABLE_AT] = 'X';
    set_word(file, TABLE_AT + FLAGS_IN_ENTRY, 0);
    assert_null(open_sealed(bed->context, file));
    assert_error(bed, "section INFO: it is missing");
}

static void play_crowd(sinew_context *context, sinew_arena *arena, const sinew_model *model,
                       uint64_t *seed)
{
    enum { COUNT = 9 };
    const sinew_model_info *info = &model->info;
    sinew_layer layers[COUNT][2];
    sinew_character characters[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        for (uint32_t k = 0; k < 2; k++)
            layers[i][k] = (sinew_layer){2 * i + k, random_between(seed, 0, 1.1f), 1};
        characters[i] = (sinew_character){layers[i], 2};
    }
    sinew_affine *palettes = SINEW_NEW(arena, sinew_affine, (size_t)COUNT * info->matrix_count);
    float *channels = SINEW_NEW(arena, float, (size_t)COUNT * info->counts.channels);
    sinew_crowd *crowd = sinew_crowd_create(context, model);
    assert_non_null(crowd);
    for (uint32_t detail = 0; detail < SINEW_DETAIL_LEVELS; detail++) {
        static const sinew_layout layouts[] = {SINEW_LAYOUT_POSITION, SINEW_LAYOUT_NORMAL,
                                               SINEW_LAYOUT_TANGENT};
        sinew_deform_options options = {sizeof options, layouts[detail], random_below(seed, 3),
                                        random_below(seed, 4), random_below(seed, 2)};
        sinew_crowd_pose(crowd, characters, COUNT, detail, palettes, channels);
        sinew_model_bounds(model, palettes, channels, &options);
        sinew_crowd_deform(
            crowd, palettes, channels, 1, &options,
            sinew_arena_take(arena, info->padded_vertex_count, options.layout * sizeof(float)));
    }
    sinew_crowd_destroy(crowd);
}

static void play_everything(sinew_context *context, const sinew_model *model, uint64_t *seed)
{
    sinew_arena arena = {.context = context};
    figure *f = sinew_figures_create(&arena, model, SINEW_LAYOUT_TANGENT, 1);
    assert_non_null(f);
    for (uint32_t i = 0; i < model->info.counts.clips; i++) {
        const sinew_clip *clip = model->clips[i];
        sinew_clip_sample(clip, 0, &f->pose);
        sinew_clip_sample(clip, INFINITY, &f->pose);
        sinew_figure_play(f, clip, random_between(seed, 0, 1) * clip->info.period,
                          SINEW_LAYOUT_TANGENT);
    }
    play_crowd(context, &arena, model, seed);
    sinew_scene *scene = sinew_model_to_scene(context, model);
    assert_true(scene || sinew_context_status(context) != SINEW_ERROR_MEMORY);
    sinew_scene_destroy(scene);
    sinew_arena_release(&arena);
}

static uint32_t altered_word(uint64_t *seed, uint32_t old)
{
    const uint32_t words[] = {0,          1,
                              old + 1,    old - 1,
                              2 * old,    SINEW_NONE,
                              INT32_MAX,  0x80000000,
                              0x7F800000, 0x7F7FFFFF,
                              1 << 16,    random_below(seed, 64),
                              old + 8,    old ^ 1U << random_below(seed, 32)};
    return words[random_below(seed, SINEW_COUNT(words))];
}

/* Most of a file is keys and vertices, so this prefers the words that look like counts. */
static size_t choose_word(uint64_t *seed, file_copy file)
{
    size_t at = 0;
    for (int tries = 0; tries < 8 && (at == 0 || word_at(file, at) - 1 > 4096); tries++)
        at = SIZE_AT + 4 * (size_t)random_below(seed, (uint32_t)(file.size - SIZE_AT) / 4);
    return at;
}

static void *allocate_modestly(void *user, size_t bytes)
{
    (void)user;
    assert_in_range(bytes, 0, 64 << 20);
    return malloc(bytes);
}

static void release_plainly(void *user, void *memory)
{
    (void)user;
    free(memory);
}

/* Returns whether it opened. */
static bool try_alteration(sinew_context *context, file_copy file, uint64_t *seed)
{
    size_t places[3], count = 1 + random_below(seed, SINEW_COUNT(places));
    uint32_t old[3];
    for (size_t i = 0; i < count; i++) {
        places[i] = choose_word(seed, file);
        old[i] = word_at(file, places[i]);
        set_word(file, places[i], altered_word(seed, old[i]));
    }
    sinew_model *model = open_sealed(context, file);
    bool opened = model != NULL;
    if (opened)
        play_everything(context, model, seed);
    sinew_model_destroy(model);
    while (count-- > 0)
        set_word(file, places[count], old[count]);
    return opened;
}

/* SINEW_ALTERATIONS asks for a longer run, which is also another. */
TEST(whatever_opens_is_safe_to_play)
{
    const char *asked = getenv("SINEW_ALTERATIONS");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : 1000, seed = count, opened = 0;
    const file_copy files[] = {save(bed, odd_model(bed)), save(bed, chain_model(bed))};
    for (uint64_t i = 0; i < count; i++) {
        sinew_context_options options = sinew_context_defaults();
        options.allocator = (sinew_allocator){allocate_modestly, release_plainly};
        options.simd = random_below(&seed, SINEW_SIMD_WASM + 1);
        sinew_context *context = sinew_context_create(&options);
        opened += try_alteration(context, files[i % 2], &seed);
        sinew_context_destroy(context);
    }
    assert_in_range(opened, count / 20, count - count / 20);
}

TEST(frames_that_take_no_room_in_the_file_take_none_in_a_scene)
{
    enum { STEPS = 1 << 24 };
    sinew_scene *scene = chain_scene(bed, false);
    sinew_track still =
        keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 1, (float[]){1}, (float[]){1, 2, 3});
    add_named_clip(bed, scene, "still", &still, 1);
    sinew_model source = *in_every_form(bed, scene);
    sinew_clip endless = *source.clips[SINEW_PACK_FAST];
    endless.frames = (packed_frames){STEPS, STEPS + 1, 1, &(frame_run){0, 0, 1}};
    source.clips = (const sinew_clip *[]){&endless};
    source.info.counts.clips = 1;

    sinew_context_options options = sinew_context_defaults();
    options.allocator = (sinew_allocator){allocate_modestly, release_plainly};
    sinew_context *context = sinew_context_create(&options);
    sinew_model *model = open_sealed(context, save(bed, &source));
    assert_non_null(model);
    scene = sinew_model_to_scene(context, model);
    assert_non_null(scene);
    const sinew_track *track = sinew_clip_track(sinew_scene_clip(scene, 0), 0);
    assert_int_equal(track->key_count, 1);
    assert_vec3_near(vec3_load(track->values), 1, 2, 3, 0);
    sinew_scene_destroy(scene);
    sinew_model_destroy(model);
    sinew_context_destroy(context);
}

static bool open_and_use(test_bed *bed, file_copy file)
{
    sinew_model *model = open_sealed(bed->context, file);
    sinew_crowd *crowd = model ? sinew_crowd_create(bed->context, model) : NULL;
    sinew_scene *scene = crowd ? sinew_model_to_scene(bed->context, model) : NULL;
    bool ok = scene && sinew_model_save(bed->context, model, bed_path(bed, "again.sinew"), NULL);
    sinew_scene_destroy(scene);
    sinew_crowd_destroy(crowd);
    sinew_model_destroy(model);
    return ok;
}

TEST(each_allocation_may_fail)
{
    const file_copy files[] = {save(bed, odd_model(bed)), save(bed, chain_model(bed))};
    for (size_t i = 0; i < SINEW_COUNT(files); i++) {
        long first = bed->allocations, live = bed->live_blocks;
        bed->failing_allocation = 0;
        assert_ok(bed, open_and_use(bed, files[i]));
        for (long left = bed->allocations - first; left > 0; left--) {
            bed->failing_allocation = bed->allocations + left;
            assert_false(open_and_use(bed, files[i]));
            assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_MEMORY);
            assert_int_equal(bed->live_blocks, live);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_saved_model_opens_in_place_and_plays_the_same_bits),
        BED_TEST(names_looks_and_events_survive),
        BED_TEST(it_converts_back_to_a_scene_and_to_gltf),
        BED_TEST(a_cut_altered_newer_or_misaligned_file_is_refused),
        BED_TEST(a_name_that_is_not_utf8_is_refused),
        BED_TEST(an_unknown_section_is_skipped_unless_it_is_required),
        BED_TEST(whatever_opens_is_safe_to_play),
        BED_TEST(frames_that_take_no_room_in_the_file_take_none_in_a_scene),
        BED_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
