/* What every test stands on: a context that counts its memory and keeps its warnings, a folder of
 * its own, and assertions that NaN does not pass. A test that leaks fails. */
#ifndef SINEW_TESTS_BED_H
#define SINEW_TESTS_BED_H

/* cmocka.h needs these first. WASI has no setjmp, and the stand-in there uses none. */
#ifndef __wasi__
#include <setjmp.h>
#endif
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"
#include "base/math.h"

#include <sinew/assets.h>

typedef struct test_bed {
    sinew_context *context;
    sinew_arena *arena; /* for the test's own data; not counted, and released after it */
    char folder[256];
    char warnings[16384]; /* each on a line */

    long live_blocks, allocations;
    long failing_allocation; /* the one, counted as `allocations`, that will fail; or 0 */

    const char *out, *err; /* of the latest bed_run */
} test_bed;

int bed_open(void **state);
int bed_close(void **state);
/* Their steps that depend on the system. */
bool bed_make_folder(test_bed *bed);
void bed_remove_folder(test_bed *bed);

/* TEST(name) { ... bed ... } defines one; BED_TEST(name) lists it for cmocka. */
#define TEST(name)                                                                                 \
    static void name##_body(test_bed *bed);                                                        \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(__attribute__((unused)) test_bed *bed)
#define BED_TEST(name) cmocka_unit_test_setup_teardown(name, bed_open, bed_close)

/* The options of the bed's context, for making another that differs. */
sinew_context_options bed_options(test_bed *bed);

/* Files in the bed's folder. The writers return the path; bed_read adds a terminator. */
const char *bed_path(test_bed *bed, const char *name);
const char *bed_write(test_bed *bed, const char *name, const void *data, size_t size);
const char *bed_write_text(test_bed *bed, const char *name, const char *text);
sinew_bytes bed_read(test_bed *bed, const char *path);
bool bed_exists(test_bed *bed, const char *name);

/* Runs the sinew command in the bed's folder, and returns its exit status. */
#define bed_run(bed, ...) bed_run_words(bed, (const char *[]){SINEW_COMMAND, __VA_ARGS__, NULL})
int bed_run_words(test_bed *bed, const char *const *words);

/* Each fails the test, with the context's error, unless it gets a model. */
sinew_model *bed_load(test_bed *bed, const char *path);
sinew_model *bed_compile(test_bed *bed, const sinew_scene *scene);

/* Where things are, in model space, at `seconds` of a clip or at rest for SINEW_NONE. */
sinew_affine bed_joint(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds,
                       const char *name);
float bed_channel(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds,
                  const char *name);

typedef struct posed_vertex {
    sinew_vec3 position, normal;
    sinew_vec4 tangent;
} posed_vertex;

/* All the deformed vertices, and one of them by its part and its index in the scene's mesh. */
const posed_vertex *bed_deform(test_bed *bed, const sinew_model *model, uint32_t clip,
                               float seconds);
posed_vertex bed_vertex(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds,
                        uint32_t part, uint32_t source_vertex);

/* Reads a valid file cut at many lengths, with bytes altered, and with each allocation failing in
 * turn. Each try must give an error that names the file or a model that plays, and leak nothing. */
void bed_damage(test_bed *bed, sinew_bytes file, const char *name);

/* A seeded sequence: a number from `least` up to `most`, and a rotation. */
float random_between(uint64_t *seed, float least, float most);
uint32_t random_below(uint64_t *seed, uint32_t count);
sinew_quat random_rotation(uint64_t *seed);

#define assert_near(got, want, tolerance) check_near(got, want, tolerance, __FILE__, __LINE__)
/* assert_vec3_near(got, 1, 2, 3, 1e-6) */
#define assert_vec3_near(got, x, y, z, tolerance)                                                  \
    check_vec3(got, (sinew_vec3){(float)(x), (float)(y), (float)(z)}, tolerance, __FILE__, __LINE__)
#define assert_vec3_same(got, want, tolerance) check_vec3(got, want, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_error(bed, part) assert_contains(sinew_context_error((bed)->context), part)
#define assert_warned(bed, part) assert_contains((bed)->warnings, part)
#define assert_no_warning(bed) assert_string_equal((bed)->warnings, "")
/* For calls that fail by returning false or NULL. */
#define assert_ok(bed, result) check_ok(bed, (result) ? true : false, __FILE__, __LINE__)
/* For the scene's builder; is the index. */
#define assert_added(bed, index) check_added(bed, index, __FILE__, __LINE__)

void check_near(double got, double want, double tolerance, const char *file, int line);
void check_vec3(sinew_vec3 got, sinew_vec3 want, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
__attribute__((noreturn)) void fail_with_error(const test_bed *bed, const char *file, int line);

static inline void check_ok(const test_bed *bed, bool ok, const char *file, int line)
{
    if (!ok)
        fail_with_error(bed, file, line);
}

static inline uint32_t check_added(const test_bed *bed, uint32_t index, const char *file, int line)
{
    check_ok(bed, index != SINEW_NONE, file, line);
    return index;
}

#endif
