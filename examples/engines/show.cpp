#include "show.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace
{

bool read_seconds(const char *text, double &seconds)
{
    char *end = nullptr;
    seconds = strtod(text, &end);
    return end != text && *end == '\0' && std::isfinite(seconds);
}

} // namespace

stage::stage(const sinew_model_info &model)
{
    const auto [low, high] = model.bounds;
    const float size = model.size > 0 ? model.size : 1;
    target = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    eye = {target.x + 0.6F * size, target.y + 0.3F * size, target.z + 1.3F * size};
    nearest = size / 20;
    farthest = size * 50;
}

void save_picture(sinew_pixels pixels, const char *path)
{
    for (size_t i = 0; i < size_t{pixels.width} * pixels.height; i++)
        pixels.rgba[4 * i + 3] = 255;
    const std::unique_ptr<sinew_context, void (*)(sinew_context *)> context(
        sinew_context_create(nullptr), sinew_context_destroy);
    if (!context)
        throw std::bad_alloc();
    if (!sinew_pixels_save(context.get(), &pixels, 1, 0, path))
        throw std::runtime_error(sinew_context_error(context.get()));
}

int run_show(int argc, char **argv, show *in_engine)
{
    double seconds = 0;
    if (argc > 3 && (argc != 5 || !read_seconds(argv[3], seconds))) {
        fprintf(stderr, "usage: %s [FILE [CLIP [SECONDS PICTURE.png]]]\n", argv[0]);
        return 2;
    }
    try {
        character hero(argc > 1 ? argv[1] : "assets/demo.glb", argc > 2 ? argv[2] : "0");
        in_engine(hero, seconds, argc == 5 ? argv[4] : nullptr);
        return 0;
    } catch (const std::exception &failure) {
        fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
