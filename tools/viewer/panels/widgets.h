/* Controls that several panels use. */
#ifndef SINEW_VIEWER_WIDGETS_H
#define SINEW_VIEWER_WIDGETS_H

#include "../asset.h"
#include "../ui.h"
#include "common/words.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

static inline sinew_vec2 size_of(ui_box box)
{
    return (sinew_vec2){box.max.x - box.min.x, box.max.y - box.min.y};
}

/* Of each of so many buttons that fill the line. */
float share_of_line(uint32_t count);

/* One of some words: as buttons that fill the line, and as a list that drops down. */
bool choose_button(uint32_t *chosen, const char *const *words, uint32_t count);
bool choose_word(const char *label, uint32_t *chosen, const char *const *words, uint32_t count);
/* SINEW_NONE is the rest pose, and the whole body. */
bool choose_clip(const char *label, uint32_t *clip, const asset *a);
bool choose_joint(const char *label, uint32_t *joint, const asset *a);

/* The indices of those whose names match a query. Free `items`. */
typedef struct matches {
    uint32_t *items;
    uint32_t count;
} matches;

matches find_matches(const char *query, const asset *a, uint32_t count,
                     const char *(*name)(const asset *a, uint32_t index));
/* Where an index is among them, or SINEW_NONE. */
uint32_t place_among(matches m, uint32_t index);

/* A bar with a button that cancels, which it returns. */
bool show_progress(task *t, const char *doing);
void show_warnings(const text_list *warnings);

/* Text that reads over any picture. Returns its box. */
ui_box draw_tag(sinew_vec2 at, ui_color color, const char *text);
/* The heat map's colours across a box, from 0 to `most`. */
void draw_legend(ui_box box, const char *title, const char *most);

#endif
