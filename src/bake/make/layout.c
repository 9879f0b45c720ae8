/* How frames lie in the textures, and what lies where in the table. */
#include "bake/make/baker.h"

enum {
    LARGEST_ADDRESS = 2048, /* whole numbers up to here survive half-float UVs */
    MOST_TABLE_TEXELS = 1 << 24,
    MOST_TRIES = 16, /* at more frames for a clip, each of which may miss the budget */
    LARGE_MEGABYTES = 256
};

/* From 1 to INT32_MAX. */
static uint32_t divide_up(uint64_t count, uint64_t by)
{
    const uint32_t quotient = by > 0 ? (uint32_t)SINEW_MIN((count + by - 1) / by, INT32_MAX) : 1;
    return SINEW_MAX(quotient, 1);
}

static uint32_t largest_side(const baker *b)
{
    const uint32_t side = SINEW_MIN(b->options.max_side, 1U << 16);
    return b->options.power_of_two ? power_of_two_from(side / 2 + 1) : side;
}

static uint32_t fitted(const baker *b, uint64_t side)
{
    return b->options.power_of_two ? power_of_two_from(side) : (uint32_t)side;
}

static uint64_t count_frames(const baker *b)
{
    uint64_t count = 0;
    for (const take *t = b->takes; t < b->takes + b->take_count; t++)
        count += t->frame_count;
    return count;
}

static bool lay_out_pages(const baker *b, uint64_t frames, sinew_vat *vat)
{
    const uint32_t texels = baker_frame_texels(b), side = largest_side(b);
    const uint32_t frame_side = b->bone_count > 0 ? side : SINEW_MIN(side, LARGEST_ADDRESS);
    const uint32_t least_side = fitted(b, (uint64_t)ceil(sqrt(texels)));
    if (least_side > LARGEST_ADDRESS && least_side > frame_side)
        return sinew_fail_as(
            b->context, SINEW_ERROR_LIMIT,
            "a frame's %u texels do not fit %u by %u; bake a smaller mesh, or bones", texels,
            LARGEST_ADDRESS, LARGEST_ADDRESS);
    if (least_side > frame_side)
        return sinew_fail_as(b->context, SINEW_ERROR_LIMIT,
                             "a frame's %u texels do not fit %u by %u; raise `max_side` to %u",
                             texels, frame_side, frame_side, least_side);
    vat->texel = b->storage.texel;
    vat->texture_count = b->texture_count;
    vat->rows_per_frame = divide_up(texels, frame_side);
    vat->width = fitted(b, divide_up(texels, vat->rows_per_frame));
    const uint64_t pages = divide_up(frames, side / vat->rows_per_frame);
    vat->height = fitted(b, (uint64_t)divide_up(frames, pages) * vat->rows_per_frame);
    vat->frames_per_page = vat->height / vat->rows_per_frame;
    vat->layer_count = divide_up(frames, vat->frames_per_page) * layers_per_page(vat->texel);
    return true;
}

/* Shares the room among the clips with even frames, by how many they have. */
static bool fill_pages(baker *b, uint64_t spare)
{
    uint64_t steps_left = 0;
    for (const take *t = b->takes; t < b->takes + b->take_count; t++)
        steps_left += t->times ? 0 : t->frame_count - 1;
    for (take *t = b->takes; steps_left > 0 && t < b->takes + b->take_count; t++) {
        const uint32_t steps = t->times ? 0 : t->frame_count - 1;
        if (steps == 0)
            continue;
        uint32_t more = (uint32_t)(spare * steps / steps_left);
        bool holds = b->budget == 0;
        for (int tries = 0; !holds && more > 0; tries++) {
            if (!sinew_holds_evenly(b, t, steps + more, &holds))
                return false;
            more = holds ? more : tries < MOST_TRIES ? more - 1 : 0;
        }
        t->frame_count += more;
        spare -= more;
        steps_left -= steps;
    }
    return true;
}

