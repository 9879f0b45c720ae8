/* Dear ImGui, for C. Places are in the window's units, from its top left. A label is also its
 * control's identity, within the pushed ids; any text is shown as it is. */
#ifndef SINEW_VIEWER_UI_H
#define SINEW_VIEWER_UI_H

#include "device/printf_like.h"
#include "input.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

typedef struct ui_box {
    sinew_vec2 min, max;
} ui_box;

/* 0xRRGGBBAA, in sRGB. */
typedef uint32_t ui_color;
#define UI_TEXT 0xE6E8EBFFU
#define UI_DIM 0x9AA1ABFFU
#define UI_ACCENT 0x4C9BE8FFU
#define UI_WARM 0xF5A742FFU
#define UI_ERROR 0xFF8A80FFU
#define UI_WELL 0x16181CFFU
#define UI_FILL 0x343942FFU
#define UI_VEIL 0x16181CC8U

bool ui_open(struct GLFWwindow *window);
void ui_close(void);
/* Each font is a TrueType file, or NULL. The second gives the letters that have been shown so far
 * and that the first lacks. A unit of the window has `density` pixels. */
void ui_set_scale(const char *font, const char *second_font, float scale, float density);
/* Whether new letters have been shown since then. */
bool ui_lacks_letters(void);

void ui_feed(const input *event);
/* Unless `layout` is NULL, it gets a line for each thing shown: its box, and its label or text. */
void ui_begin_frame(FILE *layout);
void ui_end_frame(void);
/* Whether keys belong to a field, a list that is open or a dialog. */
bool ui_has_keyboard(void);

/* The height of a line of text. */
float ui_em(void);
/* What is left of the pane. */
sinew_vec2 ui_room(void);
/* Between two controls on a line. */
float ui_gap(void);
void ui_same_line(void);
void ui_same_line_at(float offset);
void ui_push_id(uint32_t id);
void ui_pop_id(void);
void ui_begin_disabled(bool disabled);
void ui_end_disabled(void);

void ui_begin_pane(const char *name, ui_box box, bool padded);
void ui_end_pane(void);
/* A part that scrolls. A height of 0 takes the rest, and one below 0 leaves that much. */
void ui_begin_list(const char *name, float height);
void ui_end_list(void);
/* A box over the pane, as high as its contents. */
void ui_begin_card(const char *name, sinew_vec2 at, float width);
void ui_end_card(void);
/* Shows while `*open`. End it only if this is true. */
bool ui_begin_dialog(const char *name, bool *open, sinew_vec2 size);
void ui_end_dialog(void);

/* Calls `row` for those that are in sight, which are all of one height. Scrolls to the one to
 * `reveal`, unless that is SINEW_NONE. */
void ui_rows(uint32_t count, uint32_t reveal, void (*row)(void *user, uint32_t index), void *user);
bool ui_row(const char *text, const char *detail, bool selected, float indent);

PRINTF_LIKE(2, 3) void ui_text(ui_color color, const char *format, ...);
/* On one line, level with the controls beside it. */
void ui_label(ui_color color, const char *text);
void ui_heading(const char *text);
void ui_fact(const char *label, const char *text);
void ui_progress(float done, const char *text, float width);
/* For the latest control, while the pointer is on it. */
void ui_tip(const char *text);

/* Each control is true when it is used. A width of 0 fits the label, and -1 takes the rest. */
bool ui_button(const char *label, float width, bool lit);
bool ui_check(const char *label, bool *on);

/* These stand after their label, in the rest of the line or what ui_next_width gives. */
void ui_next_width(float width);
bool ui_slider(const char *label, float *value, float least, float most, const char *format);
bool ui_log_slider(const char *label, float *value, float least, float most, const char *format);
bool ui_switch(const char *label, const char *caption, bool lit);
bool ui_counter(const char *label, uint32_t *value, uint32_t least, uint32_t most,
                const char *format);
bool ui_choice(const char *label, uint32_t *chosen, uint32_t count,
               const char *(*name)(const void *user, uint32_t index), const void *user);
/* True on Enter. With a NULL label there is only the hint. */
bool ui_field(const char *label, const char *hint, char *text, size_t size, bool takes_focus);

/* What the pointer does to an area. */
typedef struct ui_touch {
    ui_box box;
    sinew_vec2 at, moved;
    float wheel;
    bool hovered, shifted;
    bool pressed, held, clicked; /* the left button; a click did not drag */
    bool other_held;
} ui_touch;

ui_touch ui_area(const char *name, sinew_vec2 size);
/* Gives the layout's line to something that is only drawn. */
void ui_note(ui_box box, const char *text);

void ui_begin_clip(ui_box box);
void ui_end_clip(void);
void ui_draw_line(const sinew_vec2 *points, uint32_t count, ui_color color, float thickness);
/* A curve that leaves and arrives level. */
void ui_draw_link(sinew_vec2 a, sinew_vec2 b, ui_color color, float thickness);
/* A thickness of 0 fills. */
void ui_draw_box(ui_box box, ui_color color, float rounding, float thickness);
void ui_draw_ramp(ui_box box, ui_color left, ui_color right);
void ui_draw_circle(sinew_vec2 middle, float radius, ui_color color, float thickness);
/* From the top left, and cut off at `width`. */
void ui_draw_text(sinew_vec2 at, float width, ui_color color, const char *text);
float ui_text_width(const char *text);
void ui_draw_image(uint32_t texture, ui_box box, bool bottom_first);

#ifdef __cplusplus
}
#endif

#endif
