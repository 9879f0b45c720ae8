#include "renderer.h"

#include "programs.h"
#include "textures.h"

#include <stdlib.h>

bool gl_renderer_open(gl_renderer *r, const figure *f, fault *why)
{
    *r = (gl_renderer){f};
    if (draw_list_open(&r->list, f)) {
        r->textures = calloc(f->texture_count, sizeof *r->textures);
        r->programs = calloc(r->list.max_variants + 1, sizeof *r->programs);
    }
    if (!r->textures || !r->programs)
        return FAULT(why, "out of memory");
    for (uint32_t i = 0; i < f->texture_count; i++)
        if (!gl_upload_texture(&f->textures[i], &r->textures[i], why))
            return false;
    gl_fill_buffer(&r->statics, f->statics, f->statics_size, GL_STATIC_DRAW);
    glGenVertexArrays(1, &r->vertex_array);
    glGenVertexArrays(1, &r->no_vertices);
    glGenTextures(1, &r->shadow_map);
    glGenFramebuffers(1, &r->shadow_framebuffer);
    r->shadow_sampler = gl_create_shadow_sampler();
    r->backdrop = gl_backdrop_program(why);
    return r->backdrop && gl_check(why, "take the meshes");
}

void gl_renderer_close(gl_renderer *r)
{
    if (r->textures)
        glDeleteTextures((GLsizei)r->figure->texture_count, r->textures);
    for (uint32_t i = 0; i < r->list.variant_count; i++)
        glDeleteProgram(r->programs[i]);
    glDeleteProgram(r->backdrop);
    glDeleteSamplers(SAMPLING_KINDS, r->samplers);
    glDeleteSamplers(1, &r->shadow_sampler);
    glDeleteTextures(1, &r->shadow_map);
    glDeleteFramebuffers(1, &r->shadow_framebuffer);
    glDeleteVertexArrays(2, (GLuint[]){r->vertex_array, r->no_vertices});
    glDeleteBuffers(3, (GLuint[]){r->statics, r->instances, r->view});
    draw_list_close(&r->list);
    free(r->programs);
    free(r->textures);
}

static void bind_texture(GLuint unit, GLenum target, GLuint name, GLuint sampler)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, name);
    glBindSampler(unit, sampler);
}

static void bind_use(gl_renderer *r, GLuint unit, texture_use use)
{
    GLuint *sampler = &r->samplers[sampling_kind(use.sampling)];
    if (!*sampler)
        *sampler = gl_create_sampler(use.sampling);
    bind_texture(unit, gl_texture_target(&r->figure->textures[use.texture]),
                 r->textures[use.texture], *sampler);
}

static void bind_frame(gl_renderer *r)
{
    gl_fill_buffer(&r->instances, r->list.instances, r->list.instances_size, GL_STREAM_DRAW);
    gl_fill_buffer(&r->view, &r->list.view, sizeof r->list.view, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_VIEW, r->view);
    for (GLuint unit = 0; unit < FRAME_TEXTURE_COUNT; unit++)
        bind_use(r, unit, r->figure->frame_textures[unit]);
    bind_texture(FRAME_SHADOW_MAP, GL_TEXTURE_2D, r->shadow_map, r->shadow_sampler);
}

static bool bind_variant(gl_renderer *r, uint32_t index, fault *why)
{
    const variant *v = &r->list.variants[index];
    if (!r->programs[index])
        r->programs[index] = gl_figure_program(v->features, why);
    glUseProgram(r->programs[index]);
    glFrontFace(v->mirrored ? GL_CW : GL_CCW);
    gl_set_enabled(GL_CULL_FACE, v->culls);
    return r->programs[index] != 0;
}

static void bind_streams(const gl_renderer *r, const draw *d, GLuint vertices)
{
    const GLuint buffers[STREAM_COUNT] = {vertices, r->statics, r->instances};
    vertex_format format = vertex_format_of(r->figure->layout, r->figure->looks[d->mesh].features);
    for (GLuint location = 0; location < IN_COUNT; location++) {
        attribute a = format.attributes[location];
        GLsizei stride = (GLsizei)format.strides[a.stream];
        const void *offset = gl_offset(d->offsets[a.stream] + a.offset);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[a.stream]);
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, a.stream == STREAM_INSTANCES);
        if (a.integers)
            glVertexAttribIPointer(location, (GLint)a.components, GL_INT, stride, offset);
        else
            glVertexAttribPointer(location, (GLint)a.components, GL_FLOAT, GL_FALSE, stride,
                                  offset);
    }
}

static void draw_look(gl_renderer *r, const look *l)
{
    for (GLuint map = 0; map < MAP_COUNT; map++)
        bind_use(r, UNIT_MAPS + map, l->maps[map]);
    glBindBufferRange(GL_UNIFORM_BUFFER, BLOCK_SURFACE, r->statics, (GLintptr)l->surface_at,
                      sizeof l->surface);
    glDrawElementsInstanced(gl_topology(l->mesh->topology), (GLsizei)l->mesh->index_count,
                            GL_UNSIGNED_INT, gl_offset(l->indices_at),
                            (GLsizei)r->list.instance_count);
}

static bool draw_pass(gl_renderer *r, pass which, GLuint vertices, fault *why)
{
    glBindVertexArray(r->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, r->statics);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(which != PASS_BLEND);
    gl_set_enabled(GL_BLEND, which == PASS_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (uint32_t i = 0; i < r->list.counts[which]; i++) {
        const draw *d = &r->list.draws[which][i];
        if (!bind_variant(r, d->variant, why))
            return false;
        bind_streams(r, d, vertices);
        draw_look(r, &r->figure->looks[d->mesh]);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    return true;
}

static void begin_shadows(gl_renderer *r)
{
    GLsizei side = r->list.view.shadow_side;
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_framebuffer);
    if (r->shadow_side != side) {
        r->shadow_side = side;
        glActiveTexture(GL_TEXTURE0 + FRAME_SHADOW_MAP);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, r->shadow_map,
                               0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
}

bool gl_renderer_draw(gl_renderer *r, const shot *s, GLuint vertices, gl_picture to, fault *why)
{
    if (!draw_list_fill(&r->list, s, (uint32_t)to.height))
        return FAULT(why, "out of memory");
    bind_frame(r);
    begin_shadows(r);
    if (!draw_pass(r, PASS_SHADOW, vertices, why))
        return false;

    glBindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glViewport(0, 0, to.width, to.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(r->backdrop);
    glBindVertexArray(r->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return draw_pass(r, PASS_SOLID, vertices, why) && draw_pass(r, PASS_BLEND, vertices, why) &&
           gl_check(why, "draw");
}
