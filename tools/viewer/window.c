#include "window.h"

#include "device/mesa.h"
#include "fonts.h"
#include "ui.h"

#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>

enum { USUAL_WIDTH = 1360, USUAL_HEIGHT = 840, LEAST_WIDTH = 960, LEAST_HEIGHT = 500 };

static void add_input(GLFWwindow *handle, input event)
{
    window *w = glfwGetWindowUserPointer(handle);
    if (event.kind == INPUT_MOVE && w->input_count > 0 &&
        w->inputs[w->input_count - 1].kind == INPUT_MOVE)
        w->input_count--;
    if (w->input_count < MOST_INPUTS)
        w->inputs[w->input_count++] = event;
}

static void on_move(GLFWwindow *handle, double x, double y)
{
    add_input(handle, (input){INPUT_MOVE, .amount = {(float)x, (float)y}});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    add_input(handle, (input){INPUT_BUTTON, button, 0, action, modifiers});
}

static void on_scroll(GLFWwindow *handle, double x, double y)
{
    add_input(handle, (input){INPUT_SCROLL, .amount = {(float)x, (float)y}});
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    add_input(handle, (input){INPUT_KEY, key, scancode, action, modifiers});
}

static void on_character(GLFWwindow *handle, unsigned code)
{
    add_input(handle, (input){INPUT_CHARACTER, (int)code});
}

static void on_refresh(GLFWwindow *handle)
{
    ((window *)glfwGetWindowUserPointer(handle))->needs_drawing = true;
}

static void on_resize(GLFWwindow *handle, int width, int height)
{
    (void)width, (void)height;
    on_refresh(handle);
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    window *w = glfwGetWindowUserPointer(handle);
    for (int i = 0; i < count; i++)
        text_list_add(&w->dropped, paths[i]);
    on_refresh(handle);
}

static void listen_to(window *w)
{
    glfwSetWindowUserPointer(w->handle, w);
    glfwSetCursorPosCallback(w->handle, on_move);
    glfwSetMouseButtonCallback(w->handle, on_button);
    glfwSetScrollCallback(w->handle, on_scroll);
    glfwSetKeyCallback(w->handle, on_key);
    glfwSetCharCallback(w->handle, on_character);
    glfwSetWindowRefreshCallback(w->handle, on_refresh);
    glfwSetFramebufferSizeCallback(w->handle, on_resize);
    glfwSetDropCallback(w->handle, on_drop);
}

static void choose_size(float scale, int *width, int *height)
{
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    int screen[2] = {USUAL_WIDTH, USUAL_HEIGHT};
    if (monitor)
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &screen[0], &screen[1]);
    if (monitor && scale == 0)
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    *width = (int)fminf(USUAL_WIDTH * fmaxf(scale, 1), 0.92f * (float)screen[0]);
    *height = (int)fminf(USUAL_HEIGHT * fmaxf(scale, 1), 0.92f * (float)screen[1]);
}

bool window_connect(fault *why)
{
    quieten_mesa();
    return glfwInit() ||
           FAULT(why, "there is no display to open a window on; sinew render draws without one");
}

bool window_open(window *w, uint32_t width, uint32_t height, float scale, fault *why)
{
    int size[2] = {(int)width, (int)height};
    const char *cause = NULL;
    w->chosen_scale = scale;
    if (width == 0)
        choose_size(scale, &size[0], &size[1]);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "sinew");
    w->handle = glfwCreateWindow(size[0], size[1], "sinew", NULL, NULL);
    if (!w->handle) {
        glfwGetError(&cause);
        return FAULT(why, "the display gives no OpenGL 3.3 (%s); sinew render draws without one",
                     cause ? cause : "no reason given");
    }
    glfwSetWindowSizeLimits(w->handle, LEAST_WIDTH, LEAST_HEIGHT, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(w->handle);
    glfwSwapInterval(1);
    listen_to(w);
    w->needs_drawing = true;
    return ui_open(w->handle) || FAULT(why, "Dear ImGui could not start");
}

void window_close(window *w)
{
    if (w->handle)
        ui_close();
    glfwTerminate();
    text_list_clear(&w->dropped);
}

bool window_is_closing(const window *w)
{
    return glfwWindowShouldClose(w->handle);
}

bool window_is_hidden(const window *w)
{
    return glfwGetWindowAttrib(w->handle, GLFW_ICONIFIED);
}

void window_request_close(const window *w)
{
    glfwSetWindowShouldClose(w->handle, GLFW_TRUE);
}

void window_set_title(const window *w, const char *title)
{
    glfwSetWindowTitle(w->handle, title);
}

bool window_wait(window *w, double seconds)
{
    if (seconds > 0 && ((w->input_count == 0 && !w->needs_drawing) || window_is_hidden(w)))
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    return w->needs_drawing || w->input_count > 0;
}

static void measure(window *w)
{
    int width, height, pixels;
    float scale;
    glfwGetWindowSize(w->handle, &width, &height);
    glfwGetFramebufferSize(w->handle, &pixels, NULL);
    glfwGetWindowContentScale(w->handle, &scale, NULL);
    const float density = width > 0 && pixels > 0 ? (float)pixels / (float)width : 1;
    scale = w->chosen_scale > 0 ? w->chosen_scale : fmaxf(scale / density, 1);
    if (scale != w->scale || density != w->density || ui_lacks_letters())
        ui_set_scale(find_font(), find_asian_font(), scale, density);
    w->size = (sinew_vec2){(float)width, (float)height};
    w->scale = scale;
    w->density = density;
}

/* A button, and a key that is not plain typing, must each be seen down in a frame of their own. */
static bool needs_own_frame(const input *event)
{
    const bool types = event->code < GLFW_KEY_ESCAPE && !(event->modifiers & GLFW_MOD_CONTROL);
    return event->kind == INPUT_BUTTON || (event->kind == INPUT_KEY && !types);
}

void window_begin_frame(window *w)
{
    measure(w);
    w->needs_drawing = false;
    for (w->taken = 0; w->taken < w->input_count; w->taken++) {
        const input *event = &w->inputs[w->taken];
        if (w->taken > 0 && (needs_own_frame(event) || needs_own_frame(event - 1)))
            break;
        ui_feed(event);
        if (event->kind == INPUT_BUTTON)
            w->buttons_held = (w->buttons_held & ~(1U << event->code)) |
                              (uint32_t)(event->action == GLFW_PRESS) << event->code;
    }
    w->layout =
        getenv("SINEW_VIEW_LAYOUT") ? open_memstream(&w->layout_text, &w->layout_size) : NULL;
    ui_begin_frame(w->layout);
}

/* It replaces the file at once, so that a script never reads half of it. */
static void write_layout(window *w)
{
    const char *path = getenv("SINEW_VIEW_LAYOUT");
    char *draft = text_format("%s.new", path);
    FILE *file = fclose(w->layout) == 0 ? fopen(draft, "w") : NULL;
    if (file) {
        fwrite(w->layout_text, 1, w->layout_size, file);
        if (fclose(file) == 0)
            rename(draft, path);
    }
    free(draft);
    free(w->layout_text);
}

void window_end_frame(window *w)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.09f, 0.1f, 0.11f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ui_end_frame();
    glfwSwapBuffers(w->handle);
    if (w->layout)
        write_layout(w);
    w->input_count -= w->taken;
    memmove(w->inputs, w->inputs + w->taken, w->input_count * sizeof *w->inputs);
}
