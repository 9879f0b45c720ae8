/* sinew diff */
#include "print.h"
#include "subjects.h"

#include <math.h>
#include <stdlib.h>

typedef struct row {
    const char *name;
    uint32_t clips[2]; /* SINEW_NONE in both for the rest pose */
    sinew_difference difference;
} row;

typedef struct report {
    subject sides[2];
    row *rows; /* the rest pose, then the clips that both have */
    uint32_t row_count;
    bool *taken; /* each of the second's clips */
} report;

/* The first free clip of that name; failing that, the one in the same place if neither has a
 * namesake and the two have as many clips. */
static uint32_t find_counterpart(const report *r, uint32_t clip)
{
    const subject *first = &r->sides[0], *second = &r->sides[1];
    for (uint32_t i = 0; i < second->clip_count; i++)
        if (!r->taken[i] &&
            strcmp(subject_clip(second, i).name, subject_clip(first, clip).name) == 0)
            return i;
    if (first->clip_count != second->clip_count || r->taken[clip])
        return SINEW_NONE;
    for (uint32_t i = 0; i < first->clip_count; i++)
        if (strcmp(subject_clip(first, i).name, subject_clip(second, clip).name) == 0)
            return SINEW_NONE;
    return clip;
}

static void warn_of_lone_clips(app *a, const subject *s, uint32_t count, const char *example)
{
    if (count > 0)
        app_warn(a, "%s: the other version lacks %s, such as \"%s\"", s->path,
                 format_count(count, "clip", "clips").text, example);
}

static void pair_clips(app *a, report *r, const uint32_t *clips, uint32_t count, bool all)
{
    uint32_t lone[2] = {0};
    const char *example[2] = {0};
    r->rows[r->row_count++] =
        (row){"(rest)", {SINEW_NONE, SINEW_NONE}, sinew_difference_defaults()};
    for (uint32_t i = 0; i < count; i++) {
        const char *name = subject_clip(&r->sides[0], clips[i]).name;
        uint32_t other = find_counterpart(r, clips[i]);
        if (other == SINEW_NONE) {
            lone[0]++;
            example[0] = name;
            continue;
        }
        r->taken[other] = true;
        r->rows[r->row_count++] = (row){name, {clips[i], other}, sinew_difference_defaults()};
        float ends[] = {subject_clip(&r->sides[0], clips[i]).end,
                        subject_clip(&r->sides[1], other).end};
        if (fabsf(ends[0] - ends[1]) > 1e-4f)
            app_warn(a, "clip \"%s\" lasts %g s in the first and %g s in the second", name, ends[0],
                     ends[1]);
    }
    for (uint32_t i = 0; all && i < r->sides[1].clip_count; i++) {
        if (!r->taken[i]) {
            lone[1]++;
            example[1] = subject_clip(&r->sides[1], i).name;
        }
    }
    for (int side = 0; side < 2; side++)
        warn_of_lone_clips(a, &r->sides[side], lone[side], example[side]);
}

static sinew_diff_side version_of(const subject *s, uint32_t clip)
{
    return (sinew_diff_side){s->bake ? NULL : s->model, s->bake, clip};
}

/* The name of the mesh or the joint where the difference is largest. */
static const char *name_place(const subject *s, const sinew_difference *d)
{
    if (d->joint != SINEW_NONE)
        return sinew_skeleton_joint(sinew_model_skeleton(s->model), d->joint)->name;
    return sinew_mesh_describe(
               sinew_model_mesh(s->model, sinew_model_part(s->model, d->part)->mesh))
        ->name;
}

static float find_largest(const report *r)
{
    float largest = 0;
    for (uint32_t i = 0; i < r->row_count; i++)
        largest = fmaxf(largest, r->rows[i].difference.largest);
    return largest;
}

