/* Choosing the kind of texel, and with it each clip's frames. */
#include "bake/files/names.h"
#include "bake/make/baker.h"

/* The share of the budget that rounding may take. The rest decides the rate, which grows with the
 * root of what is lost: up to here, a smaller texel makes the smaller bake. */
#define IF_NEXT_IS_LARGER 0.7f
#define IF_NEXT_IS_AS_LARGE 0.35f
#define IF_LAST 0.9f

#define FINEST_SHARE 4e-6f /* of the size: what floats can promise between frames */

/* From the coarsest. Of one texel's files, the one that most programs read comes first. */
static const storage all_storages[] = {
    {SINEW_BAKE_PNG8, SINEW_TEXEL_UNORM8},     {SINEW_BAKE_KTX2, SINEW_TEXEL_UNORM8},
    {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM8},      {SINEW_BAKE_EXR, SINEW_TEXEL_HALF},
    {SINEW_BAKE_KTX2, SINEW_TEXEL_HALF},       {SINEW_BAKE_RAW, SINEW_TEXEL_HALF},
    {SINEW_BAKE_PNG_SPLIT, SINEW_TEXEL_SPLIT}, {SINEW_BAKE_PNG16, SINEW_TEXEL_UNORM16},
    {SINEW_BAKE_KTX2, SINEW_TEXEL_UNORM16},    {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM16},
    {SINEW_BAKE_EXR, SINEW_TEXEL_FLOAT},       {SINEW_BAKE_KTX2, SINEW_TEXEL_FLOAT},
    {SINEW_BAKE_RAW, SINEW_TEXEL_FLOAT},       {0},
};

enum { GRADES = 4 };

static int grade_of(sinew_texel texel)
{
    return texel == SINEW_TEXEL_UNORM8  ? 0
           : texel == SINEW_TEXEL_HALF  ? 1
           : texel == SINEW_TEXEL_FLOAT ? 3
                                        : 2;
}

static const storage *offered_storages(const baker *b)
{
    return b->target ? b->target->storages : all_storages;
}

static bool refuse_storage(baker *b)
{
    const sinew_bake_options *o = &b->options;
    const char *list = "";
    for (const storage *s = offered_storages(b); list && s->format; s++)
        if (b->target || s->format == o->format)
            list = sinew_arena_format(&b->arena, "%s%s%s as %s", list, *list ? ", " : "",
                                      sinew_bake_formats[s->format], sinew_bake_texels[s->texel]);
    return list && sinew_fail(b->context, "%s cannot take that %s; it has %s",
                              b->target ? b->target->name : "the format",
                              o->has_texel ? "precision" : "format", list);
}

/* The first that is allowed of each grade, from the coarsest. Returns their number. */
static uint32_t list_choices(baker *b, storage choices[GRADES])
{
    const sinew_bake_options *o = &b->options;
    uint32_t count = 0;
    for (int grade = 0; grade < GRADES; grade++) {
        for (const storage *s = offered_storages(b); s->format; s++) {
            bool is_asked_texel = s->texel == o->texel || (grade == 2 && grade_of(o->texel) == 2);
            if (grade_of(s->texel) == grade && (!o->format || s->format == o->format) &&
                (!o->has_texel || is_asked_texel)) {
                choices[count++] = *s;
                break;
            }
        }
    }
    return count > 0 ? count : refuse_storage(b);
}

/* Bones are so few that they get the finest. Vertices get halves, or what is nearest. */
static storage choose_by_default(const baker *b, const storage *choices, uint32_t count)
{
    for (uint32_t i = 0; b->bone_count == 0 && i < count; i++)
        if (grade_of(choices[i].texel) > 0)
            return choices[i];
    return choices[count - 1];
}

static void set_default_frames(baker *b)
{
    for (take *t = b->takes; t < b->takes + b->take_count; t++)
        t->frame_count = sinew_default_steps(t, b->options.rate) + 1;
}

/* Frames may fall anywhere, so the ranges come from the whole of each clip. */
static bool survey_throughout(baker *b)
{
    bool ok = true;
    for (take *t = b->takes; ok && t < b->takes + b->take_count; t++) {
        sinew_arena scratch = {.context = b->context};
        time_list times = {0};
        const uint32_t steps =
            (uint32_t)fmin(sinew_default_steps(t, 120), sinew_most_steps(t->knots.count));
        for (uint32_t i = 0; ok && i < steps; i++)
            ok = SINEW_PUSH(&scratch, &times, even_time(t, i, steps).time);
        for (size_t i = 0; ok && i < t->knots.count; i++)
            ok = SINEW_PUSH(&scratch, &times, t->knots.items[i]) &&
                 (!t->may_jump || SINEW_PUSH(&scratch, &times, nextafterf(t->knots.items[i], 0)));
        ok = ok && sinew_baker_survey(b, t, &times);
        sinew_arena_release(&scratch);
    }
    return ok;
}

/* The shortest number that gives the take its frames. One rounded up would give it one more. */
static double round_rate(const take *t)
{
    const uint32_t steps = t->frame_count - 1;
    const double exact = steps / (double)t->info.period;
    for (int scale = 1; scale < 1000000; scale *= 10) {
        const double rate = floor(exact * scale * (1 + 1e-6)) / scale;
        if (rate > 0 && sinew_default_steps(t, (float)rate) == steps)
            return rate;
    }
    return exact;
}

