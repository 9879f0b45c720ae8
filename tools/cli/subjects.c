#include "subjects.h"

#include "clips.h"

/* Takes one of the two. Neither means that making it failed. */
static bool adopt(app *a, subject *s, sinew_model *model, sinew_bake *bake)
{
    if (!model && !bake)
        app_fail(a);
    else if (!subject_adopt(a->context, s, model, bake))
        app_out_of_memory(a);
    else
        return true;
    return false;
}

bool subject_open(app *a, const char *path, subject *s)
{
    *s = (subject){.path = path};
    if (is_folder(path))
        return adopt(a, s, NULL, sinew_bake_load(a->context, path, &a->load));
    sinew_model *model = app_load_model(a, path);
    return model && adopt(a, s, model, NULL);
}

bool subject_replace(app *a, subject *s, sinew_model *model, sinew_bake *bake)
{
    subject_close(s);
    *s = (subject){.path = s->path};
    return adopt(a, s, model, bake);
}

bool subject_open_model(app *a, const char *path, subject *s)
{
    if (!is_folder(path))
        return subject_open(a, path, s);
    *s = (subject){0};
    app_refuse(a, "%s: it is a folder, and this command needs a model's file", path);
    return false;
}

static const char *name_clip(const void *s, uint32_t clip)
{
    return subject_clip(s, clip).name;
}

bool subject_find_clip(app *a, const subject *s, const char *word, uint32_t *clip)
{
    return find_clip(a, &(clip_list){s->path, s->clip_count, name_clip, s}, word, clip);
}

uint32_t *subject_find_clips(app *a, const subject *s, word_list words, uint32_t *count)
{
    return find_clips(a, &(clip_list){s->path, s->clip_count, name_clip, s}, words, count);
}