/* The influences come early, so that their addresses are small. */
static bool lay_out_table(const baker *b, uint64_t frames, sinew_vat *vat, vat_header *header)
{
    const uint64_t joints =
        b->bone_count > 0 && b->options.locals ? b->model->info.needed_joint_count : 0;
    const uint64_t first_bind = VAT_TEXELS(vat_header) +
                                (uint64_t)b->take_count * VAT_TEXELS(vat_clip) +
                                (uint64_t)b->slot_count * b->influence_texels;
    const uint64_t first_record =
        first_bind + (joints > 0 ? b->bone_count * VAT_TEXELS(vat_bind) : 0);
    const uint64_t record_size =
        VAT_TEXELS(vat_record) + (b->options.socket_count + joints) * VAT_TEXELS(vat_transform);
    const double texels = (double)first_record + (double)record_size * (double)frames;
    const uint32_t side = SINEW_MAX(largest_side(b), LARGEST_ADDRESS);
    if (texels > fmin((double)side * LARGEST_ADDRESS, MOST_TABLE_TEXELS) ||
        first_bind > (uint64_t)LARGEST_ADDRESS * LARGEST_ADDRESS)
        return sinew_fail_as(
            b->context, SINEW_ERROR_LIMIT,
            "the table would have %.0f texels, which no texture holds; choose fewer "
            "clips or sockets, a lower `rate`%s",
            texels, joints > 0 ? ", or no `locals`" : "");
    vat->table_width = SINEW_MIN(power_of_two_from((uint64_t)ceil(sqrt(texels))), LARGEST_ADDRESS);
    vat->table_height = fitted(b, divide_up((uint64_t)texels, vat->table_width));
    *header = (vat_header){
        VAT_VERSION,
        (float)vat->texel,
        texel_levels(vat->texel),
        (float)vat->texture_count,
        (float)vat->width,
        (float)vat->rows_per_frame,
        (float)vat->frames_per_page,
        (float)frames,
        (float)first_record,
        (float)record_size,
        (float)b->take_count,
        (float)b->options.socket_count,
        (float)b->bone_count,
        (float)b->influence_texels,
        (float)first_bind,
        (float)joints,
    };
    return true;
}

static bool check_size(const baker *b, const sinew_vat *vat)
{
    const char *advice = b->budget > 0 ? "choose fewer clips with `clips`, or a larger `max_error`"
                                       : "choose fewer clips with `clips`, or a lower `rate`";
    const double bytes = (double)vat_textures_bytes(vat);
    if (bytes > (double)b->context->options.max_bytes)
        return sinew_fail_as(
            b->context, SINEW_ERROR_LIMIT,
            "the textures would take %.0f MB, past the limit of %.0f (max_bytes); %s", bytes / 1e6,
            (double)b->context->options.max_bytes / 1e6, advice);
    if (bytes > LARGE_MEGABYTES * 1e6)
        sinew_warn(b->context, "the textures take %.0f MB of GPU memory; %s", bytes / 1e6, advice);
    return true;
}

static bool lay_out_foreign(baker *b, sinew_bake *bake)
{
    const uint64_t frames = count_frames(b);
    bake->foreign = b->foreign;
    bake->shape.texel = b->foreign_texel;
    return b->foreign->arrange(b->context, &b->options, b->model->info.vertex_count,
                               (uint32_t)SINEW_MIN(frames, INT32_MAX), &bake->shape) &&
           (!b->options.power_of_two || fill_pages(b, power_of_two_from(frames) - frames));
}

bool sinew_baker_lay_out(baker *b, sinew_bake *bake, vat_header *header)
{
    sinew_vat *vat = &bake->vat;
    if ((b->foreign && !lay_out_foreign(b, bake)) || !lay_out_pages(b, count_frames(b), vat) ||
        !check_size(b, vat))
        return false;
    const uint64_t room =
        (uint64_t)(vat->layer_count / layers_per_page(vat->texel)) * vat->frames_per_page;
    return (!b->options.power_of_two || b->foreign || fill_pages(b, room - count_frames(b))) &&
           lay_out_table(b, count_frames(b), vat, header);
}
