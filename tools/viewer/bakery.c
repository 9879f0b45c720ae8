#include "bakery.h"

void bakery_write(bakery *b, asset *source, uint32_t chosen_clip, const char *folder)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.mode = (sinew_bake_mode)b->mode;
    options.format = (sinew_bake_format)b->format;
    options.target = b->target > 0 ? sinew_bake_target_name(b->target - 1) : NULL;
    options.max_error = (sinew_budget){b->has_budget ? b->budget_percent / 100 : 0, true};
    options.rate = (float)b->rate;
    options.uneven = b->uneven && b->has_budget && b->rate == 0;
    options.power_of_two = b->power_of_two;
    options.locals = b->locals;
    options.in_place = b->in_place;
    options.lod_count = b->lod_count;
    task_start(
        &b->task, make_bake,
        baking_create(source, options, b->only_chosen_clip ? chosen_clip : SINEW_NONE, folder));
}

void bakery_bake_in_memory(bakery *b, asset *source)
{
    task_start(&b->task, make_bake, baking_create(source, sinew_bake_defaults(), SINEW_NONE, NULL));
}

bool bakery_tend(bakery *b, const asset *shown, notice *n)
{
    task *t = &b->task;
    if (!task_has_finished(t))
        return false;
    baking *ended = t->data;
    if (!t->succeeded && t->cancelled)
        notice_tell(n, "The bake was cancelled.");
    else if (!t->succeeded)
        notice_complain(n, &t->why);
    else if (ended->folder)
        notice_tell(n, "Baked into %s", ended->folder);
    if (t->succeeded && ended->source == shown) {
        bakery_forget(b);
        b->latest = ended;
        b->warnings = t->warnings;
        t->warnings = (text_list){0};
    }
    task_clear(t);
    if (ended != b->latest)
        baking_destroy(ended);
    return true;
}

void bakery_forget(bakery *b)
{
    baking_destroy(b->latest);
    b->latest = NULL;
    text_list_clear(&b->warnings);
}

void bakery_close(bakery *b)
{
    task_cancel(&b->task);
    baking_destroy(task_clear(&b->task));
    bakery_forget(b);
}