static bool refuse_rate(baker *b, const take *t)
{
    if (t->times)
        return sinew_fail(
            b->context,
            "clip \"%s\" misses the budget at every even rate; leave out `rate`, for uneven frames",
            t->info.name);
    return sinew_fail(
        b->context,
        "clip \"%s\" misses the budget at %g Hz; it holds at %.9g Hz, or leave out `rate`",
        t->info.name, b->options.rate, round_rate(t));
}

static bool find_frames(baker *b, take *t, bool *found)
{
    if ((!b->options.uneven || t->info.period == 0) && !sinew_find_even_frames(b, t, found))
        return false;
    return *found || b->foreign || sinew_find_uneven_frames(b, t, found);
}

/* Leaves `*missed` at a take that nothing holds. A fixed rate that misses is an error if `is_last`.
 */
static bool fit_frames(baker *b, bool is_last, const take **missed)
{
    const bool is_fixed = b->options.rate > 0;
    for (uint32_t i = 0; i < b->take_count; i++) {
        take *t = &b->takes[i];
        bool found = false;
        if (is_fixed && !sinew_holds_evenly(b, t, t->frame_count - 1, &found))
            return false;
        if (found)
            continue;
        if ((!is_fixed || is_last) && !find_frames(b, t, &found))
            return false;
        if (found && is_fixed)
            return refuse_rate(b, t);
        if (!found) {
            *missed = t;
            break;
        }
    }
    return true;
}

/* What would give finer texels than these, as the end of a sentence. */
static const char *advise_finer(const baker *b, storage chosen)
{
    const char *advice = chosen.texel == SINEW_TEXEL_FLOAT ? "" : ", or use another `target`";
    for (const storage *s = offered_storages(b); s->format; s++) {
        if (grade_of(s->texel) <= grade_of(chosen.texel))
            continue;
        if (s->format == chosen.format)
            return ", or use a finer `texel`";
        advice = ", or use a finer `format`";
    }
    return advice;
}

static bool refuse_budget(baker *b, storage finest, float rounding, const take *missed)
{
    if (missed && b->target && b->foreign)
        return sinew_fail(b->context,
                          "clip \"%s\" misses the budget at every even rate, and %s has no uneven "
                          "frames; allow more, or use another target",
                          missed->info.name, b->target->name);
    const float least =
        fmaxf(fmaxf(2 * rounding, FINEST_SHARE * b->model->info.size), missed ? 4 * b->budget : 0);
    return sinew_fail(b->context,
                      "an error of %g cannot be met with %s texels; allow about %.2g (%.2g%%)%s",
                      b->budget, sinew_bake_texels[finest.texel], least,
                      100 * least / b->model->info.size, advise_finer(b, finest));
}

/* Another tool's layout rounds when it is written, and only then. */
static void use_storage(baker *b, storage chosen)
{
    b->foreign_texel = chosen.texel;
    b->storage = (storage){chosen.format, b->foreign ? SINEW_TEXEL_FLOAT : chosen.texel};
    sinew_baker_set_codings(b);
}

/* Half a step on every axis. */
static float bound_foreign_rounding(const baker *b)
{
    const sinew_texel texel = b->foreign_texel;
    sinew_box offsets = BOX_EMPTY;
    for (const take *t = b->takes; t < b->takes + b->take_count; t++)
        offsets = box_union(offsets,
                            (sinew_box){vec3_load(t->range.least.at), vec3_load(t->range.most.at)});
    const float steps = texel == SINEW_TEXEL_HALF    ? 0x1p11f
                        : texel == SINEW_TEXEL_FLOAT ? 0x1p22f
                                                     : texel_levels(texel);
    return box_diagonal(b->foreign->widen(sinew_box_change_axes(offsets, b->target->axes))) /
           (2 * steps);
}

/* It may stop once it is above `enough`. */
static bool find_rounding(baker *b, float enough, float *rounding)
{
    *rounding = b->foreign ? bound_foreign_rounding(b) : 0;
    for (uint32_t i = 0; !b->foreign && i < b->take_count && *rounding <= enough; i++)
        if (!sinew_baker_rounding(b, &b->takes[i], rounding))
            return false;
    return true;
}

static bool choose_by_budget(baker *b, const storage *choices, uint32_t count)
{
    const take *missed = NULL;
    float rounding = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count;
        const float share = is_last ? IF_LAST
                            : grade_of(choices[i].texel) == 1 && grade_of(choices[i + 1].texel) == 2
                                ? IF_NEXT_IS_AS_LARGE
                                : IF_NEXT_IS_LARGER;
        use_storage(b, choices[i]);
        missed = NULL;
        if (!find_rounding(b, is_last ? INFINITY : share * b->aim, &rounding))
            return false;
        if (rounding > share * b->aim)
            continue;
        b->allowance = b->aim - (b->foreign ? rounding : 0);
        if (!fit_frames(b, is_last, &missed))
            return false;
        if (!missed)
            return true;
    }
    return refuse_budget(b, choices[count - 1], rounding, missed);
}

bool sinew_baker_choose_storage(baker *b)
{
    storage choices[GRADES];
    const uint32_t count = list_choices(b, choices);
    if (count == 0)
        return false;
    set_default_frames(b);
    use_storage(b, choose_by_default(b, choices, count));
    return b->budget == 0 || (survey_throughout(b) && choose_by_budget(b, choices, count));
}
