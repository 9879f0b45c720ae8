/* sinew view on a display of its own, worked with xdotool as a user would. It finds the controls by
 * the layout that the window writes, and looks at the screen itself. */
#ifndef SINEW_TESTS_DESK_H
#define SINEW_TESTS_DESK_H

#include "support/bed.h"

/* For a group of tests: Xvfb. */
int display_open(void **state);
int display_close(void **state);
/* Also ends a window that a failure left open. */
int desk_tidy(void **state);
#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, bed_open, desk_tidy)

/* Starts it paused, in the bed's folder, with these arguments, and waits for its first frame. */
#define desk_open(bed, ...) desk_open_words(bed, (const char *[]){__VA_ARGS__, NULL})
void desk_open_words(test_bed *bed, const char *const *words);
/* Quits by the key, and expects success and silence. */
void desk_close(test_bed *bed);

typedef struct area {
    int left, top, right, bottom;
} area;

/* Waits a moment, or fails the test if that has gone on for too long. */
void be_patient(test_bed *bed, int *tries, const char *awaited);
#define await(bed, condition)                                                                      \
    for (int tries = 0; !(condition); be_patient(bed, &tries, #condition))                         \
    continue

/* Whether the window has this within some text now. */
bool shows(test_bed *bed, const char *part);
/* The rest of the line that follows the one with this label. */
const char *value_after(test_bed *bed, const char *label);
/* Waits for the last thing with exactly this label. */
area find(test_bed *bed, const char *label);
/* Whether it draws another frame within half a second. */
bool keeps_drawing(test_bed *bed);

#define xdotool(bed, ...)                                                                          \
    assert_int_equal(bed_run_words(bed, (const char *[]){"xdotool", __VA_ARGS__, NULL}), 0)
void point_at(test_bed *bed, int x, int y);
/* At a share of its width. */
void click_at(test_bed *bed, const char *label, double share);
void click(test_bed *bed, const char *label);
/* From a list that drops down. */
void choose(test_bed *bed, const char *label, const char *word);
/* Into a field or a slider. */
void enter(test_bed *bed, const char *label, const char *text);
void drag(test_bed *bed, const char *button, sinew_vec2 from, sinew_vec2 by);
/* As a file manager does, by the XDND protocol. */
void drop_file(test_bed *bed, const char *name);

/* Of the viewport, without the keys along its bottom. It lasts until the next. */
sinew_pixels look(test_bed *bed);
/* One that lasts as long as the bed. */
sinew_pixels keep_look(test_bed *bed);

#endif
