/* The files of the textures. EXR files are coded several at once, one to a worker. */
#include "bake/bake.h"
#include "io/counted.h"
#include "io/exr.h"
#include "io/path.h"
#include "io/read.h"
#include "io/write.h"

typedef struct page {
    const char *name, *path;
    exr_picture picture;
    sinew_bytes file;
    bool coded;
} page;

static sinew_bytes page_texels(const page *p)
{
    return (sinew_bytes){p->picture.texels,
                         (size_t)p->picture.width * p->picture.height * p->picture.texel};
}

/* Pages are numbered across the textures: each one's first, then each one's second. */
static page find_page(const sinew_bake *bake, const bake_files *files, uint32_t number)
{
    const sinew_vat *vat = &bake->vat;
    uint32_t texture = number % BAKE_TEXTURE_COUNT, index = number / BAKE_TEXTURE_COUNT;
    uint32_t first_frame = index * vat->frames_per_page;
    uint32_t frames = SINEW_MIN(vat->frames_per_page, vat->frame_count - first_frame);
    return (page){.name = files->pages[texture].items[index],
                  .picture = {vat->width, frames * vat->rows_per_frame, vat->texel,
                              bake->textures[texture] + first_frame * vat_frame_bytes(vat), ""}};
}

static void encode_page(void *pages, uint32_t index, uint32_t worker)
{
    page *p = (page *)pages + index;
    p->coded = sinew_exr_write(&p->picture, p->path);
    (void)worker;
}

static void decode_page(void *pages, uint32_t index, uint32_t worker)
{
    page *p = (page *)pages + index;
    p->coded = sinew_exr_decode(&p->picture, p->file);
    (void)worker;
}

/* Returns the first page that failed, or NULL. */
static const page *code_pages(sinew_context *context, sinew_job *job, page *pages, uint32_t count)
{
    sinew_parallel_for(context, job, pages, count);
    for (const page *p = pages; p < pages + count; p++)
        if (!p->coded)
            return p;
    return NULL;
}

typedef bool batch_step(sinew_arena *scratch, page *pages, uint32_t count, sinew_bake_format format,
                        const char *manifest_path);

static bool write_batch(sinew_arena *scratch, page *pages, uint32_t count, sinew_bake_format format,
                        const char *manifest_path)
{
    const char *folder = sinew_path_folder(scratch, manifest_path);
    for (page *p = pages; p < pages + count; p++) {
        sinew_bytes texels = page_texels(p);
        p->path = folder ? sinew_path_join(scratch, folder, p->name) : NULL;
        if (!p->path ||
            (format == SINEW_BAKE_RAW && !sinew_write_file(scratch->context, p->path, &texels, 1)))
            return false;
    }
    const page *failed =
        format == SINEW_BAKE_EXR ? code_pages(scratch->context, encode_page, pages, count) : NULL;
    return !failed || sinew_fail_as(scratch->context, SINEW_ERROR_FILE, "%s: cannot write it: %s",
                                    failed->path, failed->picture.why);
}

static bool read_batch(sinew_arena *scratch, page *pages, uint32_t count, sinew_bake_format format,
                       const char *manifest_path)
{
    for (page *p = pages; p < pages + count; p++) {
        if (!sinew_read_linked_file(scratch, manifest_path, p->name, NULL, &p->file))
            return false;
        if (format != SINEW_BAKE_RAW)
            continue;
        if (p->file.size != page_texels(p).size)
            return sinew_fail(scratch->context, "%s: it has %zu %s, and should have %zu", p->name,
                              COUNTED(p->file.size, "byte", "bytes"), page_texels(p).size);
        memcpy(p->picture.texels, p->file.data, p->file.size);
    }
    const page *failed =
        format == SINEW_BAKE_EXR ? code_pages(scratch->context, decode_page, pages, count) : NULL;
    return !failed || sinew_fail(scratch->context, "%s: %s", failed->name, failed->picture.why);
}

static bool for_each_batch(const sinew_bake *bake, const bake_files *files,
                           const char *manifest_path, batch_step *step, const char *task)
{
    sinew_context *context = bake->arena.context;
    uint32_t total = BAKE_TEXTURE_COUNT * vat_page_count(&bake->vat);
    bool ok = true;
    for (uint32_t first = 0, count; ok && first < total; first += count) {
        sinew_arena scratch = {.context = context};
        count = SINEW_MIN(sinew_worker_count(context), total - first);
        page *pages = SINEW_NEW(&scratch, page, count);
        for (uint32_t i = 0; pages && i < count; i++)
            pages[i] = find_page(bake, files, first + i);
        ok = pages && sinew_progress(context, task, (float)first / (float)total) &&
             step(&scratch, pages, count, files->format, manifest_path);
        sinew_arena_release(&scratch);
    }
    return ok && sinew_progress(context, task, 1);
}

bool sinew_pages_write(const sinew_bake *bake, const bake_files *files, const char *manifest_path)
{
    return for_each_batch(bake, files, manifest_path, write_batch, "writing textures");
}

bool sinew_pages_read(sinew_bake *bake, const bake_files *files, const char *manifest_path)
{
    return for_each_batch(bake, files, manifest_path, read_batch, "reading textures");
}