static void print_report(const report *r)
{
    float size = r->sides[0].info->size;
    int width = 0;
    for (uint32_t i = 0; i < r->row_count; i++)
        width = text_width(r->rows[i].name) > width ? text_width(r->rows[i].name) : width;
    printf("%-*s  %-24s  %-24s  %s\n", width, "clip", "largest", "typical (mean)", "worst at");
    for (const row *each = r->rows; each < r->rows + r->row_count; each++) {
        const sinew_difference *d = &each->difference;
        print_column(*each->name ? each->name : "-", width);
        printf("  %-24s  %-24s", format_error(d->largest, size).text,
               format_error(d->mean, size).text);
        if (d->largest > 0) {
            printf("  %.4g s, ", d->time);
            if (d->joint == SINEW_NONE)
                printf("vertex %u of ", d->vertex);
            printf(d->joint == SINEW_NONE ? "mesh \"" : "joint \"");
            print_text(stdout, name_place(&r->sides[0], d));
            putchar('"');
        }
        putchar('\n');
    }
    printf("\nLargest distance: %s\n", format_error(find_largest(r), size).text);
}

static json_t *describe_row(const report *r, const row *each)
{
    const sinew_difference *d = &each->difference;
    return json_pack("{ss so so sf sf s{sf ss so so so}}", "name", each->name, "first",
                     json_index(each->clips[0]), "second", json_index(each->clips[1]), "largest",
                     d->largest, "typical", d->mean, "worst", "time", d->time, "name",
                     name_place(&r->sides[0], d), "part", json_index(d->part), "vertex",
                     json_index(d->vertex), "joint", json_index(d->joint));
}

static json_t *describe_report(const app *a, const report *r)
{
    json_t *clips = json_array();
    for (uint32_t i = 1; clips && i < r->row_count; i++)
        clips = json_with(clips, describe_row(r, &r->rows[i]));
    return json_pack("{sf sf so so sO}", "size", r->sides[0].info->size, "largest", find_largest(r),
                     "rest", describe_row(r, r->rows), "clips", clips, "warnings", a->warnings);
}

static int diff(app *a, report *r, word_list words, bool as_json)
{
    const subject *first = &r->sides[0], *second = &r->sides[1];
    r->rows = calloc(first->clip_count + 1, sizeof *r->rows);
    r->taken = calloc(second->clip_count + 1, sizeof *r->taken);
    if (!r->rows || !r->taken)
        return app_out_of_memory(a);
    uint32_t count, *clips = subject_find_clips(a, first, words, &count);
    if (!clips)
        return EXIT_FAILED;
    pair_clips(a, r, clips, count, words.count == 0);
    free(clips);
    if (r->row_count == 1 && count > 0 && second->clip_count > 0)
        return app_refuse(
            a, "%s and %s: no clip of one has its name in the other, as \"%s\" and \"%s\"",
            first->path, second->path, subject_clip(first, 0).name, subject_clip(second, 0).name);

    for (row *each = r->rows; each < r->rows + r->row_count; each++) {
        const sinew_diff_side versions[] = {version_of(first, each->clips[0]),
                                            version_of(second, each->clips[1])};
        if (!sinew_diff(a->context, &versions[0], &versions[1], &each->difference))
            return app_refuse(a, "%s and %s: %s", first->path, second->path,
                              sinew_context_error(a->context));
    }
    app_progress(a, "", 1);
    if (as_json)
        return print_json(describe_report(a, r)) ? EXIT_OK : app_out_of_memory(a);
    print_report(r);
    return EXIT_OK;
}

int command_diff(app *a)
{
    word_list clips;
    bool as_json = false;
    const flag flags[] = {
        {"--clip", "C", "a clip of A, by name or 0-based index; repeat for more (default: all)",
         .texts = &clips},
        {"--json", NULL, "print JSON", .on = &as_json},
        {0},
    };
    int status = app_start(a, &(usage){"diff", "A B", 2, 2,
                                       "Plays two versions of an animation and reports, for each "
                                       "clip, the largest and the typical\n"
                                       "distance between them. Either may be a bake's folder.",
                                       "sinew diff hero.fbx hero.glb", flags});
    if (status != CARRY_ON)
        return status;
    report r = {0};
    bool opened = subject_open(a, a->files.items[0], &r.sides[0]) &&
                  subject_open(a, a->files.items[1], &r.sides[1]);
    status = opened ? diff(a, &r, clips, as_json) : EXIT_FAILED;
    free(r.taken);
    free(r.rows);
    subject_close(&r.sides[1]);
    subject_close(&r.sides[0]);
    return status;
}
