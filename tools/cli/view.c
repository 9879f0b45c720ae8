/* sinew view */
#include "viewer/view.h"
#include "app.h"

int command_view(app *a)
{
    view_request r = {0};
    const char *size = NULL;
    double scale = 0;
    const flag flags[] = {
        {"--clip", "C", "the clip to start with, by name or 0-based index", .text = &r.clip},
        {"--graph", "FILE", "a graph to play, as JSON or from a .sinew file", .text = &r.graph},
        {"--paused", NULL, "do not start playing", .on = &r.paused},
        {"--size", "WxH", "of the window (default: to suit the screen)", .text = &size},
        {"--ui-scale", "X", "of the text and the controls (default: the screen's)",
         .number = &scale, .least = 0.5, .most = 4},
        {0},
    };
    const int status = app_start(
        a,
        &(usage){
            "view", "[FILE [MORE_CLIPS...]]", 0, UINT32_MAX,
            "Opens a window to play, inspect, mix and bake a character in. FILE may be a "
            "bake's folder.\nWithout one it shows the demo character. Press H there for the keys.",
            "sinew view hero.fbx walk.bvh", flags});
    if (status != CARRY_ON)
        return status;
    if (size && !parse_size(size, &r.width, &r.height))
        return misuse("view", BAD_SIZE, size);
    r.paths = a->files.items;
    r.path_count = a->files.count;
    r.load = a->load;
    r.limits = a->limits;
    r.workers = a->workers;
    r.thread_count = a->threads;
    r.scale = (float)scale;
#ifdef SINEW_HAVE_VIEWER
    fault why;
    return view_in_window(&r, &why) ? EXIT_OK : app_refuse(a, "%s", why.text);
#else
    return app_refuse(a,
                      "the window needs a build with libglfw3-dev, libimgui-dev and libepoxy-dev");
#endif
}
