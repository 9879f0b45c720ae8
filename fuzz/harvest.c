/* Linked into test programs, between them and the parsers. While SINEW_HARVEST names a folder, each
 * file that they generate and that loads is kept there, as an input for its parser's target. */
#include "base/crc32.h"
#include "formats/source.h"
#include "harness/bundle.h"
#include "io/bytes.h"
#include "io/path.h"
#include "io/read.h"
#include "io/texels.h"

#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

/* Tests that alter a file byte by byte make thousands of one size. */
enum { MAX_INPUT_BYTES = 96 << 10, KEPT_OF_A_SIZE = 3 };

typedef struct crop {
    sinew_context *context; /* the parser's, whose `reading` is borrowed; NULL if none is kept */
    sinew_context_options before;
    struct crop *outer; /* a parser may call another */
    sinew_arena arena;
    SINEW_LIST(uint8_t) bundle;
} crop;

static crop *open_crop;

static void append(crop *c, const void *data, size_t size)
{
    if (size == 0)
        return;
    if (!SINEW_RESERVE(&c->arena, &c->bundle, size))
        abort();
    memcpy(c->bundle.items + c->bundle.count, data, size);
    c->bundle.count += size;
}

static void append_mark(crop *c, const char *name)
{
    append(c, BUNDLE_MARK, strlen(BUNDLE_MARK));
    append(c, name, strlen(name));
    append(c, "\n", 1);
}

static void add_file(void *user, const char *path)
{
    crop *c = open_crop;
    sinew_bytes contents;
    if (c->before.reading && !c->outer)
        c->before.reading(user, path);
    if (!sinew_read_file(&c->arena, path, &contents))
        return;
    if (c->bundle.count > 0)
        append_mark(c, sinew_path_name(path));
    append(c, contents.data, contents.size);
}

/* With no `first`, the first file that the parser reads takes its place. */
static void begin(crop *c, sinew_context *context, sinew_bytes first)
{
    *c = (crop){0};
    if (!getenv("SINEW_HARVEST"))
        return;
    *c = (crop){context, context->options, open_crop, {.context = sinew_context_create(NULL)}};
    open_crop = c;
    context->options.reading = add_file;
    append(c, first.data, first.size);
}

static void keep(crop *c, const char *target)
{
    const size_t size = c->bundle.count;
    const char *path =
        sinew_arena_format(&c->arena, "%s/%s/%zu-%u", getenv("SINEW_HARVEST"), target, size,
                           sinew_crc32(c->bundle.items, size) % KEPT_OF_A_SIZE);
    FILE *file = size <= MAX_INPUT_BYTES ? fopen(path, "wbx") : NULL;
    if (file && (fwrite(c->bundle.items, 1, size, file) != size || fclose(file) != 0))
        abort();
}

/* Leaves a GLB's JSON, and its binary chunk if it has one. */
static void take_glb_apart(crop *c)
{
    enum { JSON_SIZE_AT = 12, JSON_AT = 20, CHUNK_HEADER_BYTES = 8 };
    const sinew_bytes glb = {c->bundle.items, c->bundle.count};
    const size_t json_size = load_u32(glb.data + JSON_SIZE_AT),
                 binary_at = JSON_AT + json_size + CHUNK_HEADER_BYTES;
    memset(&c->bundle, 0, sizeof c->bundle);
    append(c, glb.data + JSON_AT, json_size);
    append_mark(c, BUNDLE_GLB_CHUNK);
    if (binary_at < glb.size)
        append(c, glb.data + binary_at, glb.size - binary_at);
}

static void end(crop *c, const char *target, bool loaded)
{
    if (!c->context)
        return;
    if (loaded)
        keep(c, target);
    if (loaded && strcmp(target, "glb") == 0) {
        take_glb_apart(c);
        keep(c, "gltf");
    }
    c->context->options = c->before;
    open_crop = c->outer;
    sinew_arena_release(&c->arena);
    sinew_context_destroy(c->arena.context);
}

/* Defines what the linker's --wrap puts in the place of `name`. */
#define WRAP(type, name, parameters, arguments, context, first, target)                            \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrap_##name parameters __asm__("__wrap_" #name);                                          \
    type wrap_##name parameters                                                                    \
    {                                                                                              \
        crop c;                                                                                    \
        begin(&c, context, first);                                                                 \
        type result = real_##name arguments;                                                       \
        end(&c, target, result);                                                                   \
        return result;                                                                             \
    }

#define WRAP_READER(name, target)                                                                  \
    WRAP(bool, name, (const sinew_source *source), (source), source->context, source->bytes, target)
#define WRAP_BYTES(type, name, target)                                                             \
    WRAP(type, name, (sinew_context * context, sinew_bytes file), (context, file), context, file,  \
         target)

static bool starts_with(sinew_bytes file, const char *text)
{
    return file.size >= strlen(text) && memcmp(file.data, text, strlen(text)) == 0;
}

/* clang-format off */
WRAP_READER(sinew_gltf_read, starts_with(source->bytes, "glTF") ? "glb" : "gltf")
WRAP_READER(sinew_fbx_read, starts_with(source->bytes, "Kaydara") ? "fbx-binary" : "fbx-text")
WRAP_READER(sinew_collada_read, "collada")
WRAP_READER(sinew_md2_read, "md2")
WRAP_READER(sinew_iqm_read, "iqm")
WRAP_READER(sinew_bvh_read, "bvh")
WRAP_BYTES(sinew_model *, sinew_model_open, "sinew")
WRAP_BYTES(sinew_blueprint *, sinew_blueprint_read, "graph")
WRAP_BYTES(sinew_rig_map *, sinew_rig_map_read, "map")
WRAP(sinew_blueprint *, sinew_blueprint_load, (sinew_context *context, const char *path),
     (context, path), context, (sinew_bytes){0}, "graph")
WRAP(sinew_bake *, sinew_bake_load,
     (sinew_context *context, const char *path, const sinew_load_options *options),
     (context, path, options), context, (sinew_bytes){0}, "bake")
WRAP(sinew_bake *, sinew_bake_read,
     (sinew_context *context, const char *path, const char *root, sinew_bake *spent),
     (context, path, root, spent), context, (sinew_bytes){0}, "bake")
WRAP(sinew_model *, sinew_model_decode, (sinew_arena *arena, sinew_bytes file),
     (arena, file), arena->context, file, "sinew")
WRAP(bool, sinew_pcx_decode, (sinew_context *context, sinew_bytes file, sinew_pixels **pixels),
     (context, file, pixels), context, file, "pcx")
WRAP(bool, sinew_ktx2_decode, (sinew_context *context, sinew_bytes file, const texel_image *image),
     (context, file, image), context, file, "ktx2")
/* clang-format on */
