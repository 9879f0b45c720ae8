#include "render_request.h"

#include "render/film.h"

#include <float.h>
#include <math.h>

enum { MAX_CROWD = 1000000 };

/* Checks what the flags cannot, and fills in the defaults that depend on other flags. */
static int complete(app *a, render_request *r)
{
    static const char *const sizes[2][2] = {{"1024x1024", "512x512"}, {"1600x900", "800x450"}};
    int format = find_extension(r->output, ".png|.webp|.gif");
    if (format < 0)
        return misuse("render", "-o takes a name that ends in .png, .webp or .gif, not '%s'",
                      r->output);
    r->animated = format > 0;
    if (!r->size)
        r->size = sizes[r->crowd > 0][r->animated];
    if (!parse_size(r->size, &r->width, &r->height))
        return misuse("render", BAD_SIZE, r->size);
    if (r->crowd && (r->deform == DEFORM_CPU || r->skinning >= 0 || r->tangents >= 0))
        return misuse("render",
                      "--deform cpu, --skinning and --tangents are for one character, and "
                      "a --crowd plays from baked textures");
    if (r->fade > 0 && !r->crowd)
        return misuse("render", "--fade is for a --crowd");
    if (!r->animated && (r->duration > 0 || r->fps > 0))
        app_warn(a, "a .png is one moment, and --duration and --fps have no effect");
    r->fps = r->fps > 0 ? r->fps : 25;
    if (isnan(r->yaw))
        r->yaw = r->crowd ? -12 : -25;
    if (isnan(r->pitch))
        r->pitch = r->crowd ? 18 : 10;
    return CARRY_ON;
}

int parse_render_request(app *a, render_request *r)
{
    *r = (render_request){.yaw = NAN,
                          .pitch = NAN,
                          .api = GRAPHICS_ANY,
                          .deform = -1,
                          .skinning = -1,
                          .tangents = -1};
    const flag flags[] = {
        {"-o", "OUT", "the .png, or animated .webp or .gif, to write", .required = true,
         .text = &r->output},
        {"--clip", "C", "a clip's name or 0-based index; may repeat (default: all)",
         .texts = &r->clips},
        GRAPH_FLAGS(r->graph),
        {"--time", "S", "the moment to draw, or to start from (default: 0)", .number = &r->time,
         .least = -FLT_MAX, .most = FLT_MAX},
        {"--crowd", "N", "draw N characters from baked textures", .count = &r->crowd, .least = 1,
         .most = MAX_CROWD},
        {"--seed", "N", "arrange the crowd another way (default: 0)", .count = &r->seed,
         .most = UINT32_MAX},
        {"--rate", "HZ", "frames a second to bake for a crowd (default: as sinew bake)",
         .number = &r->bake_rate, .least = 1, .most = 1000},
        {"--fade", "S", "a crowd plays the clips in turn, with cross-fades this long",
         .number = &r->fade, .least = 0.001, .most = 3600},
        {"--size", "WxH", "in pixels (default: 1024x1024, a crowd 1600x900; half if animated)",
         .text = &r->size},
        {"--yaw", "DEG", "the side to look from: 0 is +Z, 90 is +X (default: -25, a crowd -12)",
         .number = &r->yaw, .least = -360, .most = 360},
        {"--pitch", "DEG", "how far to look down (default: 10, a crowd 18)", .number = &r->pitch,
         .least = -90, .most = 90},
        {"--fps", "HZ", "an animation's frames a second (default: 25)", .number = &r->fps,
         .least = 1, .most = 240},
        {"--duration", "S", "an animation's length (default: one loop)", .number = &r->duration,
         .least = 0.001, .most = 3600},
        {"--backend", GRAPHICS_WORDS, "the graphics API (default: the first that works)",
         .choice = &r->api},
        {"--deform", "cpu|gpu", "where to deform one character (default: the GPU if it works)",
         .choice = &r->deform},
        {"--skinning", "lbs|dqs", "linear or dual quaternion (default: what the file names)",
         .choice = &r->skinning},
        {"--tangents", "skinned|mikktspace",
         "carry them along, or recompute them each frame (default: skinned)",
         .choice = &r->tangents},
        {0},
    };
    int status = app_start(
        a, &(usage){"render", "FILE", 1, 1,
                    "Draws a character or a crowd, without a display. FILE may be a bake's folder.",
                    "sinew render hero.glb --crowd 500 -o crowd.png", flags});
    if (status == CARRY_ON)
        status = check_graph_request("render", &r->graph, r->clips.count > 0);
    return status == CARRY_ON ? complete(a, r) : status;
}
