#include "desk.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 1000, HEIGHT = 760, MOST_TRIES = 2400, KEYS_HEIGHT = 28 };

static struct {
    pid_t server, viewer;
    Display *display;
    Window window;
    uint8_t rgba[4 * WIDTH * HEIGHT];
} desk;

static void pause_for(long milliseconds)
{
    nanosleep(&(struct timespec){0, milliseconds * 1000000}, NULL);
}

/* The child ends with this program, whatever becomes of that. */
static pid_t start(const char *const *words, const char *folder, int output)
{
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(output, STDOUT_FILENO);
        dup2(folder ? output : open("/dev/null", O_WRONLY), STDERR_FILENO);
        if (!folder || chdir(folder) == 0)
            execvp(words[0], (char *const *)words);
        _exit(127);
    }
    close(output);
    return child;
}

static void stop(pid_t *child, int how)
{
    if (*child > 0 && kill(*child, how) == 0)
        waitpid(*child, NULL, 0);
    *child = 0;
}

int display_open(void **state)
{
    int ends[2];
    char name[16] = ":", screen[32];
    (void)state;
    snprintf(screen, sizeof screen, "%dx%dx24", WIDTH, HEIGHT);
    if (pipe(ends) != 0)
        return 1;
    desk.server = start((const char *[]){"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen",
                                         "0", screen, NULL},
                        NULL, ends[1]);
    size_t length = 1;
    while (length + 1 < sizeof name && read(ends[0], name + length, 1) == 1 && name[length] != '\n')
        length++;
    close(ends[0]);
    name[length] = '\0';
    setenv("DISPLAY", name, 1);
    setenv("SINEW_VIEW_LAYOUT", ".layout", 1);
    desk.display = length > 1 ? XOpenDisplay(name) : NULL;
    if (!desk.display)
        print_error("Xvfb did not start.\n");
    return !desk.display;
}

int display_close(void **state)
{
    (void)state;
    if (desk.display)
        XCloseDisplay(desk.display);
    stop(&desk.server, SIGTERM);
    return 0;
}

int desk_tidy(void **state)
{
    stop(&desk.viewer, SIGKILL);
    return bed_close(state);
}

static const char *read_text(test_bed *bed, const char *name)
{
    return bed_exists(bed, name) ? (const char *)bed_read(bed, bed_path(bed, name)).data : "";
}

void be_patient(test_bed *bed, int *tries, const char *awaited)
{
    if (waitpid(desk.viewer, NULL, WNOHANG) != 0) {
        desk.viewer = 0;
        fail_msg("The window ended before %s:\n%s", awaited, read_text(bed, ".log"));
    }
    if (++*tries > MOST_TRIES)
        fail_msg("It never came to %s. The window has:\n%s", awaited, read_text(bed, ".layout"));
    pause_for(25);
}

void desk_open_words(test_bed *bed, const char *const *words)
{
    const char *all[16] = {SINEW_COMMAND, "view", "--paused", "--size",
                           sinew_arena_format(bed->arena, "%dx%d", WIDTH, HEIGHT)};
    for (size_t i = 0; words[i]; i++)
        all[5 + i] = words[i];
    unlink(bed_path(bed, ".layout"));
    desk.viewer =
        start(all, bed->folder, open(bed_path(bed, ".log"), O_WRONLY | O_CREAT | O_TRUNC, 0600));
    await(bed, shows(bed, "Viewport") && !shows(bed, "Loading"));
    xdotool(bed, "search", "--sync", "--onlyvisible", "--class", "sinew");
    desk.window = strtoul(bed->out, NULL, 10);
    xdotool(bed, "windowfocus", "--sync", sinew_arena_format(bed->arena, "%lu", desk.window));
    point_at(bed, WIDTH - 10, 10);
}

void desk_close(test_bed *bed)
{
    int status = -1;
    for (int tries = 0; tries < MOST_TRIES && waitpid(desk.viewer, &status, WNOHANG) == 0;
         tries++) {
        if (tries % 40 == 0)
            xdotool(bed, "key", "ctrl+q");
        pause_for(25);
    }
    assert_string_equal(read_text(bed, ".log"), "");
    assert_int_equal(status, 0);
    desk.viewer = 0;
}

bool shows(test_bed *bed, const char *part)
{
    return strstr(read_text(bed, ".layout"), part) != NULL;
}

/* Reads a line's box, and returns its text. */
static const char *read_line(const char *line, area *box)
{
    char *rest = (char *)line;
    int *const sides[] = {&box->left, &box->top, &box->right, &box->bottom};
    for (size_t i = 0; i < SINEW_COUNT(sides); i++)
        *sides[i] = (int)strtol(rest, &rest, 10);
    return rest + (*rest == ' ');
}

/* The line after the last with this label, or NULL. */
static const char *locate(test_bed *bed, const char *label, area *found)
{
    const char *after = NULL;
    for (const char *line = read_text(bed, ".layout"); *line; line = strchr(line, '\n') + 1) {
        area box;
        const char *text = read_line(line, &box);
        if (strncmp(text, label, strlen(label)) == 0 && text[strlen(label)] == '\n') {
            *found = box;
            after = strchr(line, '\n') + 1;
        }
    }
    return after;
}

