#include "targets.h"

#include "base/crc32.h"
#include "bundle.h"
#include "io/bytes.h"
#include "io/image_kind.h"
#include "io/texels.h"
#include "play.h"
#include "rework.h"

static bool try_bytes(trial *t, sinew_bytes file, const char *path)
{
    sinew_scene *scene = sinew_scene_read(t->context, file, path, NULL);
    if (!CHECKED(t, scene)) {
        if (!strstr(sinew_context_error(t->context), path))
            trial_abort(t, "the error does not name the file", path);
        return false;
    }
    sinew_model *model = sinew_scene_compile(t->context, scene);
    if (CHECKED(t, model)) {
        play_model(t, model);
        rework(t, scene, model);
    }
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
    return true;
}

static bool try_scene(trial *t, const char *path)
{
    return try_bytes(t, t->file, path);
}

static uint8_t *put_chunk(uint8_t *at, const char *type, sinew_bytes contents, int padding)
{
    const uint32_t size = ((uint32_t)contents.size + 3) / 4 * 4;
    memcpy(at, &size, 4);
    memcpy(at + 4, type, 4);
    memcpy(memset(at + 8, padding, size), contents.data, contents.size);
    return at + 8 + size;
}

/* JSON with a BUNDLE_GLB_CHUNK becomes a GLB whose lengths are right, however it was altered. */
static bool try_gltf(trial *t, const char *path)
{
    sinew_bytes binary;
    if (!bundle_find(t->input, BUNDLE_GLB_CHUNK, &binary))
        return try_scene(t, path);
    uint8_t *glb = SCRATCH(t, uint8_t, t->file.size + binary.size + 36);
    const uint8_t *end = put_chunk(put_chunk(glb + 12, "JSON", t->file, ' '), "BIN", binary, 0);
    const uint32_t header[] = {load_u32((const uint8_t *)"glTF"), 2, (uint32_t)(end - glb)};
    return try_bytes(t, (sinew_bytes){memcpy(glb, header, sizeof header), header[2]}, path);
}

/* With its size and checksum made right, or nothing altered would get past the header. */
static sinew_bytes seal(trial *t, sinew_bytes file)
{
    enum { CHECKSUM_AT = 12, SIZE_AT = 16, HEADER_BYTES = 32 };
    uint8_t *sealed = memcpy(trial_scratch(t, file.size / 64 + 1, 64), file.data, file.size);
    if (file.size >= HEADER_BYTES) {
        memcpy(sealed + SIZE_AT, &(uint64_t){file.size}, sizeof(uint64_t));
        const uint32_t checksum = sinew_crc32(sealed + SIZE_AT, file.size - SIZE_AT);
        memcpy(sealed + CHECKSUM_AT, &checksum, sizeof checksum);
    }
    return (sinew_bytes){sealed, file.size};
}

static bool try_model_file(trial *t, const char *path)
{
    (void)path;
    sinew_model *model = sinew_model_open(t->context, seal(t, t->file));
    if (!CHECKED(t, model))
        return false;
    play_model(t, model);
    sinew_scene *scene = t->job > 0 ? sinew_model_to_scene(t->context, model) : NULL;
    if (t->job > 0 && CHECKED(t, scene))
        rework(t, scene, model);
    sinew_scene_destroy(scene);
    sinew_model_destroy(model);
    return true;
}

static bool try_bake(trial *t, const char *path)
{
    sinew_bake *bake = sinew_bake_load(t->context, path, NULL);
    if (!CHECKED(t, bake))
        return false;
    play_bake(t, bake);
    sinew_bake_destroy(bake);
    return true;
}

static bool try_pcx(trial *t, const char *path)
{
    (void)path;
    if (sinew_image_kind(t->file) != IMAGE_PCX)
        return false;
    sinew_pixels *pixels = sinew_pixels_decode(t->context, t->file);
    if (!CHECKED(t, pixels))
        return false;
    sinew_crc32(pixels->rgba, (size_t)pixels->width * pixels->height * 4);
    sinew_pixels_destroy(pixels);
    return true;
}

/* The decoder is told what to expect, so it is told what the file says. */
static bool try_ktx2(trial *t, const char *path)
{
    enum { WIDTH_AT = 20, HEIGHT_AT = 24, MAX_SIDE = 255 };
    (void)path;
    const bool has_size = t->file.size >= HEIGHT_AT + sizeof(uint32_t);
    texel_image image = {has_size ? load_u32(t->file.data + WIDTH_AT) & MAX_SIDE : 1,
                         has_size ? load_u32(t->file.data + HEIGHT_AT) & MAX_SIDE : 1};
    for (image.texel = SINEW_TEXEL_HALF; image.texel < SINEW_TEXEL_SPLIT; image.texel++) {
        image.texels = SCRATCH(t, uint8_t, image_bytes(&image).size);
        if (CHECKED(t, sinew_ktx2_decode(t->context, t->file, &image)))
            return true;
    }
    return false;
}

static const fuzz_target targets[] = {
    {"gltf", try_gltf, "a.gltf", true},
    {"glb", try_scene, "a.glb", true},
    {"fbx-text", try_scene, "a.fbx", true},
    {"fbx-binary", try_scene, "a.fbx", true},
    {"collada", try_scene, "a.dae", true},
    {"md2", try_scene, "a.md2", true},
    {"iqm", try_scene, "a.iqm", true},
    {"bvh", try_scene, "a.bvh", true},
    {"sinew", try_model_file, NULL, true},
    {"bake", try_bake, TRIAL_FOLDER},
    {"pcx", try_pcx},
    {"ktx2", try_ktx2},
    {"graph", try_graph},
    {"map", try_map},
};

const fuzz_target *target_at(size_t index)
{
    return index < SINEW_COUNT(targets) ? &targets[index] : NULL;
}

const fuzz_target *find_target(const char *name)
{
    for (size_t i = 0; i < SINEW_COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

bool run_target(const fuzz_target *target, trial *t)
{
    trial_begin(t);
    const bool loaded = target->run(t, target->path);
    trial_end(t);
    return loaded;
}
