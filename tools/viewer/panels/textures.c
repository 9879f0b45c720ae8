/* A bake's textures as pictures, with a line at the frame that is playing. */
#include "panels.h"

#include <stdlib.h>

enum { MOST_SIDE = 1024 };

static float from_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float size =
        ldexpf((float)(exponent ? fraction + 1024 : fraction), (exponent ? exponent : 1) - 25);
    return bits & 0x8000 ? -size : size;
}

/* Whole numbers come out from -1 to 1. Of split ones, the high byte is enough to look at. */
static float component(const sinew_vat *vat, const void *texels, size_t index)
{
    switch (vat->texel) {
    case SINEW_TEXEL_HALF:
        return from_half(((const uint16_t *)texels)[index]);
    case SINEW_TEXEL_FLOAT:
        return ((const float *)texels)[index];
    case SINEW_TEXEL_UNORM16:
        return (float)((const uint16_t *)texels)[index] / 32767.5f - 1;
    default:
        return (float)((const uint8_t *)texels)[index] / 127.5f - 1;
    }
}

static uint32_t layers_per_page(const sinew_vat *vat)
{
    return vat->texel == SINEW_TEXEL_SPLIT ? 2 : 1;
}

/* Grey is 0, and the largest value is at full strength. */
static void make_preview(preview *p, const sinew_vat *vat)
{
    const size_t width = vat->width < MOST_SIDE ? vat->width : MOST_SIDE,
                 height = vat->height < MOST_SIDE ? vat->height : MOST_SIDE;
    const char *texels = (const char *)vat->textures[p->texture] +
                         (size_t)p->page * layers_per_page(vat) * vat->width * vat->height *
                             sinew_texel_bytes(vat->texel);
    float *colors = small_block(3 * width * height, sizeof *colors), largest = 1e-20f;
    for (size_t i = 0; i < width * height; i++) {
        const size_t texel =
            i / width * vat->height / height * vat->width + i % width * vat->width / width;
        for (size_t c = 0; c < 3; c++) {
            colors[3 * i + c] = component(vat, texels, 4 * texel + c);
            largest = fmaxf(largest, fabsf(colors[3 * i + c]));
        }
    }
    for (size_t i = 0; i < 3 * width * height; i++)
        colors[i] = 0.5f + 0.5f * colors[i] / largest;
    if (!p->image)
        glGenTextures(1, &p->image);
    glBindTexture(GL_TEXTURE_2D, p->image);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, (GLsizei)width, (GLsizei)height, 0, GL_RGB, GL_FLOAT,
                 colors);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    free(colors);
}

static void show_header(preview *p, const sinew_vat *vat)
{
    const char *const names[SINEW_VAT_TEXTURES] = {vat->bone_count > 0 ? "Bone texture"
                                                                       : "Offset texture",
                                                   "Normal texture", "Tangent texture"};
    const uint32_t pages = vat->layer_count / layers_per_page(vat);
    p->texture = p->texture < vat->texture_count ? p->texture : 0;
    p->page = p->page < pages ? p->page : 0;
    for (uint32_t i = 0; i < vat->texture_count && i < SINEW_VAT_TEXTURES; i++) {
        p->texture = ui_button(names[i], 0, p->texture == i) ? i : p->texture;
        ui_same_line();
    }
    if (pages > 1) {
        ui_next_width(6 * ui_em());
        ui_counter("Page", &p->page, 0, pages - 1, "%u");
        ui_same_line();
    }
    ui_label(UI_DIM, "Stretched to fit; frames run downward");
}

void show_textures(viewer *v)
{
    const sinew_vat *vat = sinew_bake_describe(shown_bake(v))->vat;
    const playback *playing = &v->puppet.playback;
    preview *p = &v->panels.preview;
    show_header(p, vat);
    if (remake_for(&p->key, (made_for){v->generation, p->texture, p->page}))
        make_preview(p, vat);
    const ui_box box = ui_area("Texture", ui_room()).box;
    ui_draw_image(p->image, box, false);

    const uint32_t clip = v->bakery.latest ? baking_clip(v->bakery.latest, playing->layers->clip)
                                           : playing->layers->clip,
                   frame =
                       sinew_vat_locate(vat, clip, playback_seconds(playing, v->puppet.asset, 0))
                           .first;
    const float row = ((float)(frame % vat->frames_per_page) + 0.5f) * (float)vat->rows_per_frame,
                y = box.min.y + row / (float)vat->height * size_of(box).y;
    if (clip != SINEW_NONE && frame / vat->frames_per_page == p->page)
        ui_draw_line((sinew_vec2[]){{box.min.x, y}, {box.max.x, y}}, 2, UI_TEXT, ui_em() / 8);
}
