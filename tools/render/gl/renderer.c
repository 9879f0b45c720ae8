#include "renderer.h"

#include "../draw_list.h"
#include "pieces.h"
#include "programs.h"
#include "textures.h"

#include <math.h>
#include <stdlib.h>

#define POINTS_ACROSS 200 /* the picture's height, in points' widths */

struct gl_renderer {
    const figure *figure;
    draw_list list;
    gl_piece *pieces;
    GLuint (*images)[2];           /* each as linear and as sRGB, where it is used so */
    GLuint programs[FEATURE_SETS]; /* compiled on first use */
    GLuint backdrop, no_vertices;
    GLuint vertices, instances, reversed_instances, view;
    GLuint offsets, normals;
    GLuint shadow_map, shadow_framebuffer;
    uint32_t shadow_side;
};

static bool upload_piece(gl_renderer *r, uint32_t index, fault *why)
{
    const figure *f = r->figure;
    gl_piece *g = &r->pieces[index];
    gl_piece_open(g, &f->pieces[index], r->vertices, f->layout);
    for (int map = 0; map < MAP_COUNT; map++) {
        uint32_t image = g->piece->maps[map].image;
        if (image == SINEW_NONE)
            continue;
        GLuint *texture = &r->images[image][map_is_srgb(map)];
        if (!*texture &&
            !gl_upload_image(f->pictures[image].pixels, map_is_srgb(map), texture, why))
            return false;
        g->textures[map] = *texture;
    }
    return gl_check(why, "take a mesh");
}

static bool upload(gl_renderer *r, fault *why)
{
    const figure *f = r->figure;
    r->pieces = calloc(f->info->counts.parts + 1, sizeof *r->pieces);
    r->images = calloc(f->info->counts.images + 1, sizeof *r->images);
    if (!r->pieces || !r->images)
        return FAULT(why, "out of memory");
    glGenBuffers(1, &r->vertices);
    glGenVertexArrays(1, &r->no_vertices);
    glGenFramebuffers(1, &r->shadow_framebuffer);
    r->shadow_map = gl_create_shadow_map();
    for (uint32_t i = 0; i < f->info->counts.parts; i++)
        if (!upload_piece(r, i, why))
            return false;
    if (f->vat && !(gl_upload_vat(f->vat, f->vat->offsets, &r->offsets, why) &&
                    gl_upload_vat(f->vat, f->vat->normals, &r->normals, why)))
        return false;
    r->backdrop = gl_backdrop_program(why);
    return r->backdrop != 0;
}

gl_renderer *gl_renderer_create(const figure *f, fault *why)
{
    gl_renderer *r = calloc(1, sizeof *r);
    if (!r) {
        fault_set(why, "out of memory");
        return NULL;
    }
    r->figure = f;
    if (upload(r, why))
        return r;
    gl_renderer_destroy(r);
    return NULL;
}

void gl_renderer_destroy(gl_renderer *r)
{
    if (!r)
        return;
    for (uint32_t i = 0; r->pieces && i < r->figure->info->counts.parts; i++)
        gl_piece_close(&r->pieces[i]);
    for (uint32_t i = 0; r->images && i < r->figure->info->counts.images; i++)
        glDeleteTextures(2, r->images[i]);
    for (uint32_t i = 0; i < FEATURE_SETS; i++)
        glDeleteProgram(r->programs[i]);
    glDeleteProgram(r->backdrop);
    glDeleteVertexArrays(1, &r->no_vertices);
    glDeleteBuffers(4, (GLuint[]){r->vertices, r->instances, r->reversed_instances, r->view});
    glDeleteTextures(3, (GLuint[]){r->offsets, r->normals, r->shadow_map});
    glDeleteFramebuffers(1, &r->shadow_framebuffer);
    draw_list_close(&r->list);
    free(r->images);
    free(r->pieces);
    free(r);
}

static void bind_texture(GLuint unit, GLenum target, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

static void upload_shot(gl_renderer *r, const shot *s)
{
    const figure *f = r->figure;
    size_t instance_bytes = s->instance_count * sizeof *s->instances;
    gl_fill_buffer(GL_ARRAY_BUFFER, &r->vertices, s->vertices,
                   sizeof(float) * f->layout * f->info->padded_vertex_count);
    gl_fill_buffer(GL_ARRAY_BUFFER, &r->instances, s->instances, instance_bytes);
    gl_fill_buffer(GL_ARRAY_BUFFER, &r->reversed_instances, r->list.reversed_instances,
                   instance_bytes);
    gl_fill_buffer(GL_UNIFORM_BUFFER, &r->view, &s->view, sizeof s->view);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_VIEW, r->view);
    bind_texture(UNIT_OFFSETS, GL_TEXTURE_2D_ARRAY, r->offsets);
    bind_texture(UNIT_NORMALS, GL_TEXTURE_2D_ARRAY, r->normals);
}

static void set_enabled(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static bool draw_pass(gl_renderer *r, const shot *s, pass which, fault *why)
{
    glEnable(GL_DEPTH_TEST);
    glDepthMask(which != PASS_BLEND);
    set_enabled(GL_BLEND, which == PASS_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (uint32_t i = 0; i < r->list.counts[which]; i++) {
        const draw *d = &r->list.draws[which][i];
        GLuint *program = &r->programs[d->features];
        if (!*program)
            *program = gl_figure_program(d->features, why);
        if (!*program)
            return false;
        glUseProgram(*program);
        glFrontFace(d->mirrored ? GL_CW : GL_CCW);
        set_enabled(GL_CULL_FACE, d->culls);
        gl_piece_draw(&r->pieces[d->piece],
                      which == PASS_BLEND ? r->reversed_instances : r->instances,
                      s->instance_count);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    return true;
}

static bool draw_shadows(gl_renderer *r, const shot *s, fault *why)
{
    GLsizei side = (GLsizei)s->view.shadow_side;
    bind_texture(UNIT_SHADOW, GL_TEXTURE_2D, r->shadow_map);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_framebuffer);
    if (r->shadow_side != s->view.shadow_side) {
        r->shadow_side = s->view.shadow_side;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, r->shadow_map,
                               0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
    glPointSize(1);
    return draw_pass(r, s, PASS_SHADOW, why);
}

bool gl_renderer_draw(gl_renderer *r, const shot *s, GLuint framebuffer, GLsizei width,
                      GLsizei height, fault *why)
{
    if (!draw_list_fill(&r->list, r->figure, s))
        return FAULT(why, "out of memory");
    upload_shot(r, s);
    if (!draw_shadows(r, s, why))
        return false;

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glPointSize(fmaxf((float)height / POINTS_ACROSS, 3));
    glUseProgram(r->backdrop);
    glBindVertexArray(r->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return draw_pass(r, s, PASS_SOLID, why) && draw_pass(r, s, PASS_BLEND, why) &&
           gl_check(why, "draw");
}
