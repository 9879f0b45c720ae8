#include "stage.h"

typedef struct player {
    test_bed *bed;
    const sinew_model *model;
    const sinew_bake *bake; /* or NULL */
    float *vertices;
} player;

static void play(void *user, uint32_t clip, float seconds, need wanted)
{
    (void)wanted;
    player *p = user;
    if (p->bake)
        assert_true(sinew_bake_deform(p->bake, clip, seconds, SINEW_LAYOUT_NORMAL, p->vertices));
    else
        memcpy(p->vertices, bed_deform(p->bed, p->model, clip, seconds),
               sinew_model_describe(p->model)->padded_vertex_count * sizeof(posed_vertex));
}

actor hire(test_bed *bed, const sinew_model *model, const sinew_bake *bake)
{
    uint32_t count = sinew_model_describe(model)->padded_vertex_count;
    sinew_layout layout = bake ? SINEW_LAYOUT_NORMAL : SINEW_LAYOUT_TANGENT;
    player *p = SINEW_NEW(bed->arena, player, 1);
    *p = (player){bed, model, bake, SINEW_NEW(bed->arena, float, (size_t)layout *count)};
    return (actor){play, p, p->vertices, count, layout};
}

static void ignore_progress(void *user, float done)
{
    (void)user, (void)done;
}

sinew_pixels draw_on(test_bed *bed, graphics api, const sinew_model *model, show *s,
                     environment *light, uint32_t side, fault *why)
{
    figure_options options = {s->actor.layout, s->bake ? sinew_bake_describe(s->bake) : NULL,
                              light};
    figure f;
    assert_true(figure_open(bed->context, model, &options, &f));
    sinew_pixels picture = {side, side, SINEW_NEW(bed->arena, uint8_t, (size_t)4 * side * side)};
    bool ok = film_show(&f, s, &(film){&picture, api, .progress = ignore_progress}, why);
    figure_close(&f);
    return ok ? picture : (sinew_pixels){0};
}

sinew_pixels draw_on_each(test_bed *bed, const sinew_model *model, show *s, environment *light,
                          uint32_t side)
{
    sinew_pixels pictures[GRAPHICS_COUNT] = {{0}};
    for (graphics api = FIRST_API; api <= LAST_API; api++) {
        fault why;
        pictures[api] = draw_on(bed, api, model, s, light, side, &why);
        if (!pictures[api].rgba)
            fail_msg("%s", why.text);
        assert_pictures_match(pictures[api], pictures[FIRST_API]);
    }
    return pictures[FIRST_API];
}
