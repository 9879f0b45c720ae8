#include "keys.h"

#include "panels/panels.h"

#include <GLFW/glfw3.h>
#include <ctype.h>

static void play(viewer *v, int which)
{
    (void)which;
    playback_toggle(&v->puppet.playback, v->puppet.asset);
}

static void step(viewer *v, int which)
{
    puppet_step(&v->puppet, which ? 1 : -1);
}

static void next_clip(viewer *v, int which)
{
    choose_neighbouring_clip(v, which ? 1 : -1);
}

static void go_to_start(viewer *v, int which)
{
    (void)which;
    puppet_rewind(&v->puppet);
}

static void frame(viewer *v, int which)
{
    (void)which;
    v->stage.needs_framing = true;
}

static void shade(viewer *v, int which)
{
    v->stage.display.shading = (uint32_t)which;
}

static void open_file(viewer *v, int which)
{
    (void)which;
    start_browsing(v);
}

static void screenshot(viewer *v, int which)
{
    (void)which;
    viewer_record(v, v->panels.save_name, ".png", 0, 0);
}

static void show_keys(viewer *v, int which)
{
    (void)which;
    v->panels.shows_keys = !v->panels.shows_keys;
}

const shortcut shortcuts[] = {
    {"Space", "play", true, {' '}, play},
    {"Left Right", "step", true, {GLFW_KEY_LEFT, GLFW_KEY_RIGHT}, step},
    {"Up Down", "next clip", true, {GLFW_KEY_UP, GLFW_KEY_DOWN}, next_clip},
    {"F", "frame", true, {'f'}, frame},
    {"H", "all keys", true, {'h', '?', GLFW_KEY_F1}, show_keys},
    {"Home", "go to the start", false, {GLFW_KEY_HOME}, go_to_start},
    {"Drag", "orbit"},
    {"Right drag", "pan; or with Shift, or the middle"},
    {"Wheel", "zoom"},
    {"Click", "select a joint of the skeleton"},
    {"1 2 3 4", "shaded, shadeless, wire, weights", false, {'1', '2', '3', '4'}, shade},
    {"T", "textures", false, {'t'}, NULL, offsetof(display, textures)},
    {"N", "normals", false, {'n'}, NULL, offsetof(display, normals)},
    {"G", "tangents", false, {'g'}, NULL, offsetof(display, tangents)},
    {"K", "skeleton", false, {'k'}, NULL, offsetof(display, skeleton)},
    {"J", "joints' names", false, {'j'}, NULL, offsetof(display, names)},
    {"B", "bounds", false, {'b'}, NULL, offsetof(display, bounds)},
    {"P", "the root's path", false, {'p'}, NULL, offsetof(display, path)},
    {"O", "open a file", false, {'o'}, open_file},
    {"S", "save a screenshot", false, {'s'}, screenshot},
    {"Ctrl click", "type into a slider"},
    {"Ctrl Q", "quit"},
    {0},
};

/* Letters go by what they type, so that they are where the user's keyboard has them. */
static int code_of(const input *event)
{
    if (event->kind == INPUT_CHARACTER)
        return event->code < 128 ? tolower(event->code) : 0;
    return event->kind == INPUT_KEY && event->action != GLFW_RELEASE &&
                   event->code >= GLFW_KEY_ESCAPE
               ? event->code
               : 0;
}

static bool is_with_control(const input *event, const char *letter)
{
    const bool pressed = event->kind == INPUT_KEY && event->action == GLFW_PRESS &&
                         event->modifiers & GLFW_MOD_CONTROL;
    const char *name = pressed ? glfwGetKeyName(event->code, event->scancode) : NULL;
    return name && strcmp(name, letter) == 0;
}

void obey_key(viewer *v, const input *event)
{
    const int code = is_with_control(event, "o") ? 'o' : code_of(event);
    if (code == GLFW_KEY_ESCAPE) {
        notice_dismiss(&v->notice);
        v->panels.shows_keys = v->panels.shows_warnings = v->panels.browser.is_open = false;
    }
    if (ui_has_keyboard())
        return;
    if (is_with_control(event, "q"))
        window_request_close(&v->window);
    for (const shortcut *s = shortcuts; code && s->keys; s++) {
        for (int which = 0; which < SHADING_COUNT; which++) {
            bool *flag = (bool *)((char *)&v->stage.display + s->flag);
            if (s->codes[which] == code && !s->obey)
                *flag = !*flag;
            else if (s->codes[which] == code && (v->puppet.asset || s->obey == open_file))
                s->obey(v, which);
        }
    }
}