const char *value_after(test_bed *bed, const char *label)
{
    area box;
    const char *line = locate(bed, label, &box), *text = line ? read_line(line, &box) : "";
    return sinew_arena_format(bed->arena, "%.*s", (int)strcspn(text, "\n"), text);
}

area find(test_bed *bed, const char *label)
{
    area box = {0};
    for (int tries = 0; !locate(bed, label, &box);)
        be_patient(bed, &tries, label);
    return box;
}

bool keeps_drawing(test_bed *bed)
{
    struct stat before = {0}, after = {0};
    stat(bed_path(bed, ".layout"), &before);
    pause_for(500);
    stat(bed_path(bed, ".layout"), &after);
    return memcmp(&before.st_mtim, &after.st_mtim, sizeof after.st_mtim) != 0;
}

void point_at(test_bed *bed, int x, int y)
{
    xdotool(bed, "mousemove", sinew_arena_format(bed->arena, "%d", x),
            sinew_arena_format(bed->arena, "%d", y));
}

void click_at(test_bed *bed, const char *label, double share)
{
    const area box = find(bed, label);
    point_at(bed, box.left + (int)lround(share * (box.right - box.left)),
             (box.top + box.bottom) / 2);
    xdotool(bed, "click", "1");
}

void click(test_bed *bed, const char *label)
{
    click_at(bed, label, 0.5);
}

/* The word may be elsewhere in the window too, so this waits for one in line with the list. */
void choose(test_bed *bed, const char *label, const char *word)
{
    const area list = find(bed, label);
    click(bed, label);
    area row;
    await(bed, locate(bed, word, &row) && abs(row.left - list.left) < 12 && row.top != list.top);
    click(bed, word);
    await(bed, strcmp(value_after(bed, label), sinew_arena_format(bed->arena, "= %s", word)) == 0);
}

void enter(test_bed *bed, const char *label, const char *text)
{
    xdotool(bed, "keydown", "ctrl");
    click(bed, label);
    xdotool(bed, "key", "a", "keyup", "ctrl");
    xdotool(bed, "type", "--delay", "1", text);
    xdotool(bed, "key", "Return");
}

void drag(test_bed *bed, const char *button, sinew_vec2 from, sinew_vec2 by)
{
    point_at(bed, (int)from.x, (int)from.y);
    xdotool(bed, "mousedown", button);
    point_at(bed, (int)(from.x + by.x), (int)(from.y + by.y));
    xdotool(bed, "mouseup", button);
}

static Atom atom(const char *name)
{
    return XInternAtom(desk.display, name, False);
}

static void send_message(const char *type, Window source, long second, long third)
{
    XEvent event = {.xclient = {ClientMessage, .window = desk.window, .message_type = atom(type),
                                .format = 32, .data.l = {(long)source, second, third}}};
    XSendEvent(desk.display, desk.window, False, 0, &event);
}

void drop_file(test_bed *bed, const char *name)
{
    const char *list = sinew_arena_format(bed->arena, "file://%s\r\n", bed_path(bed, name));
    const Window source =
        XCreateSimpleWindow(desk.display, DefaultRootWindow(desk.display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(desk.display, atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", source, 5L << 24, (long)atom("text/uri-list"));
    send_message("XdndPosition", source, 0, (long)(WIDTH / 2) << 16 | HEIGHT / 2);
    send_message("XdndDrop", source, 0, CurrentTime);
    XEvent event;
    await(bed, XCheckTypedEvent(desk.display, SelectionRequest, &event));
    const XSelectionRequestEvent asked = event.xselectionrequest;
    XChangeProperty(desk.display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    (const unsigned char *)list, (int)strlen(list));
    event.xselection = (XSelectionEvent){
        SelectionNotify,        .requestor = asked.requestor, .selection = asked.selection,
        .target = asked.target, .property = asked.property,   .time = asked.time};
    XSendEvent(desk.display, asked.requestor, False, 0, &event);
    XSync(desk.display, False);
}

sinew_pixels look(test_bed *bed)
{
    const area box = find(bed, "Viewport");
    const sinew_pixels seen = {(uint32_t)(box.right - box.left),
                               (uint32_t)(box.bottom - box.top - KEYS_HEIGHT), desk.rgba};
    XImage *image = XGetImage(desk.display, desk.window, box.left, box.top, seen.width, seen.height,
                              AllPlanes, ZPixmap);
    for (uint32_t i = 0; i < seen.width * seen.height; i++) {
        const unsigned long pixel = XGetPixel(image, (int)(i % seen.width), (int)(i / seen.width));
        memcpy(seen.rgba + 4 * (size_t)i,
               (uint8_t[]){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255}, 4);
    }
    XDestroyImage(image);
    return seen;
}

sinew_pixels keep_look(test_bed *bed)
{
    sinew_pixels seen = look(bed);
    seen.rgba = sinew_arena_copy(bed->arena, seen.rgba, (size_t)seen.width * seen.height, 4);
    return seen;
}
